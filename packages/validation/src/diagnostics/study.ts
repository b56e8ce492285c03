import { checkOptionNames, failure } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import type { AnyFit, FitOptions, Target } from "@shrinkfit/solvers";
import { FIT_OPTIONS, type PathData, PenaltyTerm, StandardizedProblem, toFit } from "@shrinkfit/solvers/internal";

// They are accepted, and not read, so that the options that made a fit can be passed on as they are.
const CHOICE_OPTIONS = ["lambda", "lambdas", "budget", "relax", "folds", "seed", "measure", "criterion"];
const MISMATCH = 1e-3;

/** A fit as the penalty sees it. */
export interface Studied {
  problem: StandardizedProblem;
  point: Float64Array;
  lambda: number;
}

export function studyOf(problem: StandardizedProblem, fit: AnyFit): Studied {
  return { problem, point: problem.toPoint(fit), lambda: fit.lambda };
}

/** Checks the input of a diagnostic. A fit does not record its penalty, so a forgotten one is caught by its value. */
export function study(
  [name, ...ownOptions]: readonly string[],
  x: MatrixInput,
  y: Target,
  fitted: AnyFit | PathData,
  options: FitOptions,
): Studied {
  checkOptionNames(name, options, [...FIT_OPTIONS, ...CHOICE_OPTIONS, ...ownOptions]);
  if (!fitted?.family)
    throw failure(
      "fit-mismatch",
      `${name} takes x, y, what was fitted to them, and the options of that fit`,
      TypeError,
    );
  const fit = "solutions" in fitted ? toFit(fitted, fitted.solutions[fitted.solutions.length >> 1]) : fitted;
  const studied = studyOf(new StandardizedProblem(x, y, { ...options, family: fit.family }), fit);
  const penalty = new PenaltyTerm(studied.problem, fit.lambda).total(studied.point);
  if (Math.abs(penalty - fit.penalty) > MISMATCH * fit.penalty + 1e-9 * fit.objective + 1e-14) {
    throw failure(
      "fit-mismatch",
      `${name} needs the rows and options that made the fit: its penalty is ${fit.penalty}, but these give ${penalty}`,
      RangeError,
    );
  }
  return studied;
}

/** Each row's loss, slope and curvature at the fit. */
export function rowTerms({ problem, point }: Studied): Record<"loss" | "slope" | "curvature", Float64Array> {
  return problem.rows.family.rowTerms(problem.rows.y, problem.link(point), problem.rows.weights);
}

export function rowsWithWeight({ shares }: StandardizedProblem): number {
  return shares.reduce((count, share) => count + Number(share > 0), 0);
}
