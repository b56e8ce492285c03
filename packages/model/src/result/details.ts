import { type Notice, note } from "@shrinkfit/core";
import { type AnyFit, type FitOptions, fit, type Path, predictLink } from "@shrinkfit/solvers";
import type * as Tools from "@shrinkfit/validation/diagnostics";
import { targetOf } from "../data/observations.js";
import { numbersIn, positionOf } from "../data/sample.js";
import type { Final } from "../fitting/final.js";
import { type Job, jobOptions } from "../fitting/prepare.js";
import { likeliest, responseOf } from "../predict/link.js";
import { termsOnPath } from "../tuning/assessment.js";
import type { Choice, Trial } from "../tuning/trial.js";
import type { Model } from "../types/model.js";
import type { Details, Diagnostics, Explanation, InfluentialRow } from "../types/result.js";
import { fittedCurve } from "./curve.js";
import { categoriesOf } from "./levels.js";
import { pathTerms } from "./path-terms.js";

/** What every look at one setting's fits shares. */
interface Bench {
  tools: typeof Tools;
  job: Job;
  options: FitOptions;
  names: string[];
}

function describePath(
  { tools, job, options, names }: Bench,
  path: Path<AnyFit>,
  sds: ArrayLike<number>,
): Details["path"] {
  const { recipe, data, prepared } = job;
  const { lambdas, degreesOfFreedom, loss, penalty } = tools.pathSummary(prepared.x, targetOf(data), path, options);
  const terms = pathTerms(path, names, sds, recipe.plan.target.labels ?? recipe.plan.roles.targets);
  return { lambdas, nonZeros: termsOnPath(path), degreesOfFreedom, loss, penalty, terms };
}

function explain({ tools, job, options, names }: Bench, final: Final, path: Path<AnyFit>): Explanation[] | undefined {
  const { data, prepared } = job;
  if (!prepared.termwise.penalty.threshold?.(1, 1)) return undefined;
  // It is the penalized fit that keeps a term in or out, whatever is then done to the coefficients.
  const deciding =
    (final.relax ?? 1) < 1 ? fit(prepared.x, targetOf(data), { ...options, lambda: final.fit.lambda }) : final.fit;
  return tools
    .explainFeatures(prepared.x, targetOf(data), deciding, { ...options, path })
    .map(({ closest, ...rest }, j) => ({
      name: names[j],
      ...rest,
      ...(closest && { closest: { name: names[closest.feature], correlation: closest.correlation } }),
    }));
}

function dominantRows({ tools, job, options }: Bench, fitted: AnyFit, model: Model): Diagnostics["rows"] {
  const { sample, y, offset } = job.data;
  const { errorShare, leverage, byError, byLeverage } = tools.influentialRows(
    job.prepared.x,
    targetOf(job.data),
    fitted,
    options,
  );
  const link = predictLink(fitted, job.prepared.x, { offset });
  const { labels, intercepts, target } = model;
  const [observed, predicted] = labels
    ? [y, likeliest(link, intercepts.length, model.cutoff)]
    : [numbersIn(sample, target), responseOf(model, link)];
  const describe = (row: number): InfluentialRow => ({
    row: positionOf(sample, row),
    observed: labels?.[observed[row]] ?? observed[row],
    predicted: labels?.[predicted[row]] ?? predicted[row],
    errorShare: errorShare[row],
    leverage: leverage?.[row],
  });
  return { byError: byError.map(describe), byLeverage: byLeverage.map(describe) };
}

/**
 * The terms that stand for the user's columns: those of values, and of levels but for each category's commonest. What
 * else the encoding adds depends on them by construction, which says nothing of the data.
 */
function ownTerms({ recipe: { plan, layout }, prepared: { kept } }: Job): number[] {
  const levels = categoriesOf(plan).flatMap(({ levels: all, baseline }) => {
    const present = all.filter(({ isMissing }) => !isMissing).sort((a, b) => b.share - a.share);
    return present.slice(baseline === undefined ? 1 : 0).map(({ feature }) => feature);
  });
  const isLevel = new Set(levels);
  const isOwn = (j: number): boolean => {
    const { isValue, column } = plan.features[j];
    const [low, high] = plan.used[column].statistics.numbers?.range ?? [];
    return isValue ? low !== high : isLevel.has(j);
  };
  return [...kept.keys()].filter((at) => layout.terms[kept[at]].every(([j]) => isOwn(j)));
}

function condition(
  { tools, job, options, names }: Bench,
  fitted: AnyFit,
  notices: Notice[],
): Diagnostics["conditioning"] {
  const features = ownTerms(job);
  if (features.length === 0) return undefined;
  try {
    const found = tools.conditioning(job.prepared.x, targetOf(job.data), fitted, { ...options, features });
    return { ...found, dependent: found.dependent.map((set) => set.map((j) => names[j])) };
  } catch (error) {
    if (!(error instanceof tools.TooLargeError)) throw error;
    notices.push(note("no-conditioning", `The conditioning is not reported: ${error.message}.`));
    return undefined;
  }
}

/** The details of any fit of one trial. Only the path is the same for all. */
export type DetailsOf = (trial: Trial, final: Final, model: Model) => { details: Details; notices: Notice[] };

export async function studyDetails({ trial, tuned }: Choice, first: Final): Promise<DetailsOf> {
  const { sample, places } = trial;
  const tools = await import("@shrinkfit/validation/diagnostics");
  const benchOf = ({ recipe, learned, job }: Trial): Bench | undefined => {
    const names = learned.kept.map((k) => recipe.layout.names[k]);
    return job && { tools, job, names, options: { ...jobOptions(job), family: first.fit.family } };
  };
  const firstBench = benchOf(trial);
  const assessed = tuned?.assessment.path;
  const path = first.subset ? undefined : assessed && assessed.lambdas.length > 1 ? assessed : await trial.path(first);
  const summary = firstBench && path && describePath(firstBench, path, trial.moments().sds);
  return (own, final, model) => {
    const bench = benchOf(own);
    const notices: Notice[] = [];
    // A sample can stand in for the degrees of freedom, but not for the rows or the optimality of the fit.
    const ofRows = bench &&
      !places && {
        explanations: path && explain(bench, final, path),
        diagnostics: {
          conditioning: condition(bench, final.fit, notices),
          rows: dominantRows(bench, final.fit, model),
        },
      };
    return { details: { path: summary, ...ofRows, curve: fittedCurve(model, sample) }, notices };
  };
}
