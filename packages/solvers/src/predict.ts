import { checkOptionNames, failure } from "@shrinkfit/core";
import { asMatrix, type Matrix, type MatrixInput, multiply, product } from "@shrinkfit/linalg";
import { asNumbers, checkFinite } from "@shrinkfit/linalg/internal";
import type { FamilyInput } from "./families/family.js";
import { resolveFamily } from "./families/resolve.js";
import type { Label } from "./options.js";
import { checkOffset } from "./problem/rows.js";
import { coefficientMatrix, type Solution } from "./results.js";

/** The part of a fit that prediction needs. */
export interface Predictor {
  family: FamilyInput;
  intercept: number | readonly number[];
  coefficients: ArrayLike<number> | readonly ArrayLike<number>[];
  labels?: readonly Label[];
}

/** What the rows to predict have besides their features. */
export interface PredictOptions {
  /** Added to η, as in the fit. */
  offset?: ArrayLike<number>;
}

function addConstants(link: Float64Array, rows: number, intercepts: readonly number[], offset?: Float64Array): void {
  for (let k = 0; k < intercepts.length; k++) {
    const intercept = intercepts[k];
    for (let at = k * rows; at < (k + 1) * rows; at++) link[at] += intercept;
  }
  if (offset) for (let at = 0; at < link.length; at++) link[at] += offset[at];
}

/** η = intercept + x·β + offset. For `multinomial` it is rows × classes, in column-major order. */
export function predictLink(fit: Predictor, input: MatrixInput, options: PredictOptions = {}): Float64Array {
  checkOptionNames("prediction", options, ["offset"]);
  const x = asMatrix(input);
  const intercepts = typeof fit.intercept === "number" ? [fit.intercept] : fit.intercept;
  const perClass = (typeof fit.intercept === "number" ? [fit.coefficients] : fit.coefficients) as ArrayLike<number>[];
  const link = new Float64Array(x.rows * intercepts.length);
  if (x.rows === 0) return link;
  if (x.columns !== perClass[0].length)
    throw failure(
      "bad-input",
      `the fit has ${perClass[0].length} features, but x has ${x.columns} columns`,
      RangeError,
    );
  for (let k = 0; k < intercepts.length; k++) link.set(multiply(x, asNumbers(perClass[k], "coefficients")), k * x.rows);
  addConstants(link, x.rows, intercepts, checkOffset(options.offset, x.rows, intercepts.length));
  if (!link.every(Number.isFinite)) checkFinite(x);
  return link;
}

/** The expected y: for `binomial` the probability of the later label, and for `multinomial` that of each class. */
export function predictResponse(fit: Predictor, x: MatrixInput, options?: PredictOptions): Float64Array {
  const classes = typeof fit.intercept === "number" ? 1 : fit.intercept.length;
  return resolveFamily(fit.family, { classes }).response(predictLink(fit, x, options));
}

/** The likeliest class of each row, under the labels that y had. */
export function predictClass(fit: Predictor, x: MatrixInput, options?: PredictOptions): Label[] {
  const { labels } = fit;
  if (!labels)
    throw failure("bad-input", "only a binomial or multinomial fit predicts classes; use predictResponse", TypeError);
  const link = predictLink(fit, x, options);
  if (typeof fit.intercept === "number") return Array.from(link, (eta) => labels[eta > 0 ? 1 : 0]);
  const rows = link.length / labels.length;
  return Array.from({ length: rows }, (_, i) => {
    let best = 0;
    for (let k = 1; k < labels.length; k++) if (link[k * rows + i] > link[best * rows + i]) best = k;
    return labels[best];
  });
}

/** η for several of a path's solutions, in one pass over x or its `listed` rows. `offset` has a column per class. */
export function predictLinks(
  solutions: readonly Solution[],
  x: Matrix,
  offset?: Float64Array,
  listed?: Int32Array,
): Float64Array[] {
  const { values, rows } = product(x, coefficientMatrix(x.columns, solutions), listed);
  const length = values.length / solutions.length;
  return solutions.map(({ intercepts }, step) => {
    const link = values.subarray(step * length, (step + 1) * length);
    addConstants(link, rows, intercepts, offset);
    return link;
  });
}
