import { type AnyFit, checkProblem, fit, solvePaths, toFit } from "@shrinkfit/solvers";
import type { Choice } from "../tuning/choose.js";
import { settle } from "../tuning/subsets.js";
import type { FitResult } from "../types/result.js";
import { descend } from "./descent.js";
import { jobOptions } from "./prepare.js";

export interface Final extends Pick<FitResult, "relax" | "subset" | "descent"> {
  fit: AnyFit;
}

/** The fit that is reported and saved. `point` is a λ, or the size of `best-subset`, in place of the chosen one. */
export function finalFit({ job, tuned }: Choice, point?: number): Final {
  const { recipe, data, prepared } = job;
  const { options, setting } = recipe;
  const chosen = point ?? tuned?.assessment.curve.grid[tuned.index];
  if (setting.penalty === "best-subset") {
    const size = chosen ?? options.size ?? 0;
    const best = tuned?.assessment.subsetOf?.(size) ?? settle(job, size);
    return { fit: best, subset: { size: best.size, optimal: best.optimal } };
  }
  const path = tuned?.assessment.path;
  const given = { ...jobOptions(job), ...(path && { family: path.family }) };
  const relax = setting.penalty === "relaxed-lasso" ? (tuned?.assessment.relax ?? options.relax) : undefined;
  const lambda = chosen ?? options.lambda;
  const { method = "newton", budget } = options;
  const strength = point === undefined && budget !== undefined ? { budget } : { lambda };
  if (method !== "newton") {
    return descend(job, method, { ...given, lambda: lambda ?? fit(prepared.x, data.y, { ...given, budget }).lambda });
  }
  if (path && lambda !== undefined && prepared.termwise.penalty.concavity) {
    // A concave penalty has many minima. The one that was assessed is at the end of the same walk.
    const { rows, settings } = checkProblem(prepared.x, data.y, given);
    const lambdas = [...path.lambdas.filter((earlier) => earlier > lambda), lambda];
    const [walked] = solvePaths(rows, settings, { lambdas, polish: true });
    return { fit: toFit(walked, walked.solutions[lambdas.length - 1]) };
  }
  return { fit: fit(prepared.x, data.y, { ...given, ...strength, relax }), relax };
}
