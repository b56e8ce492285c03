import { type AnyFit, toPath } from "@shrinkfit/solvers";
import { termwiseOptions } from "../fitting/penalties.js";
import { type Job, jobOptions, modelMatrix } from "../fitting/prepare.js";
import { assembleResult } from "../result/assemble.js";
import { originOf } from "../result/choices.js";
import { fittedCurve } from "../result/curve.js";
import { describeOutOfFold } from "../result/out-of-fold.js";
import { pathTerms } from "../result/path-terms.js";
import { leakWarnings, validationWarnings } from "../result/warnings.js";
import { type Assessment, termsOnPath, validationAt } from "../tuning/assessment.js";
import type { FitResult, PathSummary } from "../types/result.js";
import { counted } from "../words.js";
import type { StreamedJob } from "./job.js";

/** The kept rows as a job in memory, if a fit can be made of them: a rare class may be absent. */
function onSample({ recipe, learned, sample }: StreamedJob): Job | undefined {
  const { labels, family } = recipe.plan.target;
  const values = new Set(sample.y);
  if (labels ? values.size < labels.length : family === "poisson" && values.size < 2) return undefined;
  const x = modelMatrix(recipe, learned, sample.sample);
  return { recipe, data: sample, prepared: { ...learned, x, termwise: termwiseOptions(recipe, learned.kept) } };
}

/** Only the degrees of freedom come from the kept rows. */
async function describePath(
  job: StreamedJob,
  sampled: Job,
  sds: number[],
  assessment?: Assessment,
): Promise<PathSummary> {
  const { layout, plan } = job.recipe;
  const assessed = assessment?.path;
  const path = assessed && assessed.lambdas.length > 1 ? assessed : toPath<AnyFit>((await job.folds.fitAll({}))[0]);
  const { pathSummary } = await import("@shrinkfit/validation/diagnostics");
  const { lambdas, degreesOfFreedom, loss, penalty } = pathSummary(
    sampled.prepared.x,
    sampled.data.y,
    path,
    jobOptions(sampled),
  );
  const terms = pathTerms(path, layout.names, sds, plan.target.labels);
  return { lambdas, nonZeros: termsOnPath(path), degreesOfFreedom, loss, penalty, terms };
}

/** The final fit, with all that `fitModel` says of one, but for the explanations and the diagnostics. */
export async function describeStreamed(
  job: StreamedJob,
  tuned?: { assessment: Assessment; index: number },
): Promise<FitResult> {
  const { recipe, learned, sample, summary, study } = job;
  const { plan, options, setting } = recipe;
  const fit = await job.finalFit(tuned);
  const validation = tuned && validationAt(tuned.assessment, tuned.index);
  const sds = learned.kept.map((j) => Math.sqrt(job.folds.moments.covariance(j, j)));
  const some = `Held-out plots and intervals rest on ${counted(sample.y.length, "row")} drawn at random.`;
  const result = assembleResult({
    source: study.source,
    recipe,
    learned,
    fit,
    relax: setting.penalty === "relaxed-lasso" ? (tuned?.assessment.relax ?? options.relax) : undefined,
    sds,
    origin: originOf(recipe, fit.lambda, validation),
    smearing: plan.target.log ? await job.smearing(fit) : undefined,
    notes: [...(tuned?.assessment.notes ?? []), ...(tuned && sample.y.length < plan.rows.used ? [some] : [])],
  });
  const links = tuned?.assessment.outOfFold?.(tuned.index);
  const held = links && describeOutOfFold(result.model, sample, links);
  const sampled = onSample(job);
  const details = options.details && {
    path: sampled && (await describePath(job, sampled, sds, tuned?.assessment)),
    curve: fittedCurve(result.model, sample),
  };
  return {
    ...result,
    model: { ...result.model, residuals: held?.residuals },
    validation,
    outOfFold: held && { ...held.outOfFold, rows: held.outOfFold.rows.map((row) => summary.kept[row].position) },
    warnings: [
      ...result.warnings,
      ...(tuned?.assessment.warnings ?? []),
      ...(validation ? validationWarnings(validation, result.model.labels) : []),
      ...(sampled ? leakWarnings(sampled, fit, result.terms, validation) : []),
    ],
    details: details || undefined,
  };
}
