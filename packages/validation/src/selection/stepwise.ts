import { checkOptionNames, failure } from "@shrinkfit/core";
import { type MatrixInput, selectRows } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { AnyFit, Fit, FitFor, Target } from "@shrinkfit/solvers";
import {
  checkProblem,
  type PathData,
  type Rows,
  type RowsOrMoments,
  selectResponse,
  toFit,
} from "@shrinkfit/solvers/internal";
import { checkCount } from "../check.js";
import { mergeMoments, trainingRows } from "../folds/fold.js";
import { foldMoments } from "../folds/fold-moments.js";
import { quietly } from "../folds/in-turn.js";
import { planFolds } from "../folds/plan.js";
import type { CrossValidationOptions } from "../folds/types.js";
import { checkRule, type Rule } from "../search/choose-candidate.js";
import { type Direction, gaussianSteps, type Steps } from "./gaussian-steps.js";
import { backwardRefits, forwardRefits, refit, refittedSizes } from "./refitted-steps.js";
import { type SizeCurve, validateSizes } from "./sizes.js";

const FOLDS = 5;
const MOST_ADDED = 50;
const MOST_DROPPED = 1000;
const OPTIONS = [
  "family",
  "weights",
  "offset",
  "intercept",
  "folds",
  "seed",
  "measure",
  "threads",
  "signal",
  "onProgress",
] as const;

/** `folds` is 5 by default. */
export interface StepwiseOptions extends Pick<CrossValidationOptions, (typeof OPTIONS)[number]> {
  rule?: Rule;
}

/** The options of a stepwise selection that adds features. */
export interface ForwardOptions extends StepwiseOptions {
  /** Default 50. */
  maxFeatures?: number;
}

/** The features in the order of the steps, and the error at each size. */
export interface Stepwise<Kind extends AnyFit = Fit> extends SizeCurve {
  /** Features, from the most useful on. It lacks any that is constant, or a combination of others. */
  order: number[];
  /** The first of `order`, as many as cross-validation chose. */
  selected: number[];
  /** On all rows, with 0 for the other features. It is unpenalized if gaussian, and otherwise a ridge fit at λ = 1e-6. */
  fit: Kind;
}

function checkBackward({ x }: Rows): void {
  if (x.columns < x.rows && x.columns <= MOST_DROPPED) return;
  throw failure(
    "too-many-columns",
    `backward selection starts from a fit of every column, so it needs more rows than columns and at most ${MOST_DROPPED} columns, but x is ${x.rows} × ${x.columns}; use forward selection`,
    RangeError,
  );
}

async function stepwise(
  input: MatrixInput,
  y: Target,
  options: ForwardOptions,
  direction: Direction,
): Promise<Stepwise<AnyFit>> {
  const rule = checkRule(options.rule);
  const { rows, settings } = checkProblem(input, y, options);
  const { x, ...response } = rows;
  const { family, labels } = response;
  if (direction === "backward") checkBackward(rows);
  const most = direction === "backward" ? x.columns : Math.min(options.maxFeatures ?? MOST_ADDED, x.columns, x.rows);
  const plan = planFolds(
    { ...options, folds: options.folds ?? Math.min(FOLDS, Math.max(2, x.rows)) },
    response,
    settings,
  );
  const leastSquares = family.quadratic && family.classes === 1;
  const parts = leastSquares ? foldMoments(rows, plan, settings.threads) : undefined;
  const quiet = quietly(settings);
  const stepsOn = (source: RowsOrMoments, sizes: number[]): Steps =>
    leastSquares
      ? gaussianSteps(source, quiet, direction, sizes[sizes.length - 1])
      : (direction === "forward" ? forwardRefits : backwardRefits)(source as Rows, quiet, sizes);
  const sizesTo = (size: number): number[] => (leastSquares ? [...range(size + 1)] : refittedSizes(size));
  const { order, solutions } = stepsOn(parts ? mergeMoments(parts) : rows, sizesTo(most));
  const sizes = sizesTo(order.length);
  const shape = { family: family.spec ?? family, labels, features: x.columns };
  const fitFold = (k: number): PathData => {
    const train = trainingRows(plan.folds[k], x.rows);
    const source = parts ? mergeMoments(parts, k) : { ...selectResponse(response, train), x: selectRows(x, train) };
    return { ...shape, solutions: stepsOn(source, sizes).solutions };
  };
  const squaredError = ["deviance", "mse", undefined].some((name) => name === options.measure) && !plan.singly;
  const curve = await validateSizes(
    {
      response,
      sizes,
      path: { ...shape, solutions },
      fitFold,
      testFeatures: (k) => selectRows(x, plan.folds[k].test),
      testMoments: squaredError ? parts : undefined,
    },
    plan,
    settings,
  );
  const selected = order.slice(0, sizes[rule === "min" ? curve.indexMin : curve.index1se]);
  return { ...curve, order, selected, fit: toFit(shape, refit(rows, quiet, selected, true)) };
}

/**
 * Adds one feature at a time, the one that lowers the training loss most. How many to keep is cross-validated, with the
 * whole selection repeated in each fold, so the curve is not flattered by it.
 */
export async function forwardSelection<const Options extends ForwardOptions = Record<never, never>>(
  x: MatrixInput,
  y: Target,
  given?: Options,
): Promise<Stepwise<FitFor<Options>>> {
  const options: ForwardOptions = given ?? {};
  checkOptionNames("forwardSelection", options, [...OPTIONS, "rule", "maxFeatures"]);
  checkCount(options.maxFeatures ?? MOST_ADDED, "maxFeatures", 1);
  return (await stepwise(x, y, options, "forward")) as Stepwise<FitFor<Options>>;
}

/** Like `forwardSelection`, but it starts with every feature and drops the one whose loss costs least. */
export async function backwardSelection<const Options extends StepwiseOptions = Record<never, never>>(
  x: MatrixInput,
  y: Target,
  given?: Options,
): Promise<Stepwise<FitFor<Options>>> {
  const options: StepwiseOptions = given ?? {};
  checkOptionNames("backwardSelection", options, [...OPTIONS, "rule"]);
  return (await stepwise(x, y, options, "backward")) as Stepwise<FitFor<Options>>;
}
