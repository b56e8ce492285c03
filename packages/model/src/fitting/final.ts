import type { Model } from "@shrinkfit/predict";
import type { AnyFit } from "@shrinkfit/solvers";
import { checkProblem, type PathData, solvePaths, toFit } from "@shrinkfit/solvers/internal";
import { finalRequest } from "@shrinkfit/validation/internal";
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

/** The fit of rows in memory. */
export function finalFit(job: Job, point: Point): Final {
  const { recipe, data, prepared } = job;
  const strength = strengthAt(recipe, point);
  const { subsetOf, path } = point.tuned?.assessment ?? {};
  if (traitsOf(recipe).bySize) {
    const size = strength.lambda ?? 0;
    const best = subsetOf?.(size) ?? settle(job, size);
    return { fit: best, subset: { size: best.size, optimal: best.optimal } };
  }
  const options = { ...jobOptions(job), ...(path && { family: path.family }) };
  const exact = (): AnyFit => {
    const { rows, settings } = checkProblem(prepared.x, targetOf(data), options);
    return lastFit(solvePaths(rows, settings, finalRequest(settings, strength)));
  };
  const { method = "newton" } = recipe.options;
  if (method === "newton") return { fit: exact(), relax: strength.relax };
  return descend(job, method, { ...options, lambda: strength.lambda ?? exact().lambda });
}
