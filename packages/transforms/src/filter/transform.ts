import { checkOptionNames, failure, show } from "@shrinkfit/core";
import {
  asMatrix,
  checkFinite,
  columnMoments,
  type Matrix,
  type MatrixInput,
  selectColumns,
} from "@shrinkfit/linalg/internal";
import {
  type Behaviour,
  checkTraining,
  defineTransform,
  type State,
  type Training,
  type Transform,
} from "../transform.js";
import { chiSquared, classesOf, contingencyScores, informationGain } from "./contingency.js";
import { correlationRatios, correlations } from "./correlation.js";

const METHODS = ["variance", "correlation", "chi-squared", "information-gain"] as const;

/** The options of `filterScores`. */
export interface ScoreOptions {
  /** How a column is scored. */
  method: (typeof METHODS)[number];
  /** Says that y holds the labels of classes, not quantities. */
  classes?: boolean;
}

/** The options of `filter`. */
export interface FilterOptions extends ScoreOptions {
  /** Keeps this many columns at most. Ties go to the earlier one. */
  top?: number;
  /** Keeps the columns that score above this. */
  threshold?: number;
}

/** What a fitted `filter` saves. */
export interface FilterState extends State {
  kind: "filter";
  /** In rising order. */
  kept: number[];
}

/** How much each column, taken alone, says about y. Higher is better. Variance needs no y. */
export function filterScores(input: MatrixInput, options: ScoreOptions & Training): Float64Array {
  const { method, classes = false } = options;
  if (!METHODS.includes(method)) {
    throw failure("bad-option", `method must be one of ${METHODS.join(", ")}, but it is ${show(method)}`, RangeError);
  }
  const x = asMatrix(input);
  const { y, weights } = checkTraining(x, options);
  checkFinite(x);
  if (method === "variance") return columnMoments(x, weights).sds.map((sd) => sd * sd);
  if (!y) throw failure("bad-input", `the ${method} filter needs y`, TypeError);
  if (method === "correlation" && !classes) return correlations(x, y, weights);
  const coded = classesOf(y, classes, weights);
  if (method === "correlation") return correlationRatios(x, coded, weights);
  return contingencyScores(x, coded, method === "chi-squared" ? chiSquared : informationGain, weights);
}

/** The positions of the scores, from the highest down. */
export function rankScores(scores: ArrayLike<number>): number[] {
  return Array.from(scores, (_, j) => j).sort((a, b) => scores[b] - scores[a] || a - b);
}

/** The positions of the scores that pass, in rising order. */
export function passing(
  scores: ArrayLike<number>,
  { top, threshold }: Omit<FilterOptions, keyof ScoreOptions>,
): number[] {
  const best = rankScores(scores).filter((j) => threshold === undefined || scores[j] > threshold);
  return best.slice(0, top).sort((a, b) => a - b);
}

export const filtering: Behaviour<FilterState> = {
  apply: ({ kept }: FilterState, x: Matrix): Matrix => selectColumns(x, kept),
  names: ({ kept }: FilterState, inputNames: readonly string[]): string[] => kept.map((j) => inputNames[j]),
};

/** Keeps the columns that score best. To judge a model that follows it, fit it on the training rows only. */
export function filter(options: FilterOptions): Transform<FilterState> {
  checkOptionNames("filter", options, ["method", "classes", "top", "threshold"]);
  const { top, threshold } = options;
  if (top === undefined && threshold === undefined)
    throw failure("bad-option", "a filter needs top or threshold", TypeError);
  if (top !== undefined && !(Number.isInteger(top) && top >= 1)) {
    throw failure("bad-option", `top must be a whole number from 1 up, but it is ${show(top)}`, RangeError);
  }
  if (threshold !== undefined && !Number.isFinite(threshold)) {
    throw failure("bad-option", `threshold must be a number, but it is ${show(threshold)}`, RangeError);
  }
  return defineTransform(filtering, (x, training) => {
    const scores = filterScores(x, { ...options, ...training });
    return { kind: "filter", inputs: x.columns, kept: passing(scores, options) };
  });
}
