import type { LeaveOneOutOptions } from "@shrinkfit/validation/diagnostics";
import { targetOf } from "../data/observations.js";
import { type Job, jobOptions } from "../fitting/prepare.js";
import { blendsOf, learnsFromRows } from "../fitting/recipe.js";
import type { CriterionName } from "../types/options.js";
import { type Assessment, assessmentOf, type Report } from "./assessment.js";

/** Assesses a path from one fit of it: by closed-form leave-one-out, by GCV, or by an information criterion. */
export async function assessByCriterion(
  job: Job,
  criterion: Exclude<CriterionName, "cv">,
  lambdas: readonly number[] | undefined,
  onProgress: Report,
): Promise<Assessment> {
  const { chooseByCriterion, ridgeLeaveOneOut } = await import("@shrinkfit/validation/diagnostics");
  const { recipe, data, prepared } = job;
  const options = { ...jobOptions(job), lambdas, onProgress };
  if (criterion === "loo") {
    const measure = recipe.options.measure as LeaveOneOutOptions["measure"];
    const found = await ridgeLeaveOneOut(prepared.x, data.y, { ...options, measure });
    const label = found.approximate || learnsFromRows(recipe) ? "approximate" : "exact";
    const assessment = assessmentOf(found, recipe, `closed-form leave-one-out (${label})`);
    return { ...assessment, curve: { ...assessment.curve, criterion }, outOfFold: found.outOfFold };
  }
  const relax = blendsOf(recipe) && recipe.options.relax;
  const found = await chooseByCriterion(prepared.x, targetOf(data), { ...options, criterion, relax });
  const assessment = assessmentOf(found, recipe, criterion.toUpperCase() + (found.approximate ? " (approximate)" : ""));
  return { ...assessment, curve: { ...assessment.curve, criterion, measure: criterion, higherIsBetter: false } };
}
