import { checkFinite, type Matrix, pick, selectRows, show } from "@shrinkfit/linalg";
import type { Family } from "../families/family.js";
import { describeFamily, hasClasses, resolveFamily } from "../families/resolve.js";
import type { FitOptions, Label, Target } from "../options.js";
import { codeLabels } from "./labels.js";
import { checkVector } from "./vectors.js";

/** All that is known of each row but its features. */
export interface Response {
  family: Family;
  /** For classes, each row's place among the labels. */
  y: Float64Array;
  labels?: Label[];
  weights?: Float64Array;
  /** Rows × classes. */
  offset?: Float64Array;
}

export interface Rows extends Response {
  x: Matrix;
}

function finite(name: string, values: ArrayLike<number>, length: number): Float64Array {
  return checkVector(values, { name, per: "row", length, description: "finite", test: Number.isFinite });
}

/** The offset with a column for each class. */
export function checkOffset(
  offset: ArrayLike<number> | undefined,
  rows: number,
  classes: number,
): Float64Array | undefined {
  if (offset === undefined) return undefined;
  if (offset.length === rows * classes) return finite("offset", offset, offset.length);
  const shared = finite("offset", offset, rows);
  return Float64Array.from({ length: rows * classes }, (_, at) => shared[at % rows]);
}

function checkWeights(input: ArrayLike<number> | undefined, length: number): Float64Array | undefined {
  if (input === undefined) return undefined;
  const description = "finite and not negative";
  const weights = checkVector(input, {
    name: "weights",
    per: "row",
    length,
    description,
    test: (w) => w >= 0 && w < Infinity,
  });
  if (!weights.some((weight) => weight > 0)) throw new RangeError("weights are all 0, so there is no row to fit");
  return weights;
}

/** Checks y, the weights and the offset. */
export function checkResponse(target: Target, rows: number, options: FitOptions): Response {
  if (rows === 0) throw new RangeError("x has no rows");
  if (target?.length !== rows) throw new RangeError(`x has ${rows} rows, but y has ${target?.length ?? "no"} values`);
  const { y, labels }: Pick<Response, "y" | "labels"> = hasClasses(options.family)
    ? codeLabels(target, describeFamily(options.family))
    : { y: finite("y", target as ArrayLike<number>, rows) };
  const weights = checkWeights(options.weights, rows);
  const family = resolveFamily(options.family, { classes: labels?.length });
  const { domain } = family.target;
  if (domain)
    checkVector(y, {
      name: `a ${family.name} y`,
      per: "row",
      length: rows,
      description: domain.description,
      test: domain.includes,
    });
  return { family, y, labels, weights, offset: checkOffset(options.offset, rows, family.classes) };
}

/** The response of some rows. */
export function selectResponse({ family, y, labels, weights, offset }: Response, rows: Int32Array): Response {
  const offsets = offset && new Float64Array(rows.length * family.classes);
  for (let k = 0; offset && k < family.classes; k++)
    offsets?.set(pick(offset.subarray(k * y.length), rows), k * rows.length);
  return { family, labels, y: pick(y, rows), weights: weights && pick(weights, rows), offset: offsets };
}

/** Refuses a target for which even the intercept has no finite optimum. */
export function checkSolvable({ family, y, labels, weights }: Response): void {
  const counts = (i: number): boolean => !weights || weights[i] > 0;
  if (family.link === "log" && !y.some((count, i) => count > 0 && counts(i))) {
    throw new RangeError(`y is 0 in every row, so a ${family.name} model has no finite solution`);
  }
  const absent = labels?.findIndex((_, place) => !y.some((code, i) => code === place && counts(i))) ?? -1;
  if (absent >= 0)
    throw new RangeError(`every row of class ${show(labels?.[absent])} has weight 0, so it cannot be fitted`);
}

/** Leaves out the rows of weight 0, whose loss could overflow although it counts for nothing. */
export function withoutWeightless(rows: Rows): Rows {
  const { weights, x } = rows;
  if (!weights?.includes(0)) return rows;
  checkFinite(x);
  const kept = Int32Array.from(weights.keys()).filter((i) => weights[i] > 0);
  if (kept.length === 0) throw new RangeError("weights are 0 in every training row");
  return { ...selectResponse(rows, kept), x: selectRows(x, kept) };
}
