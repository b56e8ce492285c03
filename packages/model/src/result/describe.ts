import { counted, type Notice, note, sentences, warning } from "@shrinkfit/core";
import { autoHint } from "../auto/hint.js";
import type { Final } from "../fitting/final.js";
import { withMeans } from "../predict/average-row.js";
import { hasShapes, shapesOf } from "../shapes/describe.js";
import { validationAt } from "../tuning/assessment.js";
import type { Choice } from "../tuning/trial.js";
import type { FitResult } from "../types/result.js";
import { rounded } from "../words.js";
import { assembleResult, type Source } from "./assemble.js";
import { chooserOf, originOf } from "./choices.js";
import { codeNotes } from "./codes.js";
import { studyDetails } from "./details.js";
import { describeEffects } from "./effects.js";
import { judgeHeldOut } from "./held-out.js";
import { rankColumns } from "./importance.js";
import { infer } from "./inference.js";
import { leakWarnings } from "./leak.js";
import { describeOutOfFold } from "./out-of-fold.js";
import { validationWarnings } from "./warnings.js";

/** The result of a fit at some point of a trial. It yields after each pass over the rows, where a caller may pause. */
export type Describe = (choice: Choice, final: Final) => Generator<void, FitResult>;

function fitWarnings({ fit, subset, descent }: Final): Notice[] {
  if (subset?.optimal === false) {
    return [warning("subset-unproven", "The search ran out of work, so a better subset of this size may exist.")];
  }
  // Stopping early is meant to end short of the minimum.
  if (fit.converged || descent?.stoppedEarly) return [];
  return [
    warning("unconverged", `The fit did not converge: its optimality violation is ${rounded(fit.kktViolation)}.`),
  ];
}

function sampleNotes({ trial: { sample, recipe }, tuned }: Choice): Notice[] {
  const { rows } = sample.sample;
  if (!tuned || rows === recipe.plan.rows.used) return [];
  return [note("sampled", `Held-out plots and intervals rest on ${counted(rows, "row")} drawn at random.`)];
}

/** Does what takes a wait, once, so that the trial can then be described at any point without one. */
export async function describer(
  { source, nested }: { source: Source; nested: FitResult["nested"] },
  first: Choice,
  firstFinal: Final,
): Promise<Describe> {
  const detailsOf = first.trial.recipe.options.details ? await studyDetails(first, firstFinal) : undefined;
  return function* (choice, final) {
    const { trial, tuned, given, candidates, auto } = choice;
    const { recipe, learned, job } = trial;
    const { fit, subset, descent } = final;
    const validation = tuned && validationAt(tuned.assessment, tuned.index);
    const result = assembleResult({
      source,
      recipe,
      learned,
      ...final,
      sds: trial.moments().sds,
      origin: given === undefined ? originOf(recipe, subset?.size ?? fit.lambda, validation) : `${given}, as given`,
      notices: [...(tuned?.assessment.notices ?? []), ...sampleNotes(choice), ...(auto?.notices ?? [])],
    });
    yield;
    const links = tuned?.assessment.outOfFold?.(tuned.index);
    const held = links && describeOutOfFold(result.model, trial, links, tuned?.assessment.foldOf);
    yield;
    const judged = judgeHeldOut(recipe, result.model, held?.outOfFold);
    yield;
    const choices: FitResult["choices"] = auto ? [["auto", auto.summary], ...result.choices] : result.choices;
    const model = {
      ...result.model,
      columns: withMeans(result.model, trial.sample.sample),
      choices,
      cutoff: judged.cutoff?.probability,
      residuals: held?.residuals,
      targetResiduals: held?.targetResiduals,
    };
    const ranked = rankColumns(trial, fit, result.terms);
    yield;
    const { references, ...effects } = describeEffects({ ...result, ...ranked }, recipe, learned);
    const inferred = infer(trial, final, references);
    yield;
    const detailed = detailsOf?.(trial, final, model);
    const parts = auto || hasShapes(model) ? shapesOf(model, trial.sample.sample) : undefined;
    yield;
    const hasCopies = result.notices.some(({ code }) => code === "copies");
    const notices = [
      ...result.notices,
      ...(detailed?.notices ?? []),
      ...[ranked, judged, inferred].flatMap((part) => part.notices),
      ...(held && !auto ? codeNotes(trial, held.outOfFold) : []),
      ...(links && !auto
        ? autoHint(trial, { links, family: fit.family, columns: ranked.columnImportance, hasCopies })
        : []),
      ...fitWarnings(final),
      ...(validation ? validationWarnings(validation, result.labels) : []),
      ...(job ? leakWarnings(job, fit, { ...result, ...judged, validation }) : []),
    ];
    return {
      ...result,
      ...effects,
      ...ranked,
      ...judged,
      ...inferred,
      model,
      choices,
      shapes: parts && { parts, straightLine: auto?.straightLine },
      chosenBy: given === undefined ? chooserOf(recipe, validation) : "user",
      subset,
      descent,
      validation,
      search: candidates,
      nested,
      outOfFold: held?.outOfFold,
      notices,
      notes: sentences(notices, "note"),
      warnings: sentences(notices, "warning"),
      details: detailed?.details,
    };
  };
}
