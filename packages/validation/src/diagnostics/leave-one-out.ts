import { checkOptionNames, failure } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import { type Fit, type FitOptions, predictLink } from "@shrinkfit/solvers";
import {
  checkLambdas,
  FIT_OPTIONS,
  type PathData,
  StandardizedProblem,
  solvePaths,
  targetLessOffset,
} from "@shrinkfit/solvers/internal";
import { checkChoice, checkIndex } from "../check.js";
import type { CrossValidation, Estimate } from "../folds/types.js";
import { DeletedResiduals } from "./deleted-residuals.js";
import { isLinearSmoother, smootherOf, smootherTrace } from "./smoother.js";
import { rowsWithWeight } from "./study.js";
import { curveOf, type Effective } from "./without-folds.js";

const MEASURES = ["deviance", "mse", "mae", "r2"] as const;

/** The options of a ridge path, and the measure to choose by. */
export interface LeaveOneOutOptions extends FitOptions {
  lambdas?: ArrayLike<number>;
  measure?: (typeof MEASURES)[number];
}

/** The weighted mean of the rows' squared or absolute errors, less those of `others`, and its standard error. NaN is left out. */
function meanError(residuals: Float64Array, shares: Float64Array, absolute: boolean, others?: Float64Array): Estimate {
  const size = (residual: number): number => (absolute ? Math.abs(residual) : residual * residual);
  let [count, total, sum, squares] = [0, 0, 0, 0];
  for (let i = 0; i < shares.length; i++) {
    const error = size(residuals[i]) - (others ? size(others[i]) : 0);
    if (shares[i] === 0 || Number.isNaN(error)) continue;
    count++;
    total += shares[i];
    sum += shares[i] * error;
    squares += shares[i] * error * error;
  }
  const mean = sum / total;
  return { mean, standardError: Math.sqrt(Math.max(0, squares / total - mean * mean) / Math.max(1, count - 1)) };
}

function checkProblem(x: MatrixInput, y: ArrayLike<number>, options: LeaveOneOutOptions): StandardizedProblem {
  checkOptionNames("ridgeLeaveOneOut", options, [...FIT_OPTIONS, "lambdas", "measure"]);
  const problem = new StandardizedProblem(x, y, { ...options, penalty: options.penalty ?? ridge() });
  if (!isLinearSmoother(problem)) {
    throw failure(
      "conflicting-options",
      "leave-one-out has a closed form only for a gaussian ridge or tikhonov fit without bounds; use crossValidate with folds: leaveOneOut()",
      RangeError,
    );
  }
  if (rowsWithWeight(problem) < 2)
    throw failure("too-few-rows", "leave-one-out needs at least 2 rows, but there is 1", RangeError);
  return problem;
}

/**
 * Leave-one-out cross-validation of a gaussian ridge or Tikhonov path, from one decomposition. It is exact unless the
 * penalty is standardized: each refit would then scale the columns anew, and the result is marked `approximate`.
 */
export async function ridgeLeaveOneOut(
  x: MatrixInput,
  y: ArrayLike<number>,
  options: LeaveOneOutOptions = {},
): Promise<CrossValidation & Effective> {
  const problem = checkProblem(x, y, options);
  const name = checkChoice(options.measure ?? "deviance", "measure", MEASURES);
  const lambdas = options.lambdas === undefined ? undefined : checkLambdas(options.lambdas);
  const { rows, settings, shares, targetMean } = problem;
  const smoother = smootherOf(problem);
  const deleted = new DeletedResiduals(problem, smoother);
  const centred = targetLessOffset(rows).map((value) => value - targetMean);
  const variance = meanError(centred, shares, false).mean;
  const score = (residuals: Float64Array, others?: Float64Array): Estimate => {
    const { mean, standardError } = meanError(residuals, shares, name === "mae", others);
    return name === "r2"
      ? { mean: 1 - mean / variance, standardError: standardError / variance }
      : { mean, standardError };
  };
  const ofIntercept = centred.map((value, i) => value / (1 - shares[i]));
  const baseline = score(ofIntercept);
  const residuals: Float64Array[] = [];
  const judge = ({ solutions }: PathData): Estimate[] => {
    const added = deleted.at(solutions.map(({ lambda }) => lambda));
    residuals.push(...added);
    return [...added.map((own) => score(own)), baseline];
  };
  const curve = await curveOf<Fit>(
    { fitAll: (grid) => solvePaths(rows, settings, { lambdas: grid })[0], judge },
    { lambdas, measure: { name, higherIsBetter: name === "r2" } },
  );
  return {
    ...curve,
    gainError: score(residuals[curve.indexMin], ofIntercept).standardError,
    degreesOfFreedom: curve.lambdas.map((lambda) => smootherTrace(smoother, lambda)),
    approximate: settings.standardize && !settings.penalty.matrix,
    outOfFold(index = curve.indexMin) {
      checkIndex(index, "lambdas", curve.lambdas);
      const fitted = shares.includes(0) ? predictLink(curve.path.at(index), rows.x, { offset: rows.offset }) : [];
      return rows.y.map((value, i) => (shares[i] > 0 ? value - residuals[index][i] : fitted[i]));
    },
  };
}
