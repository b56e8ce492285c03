import { columnMoments } from "@shrinkfit/linalg/internal";
import { type AnyFit, type Fit, fitPath, predictLink } from "@shrinkfit/solvers";
import { checkProblem, familyFromOptions, optionsOfFamily, unknownParameters } from "@shrinkfit/solvers/internal";
import type { Criterion } from "@shrinkfit/validation/diagnostics";
import { type Observations, targetOf } from "../data/observations.js";
import type { Plan } from "../features/plan.js";
import { smearingFactor, smearSums, trendOf } from "../result/smearing.js";
import type { Assessment, Report } from "../tuning/assessment.js";
import { assessByCriterion } from "../tuning/criterion.js";
import { assessByFolds } from "../tuning/cross-validate.js";
import { nestedError } from "../tuning/nested.js";
import { assessSubsetsByCriterion, assessSubsetsByFolds } from "../tuning/subsets.js";
import type { Point, Study, Trial } from "../tuning/trial.js";
import { withBaseline } from "./baseline.js";
import { type Final, finalFit, finalFitAside } from "./final.js";
import { type Job, jobOptions, makeJob } from "./prepare.js";
import { makeRecipe, type Recipe, traitsOf } from "./recipe.js";

/** With every row at hand, a fit needs no wait. */
export interface MemoryTrial extends Trial {
  job: Job;
  fit(point: Point): Final;
}

export interface MemoryStudy extends Study<MemoryTrial> {
  data: Observations;
}

function smearingOf({ prepared, data }: Job, fit: AnyFit): number {
  const link = predictLink(fit, prepared.x, { offset: data.offset });
  return smearingFactor(smearSums(fit, data, link, trendOf(smearSums(fit, data, link))));
}

/** Adds what prediction needs besides the coefficients. */
export function withExtras(job: Job, final: Final): Final {
  const { log, survival } = job.recipe.plan.target;
  if (survival) return { ...final, ...withBaseline(job, final.fit as Fit) };
  return { ...final, smearing: log ? smearingOf(job, final.fit) : undefined };
}

function assess(job: Job, lambdas: readonly number[] | undefined, report: Report): Promise<Assessment> {
  const { criterion = "cv" } = job.recipe.options;
  if (traitsOf(job.recipe).bySize) {
    return criterion === "cv"
      ? assessSubsetsByFolds(job, report)
      : assessSubsetsByCriterion(job, criterion as Criterion, report);
  }
  return criterion === "cv" ? assessByFolds(job, lambdas, report) : assessByCriterion(job, criterion, lambdas, report);
}

export function trialOf(job: Job): MemoryTrial {
  const { recipe, data, prepared } = job;
  let moments: ReturnType<Trial["moments"]> | undefined;
  return {
    recipe,
    job,
    learned: prepared,
    sample: data,
    moments() {
      moments ??= columnMoments(prepared.x, data.weights);
      return moments;
    },
    async assess(lambdas, report) {
      const assessment = await assess(job, lambdas, report);
      const known = assessment.moments;
      if (known) {
        const means = known.means.subarray(0, prepared.x.columns);
        moments = { means, sds: means.map((_, j) => Math.sqrt(known.covariance(j, j))) };
      }
      return assessment;
    },
    fit: (point) => withExtras(job, finalFit(job, point)),
    path: ({ fit, relax }) => fitPath(prepared.x, targetOf(data), { ...jobOptions(job), family: fit.family, relax }),
  };
}

/** Settings can be compared only under one loss, so what the family learns comes once from the richest of them. */
function withOneLoss(recipes: Recipe[], data: Observations): Recipe[] {
  const richest = recipes[recipes.length - 1];
  const family = familyFromOptions(richest.plan.target.family, richest.options);
  if (recipes.length === 1 || unknownParameters(family).length === 0) return recipes;
  const job = makeJob(richest, data);
  const learned = optionsOfFamily(checkProblem(job.prepared.x, targetOf(data), jobOptions(job)).rows.family);
  return recipes.map((recipe) => ({ ...recipe, options: { ...recipe.options, ...learned } }));
}

/** Some rows of a table, under a plan that may have been made from more. */
export function studyRows(plan: Plan, data: Observations): MemoryStudy {
  return {
    source: data.sample.table,
    plan,
    data,
    recipes: (settings, options) =>
      withOneLoss(
        settings.map((setting) => makeRecipe(plan, setting, options)),
        data,
      ),
    trial: async (recipe) => trialOf(makeJob(recipe, data)),
    fitAside: async (choice) => withExtras(choice.trial.job, await finalFitAside(choice.trial.job, choice)),
    nested: (options, family) =>
      nestedError({ plan, data }, (training) => studyRows(plan, training), { options, family }),
  };
}
