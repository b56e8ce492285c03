import { column, type DenseMatrix, denseMatrix, pivotedFactor, selectColumns, toDense } from "@shrinkfit/linalg";
import { checkOrder, singularDecomposition, TooLargeError } from "@shrinkfit/linalg/spectral";
import { StandardForm, type StandardizedProblem, tikhonovForm, tikhonovScales } from "@shrinkfit/solvers/internal";
import { rowsWithWeight } from "./study.js";

const MAX_NUMBERS = 1e8;
const DEPENDENT = 1e-11;

/** A gaussian fit with a quadratic penalty: its hat matrix is F·Fᵀ + U·diag(e/(e + λ))·Uᵀ, on rows times √share. */
export interface Smoother {
  /** F: an orthonormal basis of what the penalty does not touch. */
  free: Float64Array[];
  /** e */
  eigenvalues: Float64Array;
  /** U */
  vectors(): DenseMatrix;
}

export function isLinearSmoother({ rows, terms, settings }: StandardizedProblem): boolean {
  const quadratic = Boolean(settings.penalty.quadratic);
  return quadratic && rows.family.quadratic && rows.family.classes === 1 && !terms.bounded;
}

export function checkSize(rows: number, columns: number): void {
  checkOrder({ rows, columns });
  if (rows * columns <= MAX_NUMBERS) return;
  throw new TooLargeError(`a spectrum is computed for at most ${MAX_NUMBERS} entries, but x is ${rows} × ${columns}`);
}

function standardForm(problem: StandardizedProblem, features: number[]): StandardForm {
  const { penalty, multipliers } = problem.terms;
  if (penalty.matrix) {
    const form = tikhonovForm(penalty.matrix, features, tikhonovScales(problem));
    if (form) return form;
    throw new TooLargeError(
      `tikhonov's matrix is too large to factor: it is ${penalty.matrix.rows} × ${features.length}`,
    );
  }
  const rows = features.flatMap((j, a) => {
    const curvature = penalty.curvature?.(0, multipliers[j]) ?? 0;
    return curvature > 0 ? [{ columns: [a], values: Float64Array.of(Math.sqrt(curvature)) }] : [];
  });
  return new StandardForm(rows, features.length);
}

/** Takes a unit vector's share out of `values`, and returns it. */
export function project(values: Float64Array, unit: Float64Array): number {
  let share = 0;
  for (let i = 0; i < values.length; i++) share += values[i] * unit[i];
  for (let i = 0; i < values.length; i++) values[i] -= share * unit[i];
  return share;
}

export function smootherOf(problem: StandardizedProblem): Smoother {
  const { shares, settings } = problem;
  const features = problem.usableFeatures();
  checkSize(shares.length, features.length);
  const z = problem.columns(features);
  const form = standardForm(problem, features);
  form.apply(z);
  const penalized = form.free.length === 0 ? z : toDense(selectColumns(z, form.penalized));
  const { taken, remainder } = pivotedFactor(selectColumns(z, form.free), { dependent: DEPENDENT });
  const free = taken.map((a) => column(remainder, a));
  for (const unit of free) for (let a = 0; a < penalized.columns; a++) project(column(penalized, a), unit);
  if (settings.intercept) free.push(shares.map(Math.sqrt));

  const spectrum = form.penalized.length > 0 ? singularDecomposition(penalized, settings.threads) : undefined;
  const rank = Math.max(0, Math.min(spectrum?.rank ?? 0, rowsWithWeight(problem) - free.length));
  return {
    free,
    eigenvalues: Float64Array.from({ length: rank }, (_, k) => (spectrum?.values[k] ?? 0) ** 2),
    vectors: () =>
      denseMatrix({ rows: z.rows, columns: rank, values: spectrum?.left().values.subarray(0, z.rows * rank) ?? [] }),
  };
}

export function smootherTrace({ free, eigenvalues }: Smoother, lambda: number): number {
  return eigenvalues.reduce((sum, value) => sum + value / (value + lambda), free.length);
}
