import { failure } from "@shrinkfit/core";
import { column, denseMatrix, minimumNormSolution, multiply, selectColumns, triangularFactor } from "@shrinkfit/linalg";
import type { Solver } from "../outer/solver.js";
import type { Rows } from "../problem/rows.js";
import { byClass } from "../smooth/class-columns.js";
import { targetLessOffset } from "../smooth/from-rows.js";

// Below this share of a column left unexplained by the others, a Gram matrix has too few digits to work from.
const INDEPENDENT = 1e-8;
const LARGEST_FACTORIZATION = 1e12;
// An η that moves by this much between these two tolerances is on its way to infinity.
const DRIFT = 3;
const [LOOSE, TIGHT] = [1e-8, 1e-13];

/** The shortest coefficients on `features`, as the penalty sees them, whose centred predictions come closest to `target`. */
function shortestFromRows(
  { smooth }: Solver,
  { x, weights }: Rows,
  features: number[],
  target: Float64Array,
): Float64Array {
  const { scaling } = smooth;
  const centred = scaling.width > scaling.features;
  const count = features.length;
  if (x.rows * count * Math.min(x.rows, count) > LARGEST_FACTORIZATION) {
    throw failure(
      "too-large",
      `at lambda = 0, ${x.rows} rows of ${count} dependent columns are too many to factor; use ridge() with a small lambda`,
      RangeError,
    );
  }
  const total = weights?.reduce((sum, weight) => sum + weight) ?? x.rows;
  const centre = (values: Float64Array): Float64Array => {
    const mean = centred ? values.reduce((sum, value, i) => sum + value * (weights?.[i] ?? 1), 0) / total : 0;
    return values.map((value) => value - mean);
  };
  const last = centre(centre(target));
  const factors = Float64Array.from(features, (j) => scaling.factors[j]);
  if (x.rows > count) {
    const shifts = centred ? Float64Array.from(features, (j) => scaling.means[j]) : undefined;
    return minimumNormSolution(
      triangularFactor(count === x.columns ? x : selectColumns(x, features), { weights, shifts, factors, last }),
    );
  }
  const values = new Float64Array(x.rows * (count + 1));
  for (let k = 0; k <= count; k++) {
    const entries = k < count ? centre(centre(column(x, features[k]))) : last;
    values.set(
      entries.map((value, i) => value * (factors[k] ?? 1) * Math.sqrt(weights?.[i] ?? 1)),
      k * x.rows,
    );
  }
  return minimumNormSolution(denseMatrix({ rows: x.rows, columns: count + 1, values }));
}

/** The same from the normal equations, when there are no rows to go back to. */
function shortestFromGram({ smooth, space }: Solver, features: number[], present: number[]): Float64Array {
  const count = features.length;
  const values = new Float64Array(count * (count + 1));
  const whole = space.scratch(smooth.gradient.length);
  features.forEach((j, k) => {
    smooth.hessian.column(j, whole);
    features.forEach((i, m) => {
      values[k * count + m] = whole[i];
      values[count * count + m] += whole[i] * present[k];
    });
  });
  return minimumNormSolution(denseMatrix({ rows: count, columns: count + 1, values }));
}

/** Of all the coefficients with the present predictions, or for gaussian rows with the best ones, the shortest. */
function shortestPoint(solver: Solver, rows: Rows | undefined): Float64Array {
  const { set, smooth, terms } = solver;
  const { classes, width, means, shifts, factors, features: all } = smooth.scaling;
  const point = set.point();
  const features = Array.from({ length: all }, (_, j) => j).filter((j) => terms.multipliers[j] < Infinity);
  for (let k = 0; k < classes; k++) {
    const present = features.map((j) => set.values[set.positions[k * width + j]]);
    const coefficients = new Float64Array(all);
    features.forEach((j, m) => {
      coefficients[j] = present[m] * factors[j];
    });
    const shortest = rows
      ? shortestFromRows(
          solver,
          rows,
          features,
          smooth.exact ? byClass(targetLessOffset(rows), classes)[k] : multiply(rows.x, coefficients),
        )
      : shortestFromGram(solver, features, present);
    features.forEach((j, m) => {
      point[set.positions[k * width + j]] = shortest[m];
      if (width > all) point[k] -= (means[j] - shifts[j]) * factors[j] * (shortest[m] - present[m]);
    });
  }
  return point;
}

/** Adding a number to a feature's coefficient in every class changes no probability; the shortest has them sum to 0. */
function centreClasses({ set, smooth }: Solver, point: Float64Array): void {
  const { classes, width, features } = smooth.scaling;
  for (let j = 0; j < features; j++) {
    if (set.positions[j] < 0) continue;
    const positions = Array.from({ length: classes }, (_, k) => set.positions[k * width + j]);
    const mean = positions.reduce((sum, a) => sum + point[a], 0) / classes;
    for (const a of positions) point[a] -= mean;
  }
}

/** A loss with no minimum keeps pushing η out as the tolerance tightens, where a finite optimum stands still. */
function refuseDivergence(solver: Solver, rows: Rows): void {
  const { set, smooth, nullLoss } = solver;
  const { classes, features, width, factors } = smooth.scaling;
  solver.refit({ allowed: LOOSE * nullLoss, sought: LOOSE * nullLoss });
  const rough = set.point();
  solver.refit({ allowed: TIGHT * nullLoss, sought: TIGHT * nullLoss });
  const moved = (coordinate: number): number => {
    const a = set.positions[coordinate];
    return a < 0 ? 0 : set.values[a] - rough[a];
  };
  for (let k = classes > 1 ? 1 : 0; k < classes; k++) {
    const change = Array.from(
      { length: features },
      (_, j) => factors[j] * (moved(k * width + j) - (k > 0 ? moved(j) : 0)),
    );
    const shifted = multiply(rows.x, change);
    const [low, high] = [shifted.reduce((a, b) => Math.min(a, b)), shifted.reduce((a, b) => Math.max(a, b))];
    const perfect = rows.labels && solver.loss < LOOSE * nullLoss;
    if (!perfect && Math.max(high - low, width > features ? 0 : Math.max(high, -low)) < DRIFT) continue;
    const cause = rows.labels
      ? "the classes are separable"
      : "some features separate the rows where y is 0 from the rest";
    throw failure(
      "no-finite-fit",
      `${cause}, so at lambda = 0 the coefficients grow without end; use a lambda above 0`,
      RangeError,
    );
  }
}

/** Solves at λ = 0. Where columns are dependent, the solution is the one of least norm. */
export function solveUnpenalized(solver: Solver, rows: Rows | undefined): void {
  const { set, smooth, terms } = solver;
  solver.admitAll();
  if (rows?.family.mayDiverge) refuseDivergence(solver, rows);
  const direct = rows && smooth.exact && !terms.bounded && set.count > smooth.rows * smooth.scaling.classes;
  if (!direct) solver.solve(0, true);
  if (terms.bounded) return;
  const unique = !direct && !smooth.scaling.coupled && solver.independence() > INDEPENDENT;
  if (unique) return;
  const point = shortestPoint(solver, rows);
  if (smooth.scaling.coupled) centreClasses(solver, point);
  solver.moveTo(point);
  solver.accept(0, solver.converged || Boolean(rows && smooth.exact));
}
