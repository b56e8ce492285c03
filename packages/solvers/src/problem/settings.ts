import { checkNumber, failure, show } from "@shrinkfit/core";
import { lasso, type Penalty } from "@shrinkfit/regularizers";
import { describeFamily } from "../families/resolve.js";
import type { FitOptions, Progress } from "../options.js";
import { checkVector } from "./vectors.js";

/** The checked options that do not depend on the rows. */
export interface Settings {
  penalty: Penalty;
  penaltyFactors?: Float64Array;
  lower?: Float64Array;
  upper?: Float64Array;
  intercept: boolean;
  standardize: boolean;
  tolerance: number;
  threads: number;
  /** Tells `onProgress`, then throws if `signal` is aborted. */
  report(progress: Progress | undefined): void;
}

const DEFAULT_PENALTY: Penalty = lasso();

function checkSwitch(name: string, value: unknown = true): boolean {
  if (typeof value !== "boolean")
    throw failure("bad-option", `${name} must be true or false, but it is ${show(value)}`, TypeError);
  return value;
}

function checkBound(name: string, bound: FitOptions["lower"], length: number, loose: number): Float64Array | undefined {
  if (bound === undefined) return undefined;
  const test = (value: number): boolean => Number.isFinite(value) || value === loose;
  const input = typeof bound === "number" ? new Float64Array(length).fill(bound) : bound;
  const values = checkVector(input, { name, per: "column", length, description: `finite or ${loose}`, test });
  return values.some(Number.isFinite) ? values : undefined;
}

function checkPenalty({ penalty, penaltyFactors, lower, upper }: Settings, columns: number): void {
  if (typeof penalty?.value !== "function" || typeof penalty.prox !== "function") {
    throw failure(
      "bad-option",
      `penalty must be one such as lasso(), or have value and prox functions, but it is ${show(typeof penalty === "function" ? "a function that was not called" : penalty)}`,
      TypeError,
    );
  }
  const { groups, matrix } = penalty;
  if (matrix && matrix.columns !== columns)
    throw failure("bad-option", `x has ${columns} columns, but tikhonov's matrix has ${matrix.columns}`, RangeError);
  if (penalty.joint && (lower || upper)) {
    const reason = "a feature's coefficients shrink as one, and a bound on each would break that";
    throw failure("conflicting-options", `lower and upper cannot be used with jointLasso: ${reason}`, RangeError);
  }
  if (!groups) return;
  if (groups.length !== columns)
    throw failure("bad-option", `x has ${columns} columns, but groups has ${groups.length} values`, RangeError);
  if (lower || upper)
    throw failure(
      "bad-option",
      "lower and upper cannot be used with groups: a group shrinks as one, and a bound on a member would break that",
      RangeError,
    );
  const factors = new Map<number | string, number>();
  penaltyFactors?.forEach((factor, j) => {
    if ((factors.get(groups[j]) ?? factor) !== factor) {
      throw failure(
        "bad-option",
        `penaltyFactors must be equal within a group, but they differ in group ${show(groups[j])}`,
        RangeError,
      );
    }
    factors.set(groups[j], factor);
  });
}

export function checkThreads(threads: number | undefined): number {
  return threads === undefined
    ? Infinity
    : checkNumber("threads", threads, "that is whole and at least 1", (count) => Number.isInteger(count) && count >= 1);
}

export function checkSettings(options: FitOptions, columns: number): Settings {
  const family = describeFamily(options.family);
  const {
    penalty = DEFAULT_PENALTY,
    penaltyFactors,
    tolerance = family.tolerance ?? 1e-7,
    signal,
    onProgress,
  } = options;
  signal?.throwIfAborted();
  const settings: Settings = {
    penalty,
    penaltyFactors:
      penaltyFactors &&
      checkVector(penaltyFactors, {
        name: "penaltyFactors",
        per: "column",
        length: columns,
        description: "at least 0",
        test: (f) => f >= 0,
      }),
    lower: checkBound("lower", options.lower, columns, -Infinity),
    upper: checkBound("upper", options.upper, columns, Infinity),
    // A loss that no intercept can change is still solved with one, since that centres the columns.
    intercept: checkSwitch("intercept", options.intercept) || !family.traits.intercept,
    standardize: checkSwitch("standardize", options.standardize),
    tolerance: checkNumber("tolerance", tolerance, "above 0 and below 1", (value) => value > 0 && value < 1),
    threads: checkThreads(options.threads),
    report(progress) {
      if (progress) onProgress?.(progress);
      signal?.throwIfAborted();
    },
  };
  const { lower, upper } = settings;
  const crossed = upper && lower ? lower.findIndex((bound, j) => bound > upper[j]) : -1;
  if (crossed >= 0)
    throw failure("bad-option", `lower is above upper for column ${crossed} (counting from 0)`, RangeError);
  checkPenalty(settings, columns);
  return settings;
}

export function checkLambda(lambda: unknown, name = "lambda"): number {
  return checkNumber(name, lambda, "of at least 0", (value) => value >= 0);
}

export function checkLambdas(lambdas: ArrayLike<number>): number[] {
  if (!lambdas?.length) throw failure("bad-option", "lambdas must be an array with at least one value", RangeError);
  return Array.from(lambdas, (lambda, k) => checkLambda(lambda, `lambdas[${k}]`));
}

/** Whether 0 is a kink of the penalty, so that it sets coefficients to exactly 0. */
export function isKinked(penalty: Penalty): boolean {
  return (penalty.threshold?.(1, 1) ?? 0) > 0;
}

export function checkBlend(relax: unknown, penalty: Penalty): number {
  const blend = checkNumber("relax", relax, "from 0 to 1", (value) => value >= 0 && value <= 1);
  if (blend < 1 && penalty.threshold && !isKinked(penalty)) {
    throw failure(
      "bad-option",
      "relax refits the features that a penalty keeps, so it needs one that drops some, such as lasso()",
      RangeError,
    );
  }
  return blend;
}

/** Whether the penalty is a multiple of Σ βⱼ². */
export function isSquare(penalty: Penalty): boolean {
  return Boolean(penalty.quadratic) && !penalty.matrix;
}

/** The penalty as it acts on a target of this spread. */
export function penaltyFor({ penalty, standardize }: Settings, identityLink: boolean, targetScale: number): Penalty {
  return penalty.forTarget && identityLink && standardize && targetScale > 0 ? penalty.forTarget(targetScale) : penalty;
}
