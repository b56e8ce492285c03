import { columnMoments } from "@shrinkfit/linalg";
import { type AnyFit, predictLink } from "@shrinkfit/solvers";
import type { Final } from "../fitting/final.js";
import type { Job } from "../fitting/prepare.js";
import { validationAt } from "../tuning/assessment.js";
import type { Choice } from "../tuning/choose.js";
import type { FitResult } from "../types/result.js";
import { assembleResult, type Source } from "./assemble.js";
import { originOf } from "./choices.js";
import { describeOutOfFold } from "./out-of-fold.js";
import { smearingFactor, smearSums, trendOf } from "./smearing.js";

const UNPROVEN = "The search ran out of work, so a better subset of this size may exist.";

function smearingOf({ prepared, data }: Job, fit: AnyFit): number {
  const link = predictLink(fit, prepared.x, { offset: data.offset });
  return smearingFactor(smearSums(fit, data, link, trendOf(smearSums(fit, data, link))));
}

/** The result of a fit, with its curve and held-out predictions. `origin` says how λ came about, if not by the choice. */
export function describeFit(
  source: Source,
  { job, tuned, candidates }: Choice,
  final: Final,
  origin?: string,
): FitResult {
  const { recipe, data, prepared } = job;
  const { fit, relax, subset, descent } = final;
  const validation = tuned && validationAt(tuned.assessment, tuned.index);
  const result = assembleResult({
    source,
    recipe,
    learned: prepared,
    fit,
    relax,
    sds: columnMoments(prepared.x, data.weights).sds,
    origin: origin ?? originOf(recipe, subset?.size ?? fit.lambda, validation),
    smearing: recipe.plan.target.log ? smearingOf(job, fit) : undefined,
    notes: tuned?.assessment.notes,
  });
  const links = tuned?.assessment.outOfFold?.(tuned.index);
  const held = links && describeOutOfFold(result.model, data, links);
  return {
    ...result,
    model: { ...result.model, residuals: held?.residuals },
    // Stopping early is meant to end short of the minimum.
    warnings: descent?.stoppedEarly ? [] : subset?.optimal === false ? [UNPROVEN] : result.warnings,
    subset,
    descent,
    validation,
    search: candidates,
    outOfFold: held?.outOfFold,
  };
}
