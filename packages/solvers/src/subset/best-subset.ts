import { checkNumber, checkOptionNames, failure } from "@shrinkfit/core";
import { asMatrix, type Matrix, type MatrixInput } from "@shrinkfit/linalg";
import { resolveFamily } from "../families/resolve.js";
import { StandardizedProblem } from "../gradient/standardized.js";
import { FIT_OPTIONS, type FitOptions } from "../options.js";
import { type Fit, toFit } from "../results.js";
import { branchAndBound, type Subset } from "./branch-and-bound.js";
import { Reduced } from "./reduced.js";

const PENALIZED = ["penalty", "penaltyFactors", "lower", "upper", "lambda"] as const;
const MAX_SIZE = 300;
const MAX_ENTRIES = 1e7;

/** The result does not depend on `standardize`, `tolerance` or `threads`. */
export interface SubsetOptions extends Omit<FitOptions, (typeof PENALIZED)[number]> {
  /** How many matrix entries the search may touch before it settles for its best. The default, 1e10, takes about 10 s. */
  work?: number;
}

export interface SubsetFit extends Fit {
  /** The number of features. It is below the size asked for only when that is above the rank of x. */
  size: number;
  support: number[];
  /** Whether it is proven that no subset of this size fits better. */
  optimal: boolean;
  /** No subset of this size has a smaller `loss`. */
  lowerBound: number;
}

function checkOptions(name: string, options: SubsetOptions, sizeName: string): void {
  const penalized = PENALIZED.find((option) => (options as Record<string, unknown>)?.[option] !== undefined);
  if (penalized) {
    throw failure(
      "bad-option",
      `${name} compares plain least-squares fits, so it takes no ${penalized}; fit with l0() takes one`,
      TypeError,
    );
  }
  checkOptionNames(name, options, [
    sizeName,
    "work",
    ...FIT_OPTIONS.filter((option) => !PENALIZED.some((other) => other === option)),
  ]);
  const family = resolveFamily(options.family);
  if (!family.quadratic) {
    throw failure(
      "bad-option",
      `${name} is exact only for the gaussian family; for ${family.name}, fit with the penalty l0()`,
      RangeError,
    );
  }
  if (options.work !== undefined && options.work !== Infinity)
    checkNumber("work", options.work, "above 0", (value) => value > 0);
}

function checkScale({ rows, columns }: Matrix, size: number): void {
  const order = Math.min(rows, columns);
  if (order * columns <= MAX_ENTRIES && Math.min(size, order) <= MAX_SIZE) return;
  throw failure(
    "bad-option",
    `an exact search takes subsets of at most ${MAX_SIZE} features, and columns × min(rows, columns) of at most ${MAX_ENTRIES}, ` +
      `but got size ${size} on ${rows} × ${columns}: lower the size, filter the columns, or fit with l0()`,
    RangeError,
  );
}

function checkSize(name: string, size: unknown, least: number): number {
  return checkNumber(
    name,
    size,
    `that is whole and at least ${least}`,
    (value) => Number.isInteger(value) && value >= least,
  );
}

function toSubsetFit(
  problem: StandardizedProblem,
  reduced: Reduced,
  { support, optimal, lowerBound }: Subset,
): SubsetFit {
  const { values, loss, kktViolation } = reduced.solve(support);
  const point = new Float64Array(problem.width);
  for (const [k, j] of support.entries()) point[j] = values[k];
  if (problem.settings.intercept) point[problem.features] = problem.targetMean;
  const evidence = { converged: true, kktViolation, dualityGap: undefined, loss, penalty: 0 };
  const fit = toFit(
    { family: "gaussian", features: problem.features },
    { ...problem.fromPoint(point), lambda: 0, ...evidence },
  );
  return {
    ...(fit as Fit),
    size: support.length,
    support,
    optimal,
    lowerBound: optimal ? loss : Math.min(lowerBound / 2, loss),
  };
}

function search(
  x: Matrix,
  y: ArrayLike<number>,
  { work = 1e10, ...options }: SubsetOptions,
  from: number,
  to: number,
): SubsetFit[] {
  checkScale(x, to);
  const problem = new StandardizedProblem(x, y, { ...options, standardize: true });
  if (problem.classes > 1)
    throw failure("bad-target", "a best subset is for one target; for several, fit with jointLasso()", RangeError);
  const reduced = new Reduced(problem);
  const rows = problem.shares.filter((share) => share > 0).length;
  const maxSize = Math.min(to, reduced.rank, rows - Number(problem.settings.intercept));
  const checkIn = (done: number): void => problem.settings.report({ done, total: work });
  const subsets =
    maxSize === 0
      ? [{ support: [], optimal: true, lowerBound: 0 }]
      : branchAndBound(reduced.triangle(), { minSize: Math.min(from, maxSize), maxSize, work, checkIn });
  return subsets.map((subset) => toSubsetFit(problem, reduced, subset));
}

/** The least-squares fit on the best `size` features, by branch and bound. */
export function bestSubset(x: MatrixInput, y: ArrayLike<number>, options: SubsetOptions & { size: number }): SubsetFit {
  checkOptions("bestSubset", options, "size");
  const size = checkSize("size", options.size, 0);
  return search(asMatrix(x), y, options, size, size)[0];
}

/** The best subset of each size from 1 to `maxSize`, or to the rank of x, in one search. */
export function bestSubsets(
  input: MatrixInput,
  y: ArrayLike<number>,
  options: SubsetOptions & { maxSize?: number } = {},
): SubsetFit[] {
  checkOptions("bestSubsets", options, "maxSize");
  const x = asMatrix(input);
  const maxSize = options.maxSize === undefined ? x.columns : checkSize("maxSize", options.maxSize, 1);
  return search(x, y, options, 1, maxSize).filter((fit) => fit.size > 0);
}
