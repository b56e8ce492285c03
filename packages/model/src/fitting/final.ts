import type { Model } from "@shrinkfit/predict";
import type { AnyFit, FitOptions } from "@shrinkfit/solvers";
import {
  checkProblem,
  type PathData,
  type PathRequest,
  type Problem,
  solvePaths,
  toFit,
} from "@shrinkfit/solvers/internal";
import { finalRequest, isPortable, solveAside } from "@shrinkfit/validation/internal";
import { targetOf } from "../data/observations.js";
import { settle } from "../tuning/subsets.js";
import type { Point } from "../tuning/trial.js";
import type { FitResult } from "../types/result.js";
import { descend } from "./descent.js";
import { type Job, jobOptions } from "./prepare.js";
import { type Recipe, traitsOf } from "./recipe.js";

/** The fit that is reported and saved. */
export interface Final extends Pick<FitResult, "relax" | "subset" | "descent"> {
  fit: AnyFit;
  /** For a log target, the factor of exp(η). */
  smearing?: number;
  baseline?: Model["baseline"];
}

/** How strong the penalty is at a point. For a penalty that goes by size, `lambda` is that size. */
export function strengthAt(recipe: Recipe, { tuned, given }: Point): Parameters<typeof finalRequest>[1] {
  const { lambda, size, budget, relax } = recipe.options;
  const grid = tuned?.assessment.curve.grid;
  return {
    lambda: given ?? grid?.[tuned?.index ?? 0] ?? lambda ?? size,
    budget: given === undefined ? budget : undefined,
    relax: traitsOf(recipe).relaxed ? (tuned?.assessment.relax ?? relax) : undefined,
    grid,
  };
}

export function lastFit([path]: readonly PathData[]): AnyFit {
  return toFit(path, path.solutions[path.solutions.length - 1]);
}

/** The solver's options for the last fit, with what the family learned while it was tuned. */
function optionsAt(job: Job, { tuned }: Point): FitOptions {
  const path = tuned?.assessment.path;
  return { ...jobOptions(job), ...(path && { family: path.family }) };
}

function exactProblem(job: Job, point: Point): Problem & { request: PathRequest } {
  const problem = checkProblem(job.prepared.x, targetOf(job.data), optionsAt(job, point));
  const request = finalRequest(problem.settings, strengthAt(job.recipe, point));
  return { ...problem, request: { ...request, moments: point.tuned?.assessment.moments } };
}

/** The fit of rows in memory. */
export function finalFit(job: Job, point: Point): Final {
  const { lambda, relax } = strengthAt(job.recipe, point);
  if (traitsOf(job.recipe).bySize) {
    const best = point.tuned?.assessment.subsetOf?.(lambda ?? 0) ?? settle(job, lambda ?? 0);
    return { fit: best, subset: { size: best.size, optimal: best.optimal } };
  }
  const exact = (): AnyFit => {
    const { rows, settings, request } = exactProblem(job, point);
    return lastFit(solvePaths(rows, settings, request));
  };
  const { method = "newton" } = job.recipe.options;
  if (method === "newton") return { fit: exact(), relax };
  return descend(job, method, { ...optionsAt(job, point), lambda: lambda ?? exact().lambda });
}

/** `finalFit`, in a worker if it is long. */
export async function finalFitAside(job: Job, point: Point): Promise<Final> {
  if (traitsOf(job.recipe).bySize || (job.recipe.options.method ?? "newton") !== "newton") return finalFit(job, point);
  const problem = exactProblem(job, point);
  const { x, ...response } = problem.rows;
  const { settings, request } = problem;
  const portable = !request.moments && isPortable(problem, optionsAt(job, point));
  return {
    fit: lastFit(await solveAside({ x, response, settings, request }, portable)),
    relax: strengthAt(job.recipe, point).relax,
  };
}
