import { column, columnMoments, denseMatrix, multiply, pivotedFactor, selectColumns, toDense } from "@shrinkfit/linalg";
import { pick, range } from "@shrinkfit/linalg/internal";
import { ridge } from "@shrinkfit/regularizers";
import type { Rows } from "../problem/rows.js";
import { columnFactor } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { unshift } from "../problem/user-units.js";
import type { PathData, Solution } from "../results.js";
import type { PathRequest, SolvePaths } from "./request.js";
import { tikhonovForm } from "./standard-form.js";

// Below this many columns, factoring the Hessian at each λ is quick.
const LEAST_COLUMNS = 100;
const MOST_NUMBERS = 5e7;
const DEPENDENT = 1e-14;

/**
 * Tikhonov with more columns than rows, as a ridge problem with only as many: in standard form the penalized columns are
 * L·Qᵀ, and their coefficients are Q times those of L. It returns nothing for a problem that this does not suit.
 */
export function solveWideTikhonov(
  rows: Rows,
  settings: Settings,
  request: PathRequest,
  solve: SolvePaths,
): PathData[] | undefined {
  const { x, weights } = rows;
  const { penalty, penaltyFactors, intercept, lower, upper } = settings;
  const wide = x.columns > Math.max(x.rows, LEAST_COLUMNS) && x.rows * x.columns <= MOST_NUMBERS;
  const plain = penalty.quadratic && !lower && !upper && !request.budget && !request.lambdas?.includes(0);
  if (!penalty.matrix || !wide || !plain) return undefined;
  const { means, sds } = columnMoments(x, weights);
  const scales = means.map((_, j) => Math.sqrt(penaltyFactors?.[j] ?? 1));
  const features = [...means.keys()].filter(
    (j) => scales[j] < Infinity && columnFactor(means[j], sds[j], intercept, false) > 0,
  );
  const form = tikhonovForm(penalty.matrix, features, scales);
  if (!form || form.free.length >= x.rows) return undefined;

  const { penalized, free } = form;
  const z = toDense(selectColumns(x, features));
  const shifts = intercept ? means : new Float64Array(x.columns);
  const scaling = { shifts, features: x.columns, coupled: rows.family.link === "softmax" };
  for (const [a, j] of features.entries())
    for (let at = a * x.rows; at < (a + 1) * x.rows; at++) z.values[at] -= shifts[j];
  form.apply(z);
  const transposed = new Float64Array(penalized.length * x.rows);
  for (const [k, a] of penalized.entries())
    for (let i = 0; i < x.rows; i++) transposed[i * penalized.length + k] = z.values[a * x.rows + i];
  const { taken, rowsOfR, remainder } = pivotedFactor(
    denseMatrix({ rows: penalized.length, columns: x.rows, values: transposed }),
    { dependent: DEPENDENT },
  );
  const width = taken.length + free.length;
  const reduced = denseMatrix({ rows: x.rows, columns: width, values: new Float64Array(x.rows * width) });
  reduced.values.set(rowsOfR.values);
  for (const [k, a] of free.entries()) column(reduced, taken.length + k).set(column(z, a));

  const restore = ({ intercepts, indices, values, ...evidence }: Solution): Solution => {
    const short = new Float64Array(intercepts.length * width);
    for (const [k, at] of indices.entries()) short[at] = values[k];
    const long = new Float64Array(intercepts.length * x.columns);
    for (let k = 0; k < intercepts.length; k++) {
      const along = new Float64Array(x.rows);
      for (const [place, i] of taken.entries()) along[i] = short[k * width + place];
      const [point, spread] = [new Float64Array(features.length), multiply(remainder, along)];
      for (let place = 0; place < penalized.length; place++) point[penalized[place]] = spread[place];
      for (const [place, a] of free.entries()) point[a] = short[k * width + taken.length + place];
      form.restore(point);
      for (let a = 0; a < features.length; a++) long[k * x.columns + features[a]] = point[a];
    }
    const kept = range(long.length).filter((at) => long[at] !== 0);
    return { ...evidence, ...unshift({ intercepts, indices: kept, values: pick(long, kept) }, scaling) };
  };
  const own = {
    ...settings,
    penalty: ridge(),
    standardize: false,
    penaltyFactors: new Float64Array(width).fill(1, 0, taken.length),
  };
  return solve({ ...rows, x: reduced }, own, request).map((path) => ({
    ...path,
    features: x.columns,
    solutions: path.solutions.map(restore),
  }));
}
