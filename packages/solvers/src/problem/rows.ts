import { failure, show } from "@shrinkfit/core";
import { type Matrix, selectRows } from "@shrinkfit/linalg";
import { checkFinite, pick } from "@shrinkfit/linalg/internal";
import type { Family } from "../families/family.js";
import { resolveFamily } from "../families/resolve.js";
import { survivalColumns } from "../families/risk-sets.js";
import type { FitOptions, Label, Target } from "../options.js";
import { codeTarget } from "./targets.js";
import { checkFiniteRows, checkVector } from "./vectors.js";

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

/** The offset with a column for each class. */
export function checkOffset(
  offset: ArrayLike<number> | undefined,
  rows: number,
  classes: number,
): Float64Array | undefined {
  if (offset === undefined) return undefined;
  if (offset.length === rows * classes) return checkFiniteRows("offset", offset, offset.length);
  const shared = checkFiniteRows("offset", offset, rows);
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
  if (!weights.some((weight) => weight > 0))
    throw failure("bad-input", "weights are all 0, so there is no row to fit", RangeError);
  return weights;
}

/** Checks y, the weights and the offset. */
export function checkResponse(target: Target, rows: number, options: FitOptions): Response {
  if (rows === 0) throw failure("bad-input", "x has no rows", RangeError);
  const { y, labels, classes } = codeTarget(target, rows, options.family);
  const weights = checkWeights(options.weights, rows);
  const family = resolveFamily(options.family, { classes });
  if (y.length !== rows * family.targetColumns) {
    throw failure(
      "bad-target",
      `y has ${y.length / rows} targets, but ${family.targetColumns} were expected`,
      RangeError,
    );
  }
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

/** How many rows there are. */
export function rowCount({ y, family }: Pick<Response, "y" | "family">): number {
  return y.length / family.targetColumns;
}

/** Some rows of a column-major array that has `count` of them. */
export function pickRows(values: Float64Array, count: number, rows: Int32Array): Float64Array {
  if (values.length === count) return pick(values, rows);
  const picked = new Float64Array((values.length / count) * rows.length);
  for (let k = 0; k * count < values.length; k++) picked.set(pick(values.subarray(k * count), rows), k * rows.length);
  return picked;
}

/** The response of some rows. */
export function selectResponse({ family, y, labels, weights, offset }: Response, rows: Int32Array): Response {
  const count = rowCount({ y, family });
  return {
    family,
    labels,
    y: pickRows(y, count, rows),
    weights: weights && pick(weights, rows),
    offset: offset && pickRows(offset, count, rows),
  };
}

/** What splitters are given as y, and whether its values are kinds of row that every fold should get its share of. */
export function foldTarget({ family, y, labels }: Response): { y: Float64Array; classed: boolean } {
  if (family.target.type === "survival") return { y: survivalColumns(y).event, classed: true };
  return { y: y.subarray(0, rowCount({ y, family })), classed: labels !== undefined };
}

/** Refuses a target for which even the intercept has no finite optimum. */
export function checkSolvable({ family, y, labels, weights }: Response): void {
  const counts = (i: number): boolean => !weights || weights[i] > 0;
  const occurs = (values: Float64Array): boolean => values.some((value, i) => value > 0 && counts(i));
  if (family.target.type === "survival") {
    if (!occurs(survivalColumns(y).event))
      throw failure("no-event", "no row has an event, so there is nothing to fit", RangeError);
  } else if (family.link === "log" && !occurs(y)) {
    throw failure("bad-target", `y is 0 in every row, so a ${family.name} model has no finite solution`, RangeError);
  }
  const absent = labels?.findIndex((_, place) => !y.some((code, i) => code === place && counts(i))) ?? -1;
  if (absent >= 0)
    throw failure(
      "bad-input",
      `every row of class ${show(labels?.[absent])} has weight 0, so it cannot be fitted`,
      RangeError,
    );
}

/** Leaves out the rows of weight 0, whose loss could overflow although it counts for nothing. */
export function withoutWeightless(rows: Rows): Rows {
  const { weights, x } = rows;
  if (!weights?.includes(0)) return rows;
  checkFinite(x);
  const kept = Int32Array.from(weights.keys()).filter((i) => weights[i] > 0);
  if (kept.length === 0) throw failure("bad-input", "weights are 0 in every training row", RangeError);
  return { ...selectResponse(rows, kept), x: selectRows(x, kept) };
}
