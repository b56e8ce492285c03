import {
  column,
  type DenseMatrix,
  denseMatrix,
  type Matrix,
  pivotedFactor,
  selectColumns,
  toDense,
  transposeSparse,
} from "@shrinkfit/linalg";
import { checkOrder, singularDecomposition, TooLargeError } from "@shrinkfit/linalg/spectral";
import { type StandardizedProblem, tikhonovScales } from "@shrinkfit/solvers";
import { storedEntries } from "./penalty-hessian.js";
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
  const quadratic = ["ridge", "tikhonov", "elasticNet"].includes(settings.penalty.spec?.kind ?? "") && !terms.kinked;
  return quadratic && Boolean(rows.family.quadratic) && !terms.bounded;
}

export function checkSize(rows: number, columns: number): void {
  checkOrder({ rows, columns });
  if (rows * columns <= MAX_NUMBERS) return;
  throw new TooLargeError(`a spectrum is computed for at most ${MAX_NUMBERS} entries, but x is ${rows} × ${columns}`);
}

/** A row of the penalty's matrix. Its first entry is in a column where no later row has one. */
interface Pivoted {
  columns: ArrayLike<number>;
  values: Float64Array;
}

/** Rows with the same ‖matrix·β‖ that form a triangle. Differences already do, so they stay sparse. */
function triangularRows(matrix: Matrix): Pivoted[] {
  if (matrix.kind === "sparse" && !matrix.values.includes(0)) {
    const { columnStarts: starts, rowIndices, values } = transposeSparse(matrix);
    const rows = Array.from({ length: matrix.rows }, (_, i) => ({
      columns: rowIndices.subarray(starts[i], starts[i + 1]),
      values: values.subarray(starts[i], starts[i + 1]),
    })).filter((row) => row.values.length > 0);
    if (rows.every((row, i) => i === 0 || row.columns[0] > rows[i - 1].columns[0])) return rows;
  }
  checkSize(matrix.rows, matrix.columns);
  const { taken, rowsOfR } = pivotedFactor(matrix, { dependent: DEPENDENT });
  return taken.map((pivot, k) => {
    const row = column(rowsOfR, k);
    const columns = [pivot, ...[...row.keys()].filter((j) => j !== pivot && row[j] !== 0)];
    return { columns, values: Float64Array.from(columns, (j) => row[j]) };
  });
}

/** The penalty at λ = 1 as half a sum of squared rows, on the coordinates of the listed features. */
function penaltyRows(problem: StandardizedProblem, features: number[]): Pivoted[] {
  const { penalty, multipliers } = problem.terms;
  if (!penalty.matrix) {
    return features.flatMap((j, a) => {
      const curvature = penalty.curvature?.(0, multipliers[j]) ?? 0;
      return curvature > 0 ? [{ columns: [a], values: Float64Array.of(Math.sqrt(curvature)) }] : [];
    });
  }
  const scales = tikhonovScales(problem);
  const matrix = selectColumns(penalty.matrix, features);
  features.forEach((j, a) => {
    const stored = storedEntries(matrix, a);
    for (let at = 0; at < stored.length; at++) stored[at] *= scales[j];
  });
  return triangularRows(matrix);
}

function subtract(from: Float64Array, scale: number, values: Float64Array): void {
  for (let i = 0; i < from.length; i++) from[i] -= scale * values[i];
}

/** Takes a unit vector's share out of `values`, and returns it. */
export function project(values: Float64Array, unit: Float64Array): number {
  let share = 0;
  for (let i = 0; i < values.length; i++) share += values[i] * unit[i];
  subtract(values, share, unit);
  return share;
}

/** Makes each row of the penalty a coordinate of its own, which leaves a plain ridge on some columns and the rest free. */
function toStandardForm(z: DenseMatrix, rows: readonly Pivoted[]): void {
  for (const { columns, values } of rows) {
    const pivot = column(z, columns[0]);
    if (values[0] !== 1) for (let i = 0; i < pivot.length; i++) pivot[i] /= values[0];
    for (let at = 1; at < values.length; at++) subtract(column(z, columns[at]), values[at], pivot);
  }
}

export function smootherOf(problem: StandardizedProblem): Smoother {
  const { shares, settings } = problem;
  const features = problem.usableFeatures();
  checkSize(shares.length, features.length);
  const z = problem.columns(features);
  const rows = penaltyRows(problem, features);
  toStandardForm(z, rows);
  const pivots = new Set(rows.map(({ columns }) => columns[0]));
  const others = [...features.keys()].filter((a) => !pivots.has(a));
  const penalized = others.length === 0 ? z : toDense(selectColumns(z, [...pivots]));
  const { taken, remainder } = pivotedFactor(selectColumns(z, others), { dependent: DEPENDENT });
  const free = taken.map((a) => column(remainder, a));
  for (const unit of free) for (let a = 0; a < penalized.columns; a++) project(column(penalized, a), unit);
  if (settings.intercept) free.push(shares.map(Math.sqrt));

  const spectrum = pivots.size > 0 ? singularDecomposition(penalized, settings.threads) : undefined;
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
