import { fit } from "@shrinkfit/solvers";
import { checkProblem, familyFromOptions, optionsOfFamily, unknownParameters } from "@shrinkfit/solvers/internal";
import type { Criterion } from "@shrinkfit/validation/diagnostics";
import type { Observations } from "../data/observations.js";
import type { Plan } from "../features/plan.js";
import { type Job, jobOptions, makeJob } from "../fitting/prepare.js";
import { makeRecipe, type Recipe } from "../fitting/recipe.js";
import { needsAssessment } from "../options/conflicts.js";
import { gridOf, listSettings } from "../options/settings.js";
import type { ModelOptions } from "../types/options.js";
import type { Candidate } from "../types/result.js";
import type { Assessment, Report } from "./assessment.js";
import { assessByCriterion } from "./criterion.js";
import { assessByFolds } from "./cross-validate.js";
import { search } from "./search.js";
import { assessSubsetsByCriterion, assessSubsetsByFolds } from "./subsets.js";

/** The setting to fit, and unless the options fixed everything, the point of its curve. */
export interface Choice {
  job: Job;
  tuned?: { assessment: Assessment; index: number };
  candidates?: Candidate[];
}

function assess(job: Job, report: Report): Promise<Assessment> {
  const { budget, criterion = "cv" } = job.recipe.options;
  if (job.recipe.setting.penalty === "best-subset") {
    return criterion === "cv"
      ? assessSubsetsByFolds(job, report)
      : assessSubsetsByCriterion(job, criterion as Criterion, report);
  }
  const lambdas =
    budget === undefined
      ? gridOf(job.recipe.options)
      : [fit(job.prepared.x, job.data.y, { ...jobOptions(job), budget }).lambda];
  return criterion === "cv" ? assessByFolds(job, lambdas, report) : assessByCriterion(job, criterion, lambdas, report);
}

/** Settings can be compared only under one loss, so what the family learns comes once from the richest of them. */
function withOneLoss(recipes: Recipe[], data: Observations): Recipe[] {
  const richest = recipes[recipes.length - 1];
  const family = familyFromOptions(richest.plan.target.family, richest.options);
  if (recipes.length === 1 || unknownParameters(family).length === 0) return recipes;
  const job = makeJob(richest, data);
  const learned = optionsOfFamily(checkProblem(job.prepared.x, data.y, jobOptions(job)).rows.family);
  return recipes.map((recipe) => ({ ...recipe, options: { ...recipe.options, ...learned } }));
}

/** Chooses all that the options leave open, from these rows alone. */
export async function choose(plan: Plan, data: Observations, options: ModelOptions): Promise<Choice> {
  const recipes = listSettings(options).map((setting) => makeRecipe(plan, setting, options));
  if (!needsAssessment(options)) return { job: makeJob(recipes[0], data) };
  const { assessed, index, candidates } = await search(withOneLoss(recipes, data), async (recipe, report) => {
    const job = makeJob(recipe, data);
    return { ...(await assess(job, report)), job };
  });
  return { job: assessed.job, tuned: { assessment: assessed, index }, candidates };
}
