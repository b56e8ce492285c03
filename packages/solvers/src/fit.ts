import { checkNumber, checkOptionNames, failure } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import { FIT_OPTIONS, type PathOptions, type SingleOptions, type Target } from "./options.js";
import type { PathRequest } from "./path/request.js";
import { solvePaths } from "./path/run.js";
import { checkProblem } from "./problem/problem.js";
import { checkBlend, checkLambda, checkLambdas, type Settings } from "./problem/settings.js";
import { type FitFor, type Path, toFit, toPath } from "./results.js";

export const SINGLE_OPTIONS: readonly string[] = [...FIT_OPTIONS, "lambda", "budget", "relax"];
export const PATH_OPTIONS: readonly string[] = [...FIT_OPTIONS, "lambdas", "relax"];

export function singleRequest({ lambda, budget, relax = 1 }: SingleOptions, { penalty }: Settings): PathRequest {
  if ((lambda === undefined) === (budget === undefined)) {
    throw failure(
      "bad-option",
      "fit needs either lambda or budget, and not both; crossValidate can choose a lambda",
      TypeError,
    );
  }
  const blends = [checkBlend(relax, penalty)];
  if (budget === undefined) return { lambdas: [checkLambda(lambda)], blends, polish: true };
  return { budget: checkNumber("budget", budget, "above 0", (value) => value > 0), blends, polish: true };
}

export function pathRequest({ lambdas, relax = 1 }: PathOptions, { penalty }: Settings): PathRequest {
  return { lambdas: lambdas === undefined ? undefined : checkLambdas(lambdas), blends: [checkBlend(relax, penalty)] };
}

/**
 * Minimizes Σ wᵢ·loss(yᵢ, b₀ + xᵢ·β + offsetᵢ)/Σ wᵢ + λ·penalty(β) at one λ, and ends with Newton steps, so that each
 * coefficient holds to 1e-6 or better.
 *
 * @example
 * const { intercept, coefficients } = fit([[1], [2], [3]], [2, 4, 7], { lambda: 0.1 });
 */
export function fit<const Options extends SingleOptions, Y extends Target = Target>(
  x: MatrixInput,
  y: Y,
  options: Options,
): FitFor<Options, Y> {
  checkOptionNames("fit", options ?? {}, SINGLE_OPTIONS);
  const { rows, settings } = checkProblem(x, y, options ?? {});
  const [path] = solvePaths(rows, settings, singleRequest(options ?? {}, settings));
  return toFit(path, path.solutions[0]) as FitFor<Options, Y>;
}

/**
 * The same objective at many λ, each solved to within `tolerance`, starting from the one before.
 *
 * @example
 * const { coefficients } = fitPath(x, y, { family: "binomial" }).at(50);
 */
export function fitPath<const Options extends PathOptions = Record<never, never>, Y extends Target = Target>(
  x: MatrixInput,
  y: Y,
  options?: Options,
): Path<FitFor<Options, Y>> {
  checkOptionNames("fitPath", options ?? {}, PATH_OPTIONS);
  const { rows, settings } = checkProblem(x, y, options ?? {});
  return toPath(solvePaths(rows, settings, pathRequest(options ?? {}, settings))[0]);
}
