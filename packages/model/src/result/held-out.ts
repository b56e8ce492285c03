import { checkOptions, failure, sentences, text } from "@shrinkfit/core";
import { familyKind } from "@shrinkfit/solvers/internal";
import {
  chooseCutoff,
  classMeasures,
  confusionMatrix,
  meanAbsoluteError,
  meanSquaredError,
  rSquared,
} from "@shrinkfit/validation";
import type { Recipe } from "../fitting/recipe.js";
import { DECISION_OPTIONS } from "../options/decisions.js";
import { columnsOf } from "../predict/link.js";
import { neverPredicted } from "../predict/score.js";
import type { Cutoff, HeldOutMeasures } from "../types/explanation.js";
import type { Model } from "../types/model.js";
import type { ModelOptions } from "../types/options.js";
import type { FitResult, OutOfFold } from "../types/result.js";

type Judged = Pick<FitResult, "cutoff" | "heldOut" | "heldOutByTarget" | "notices">;

function cutoffOf(cutoff: ModelOptions["cutoff"], held?: OutOfFold): Cutoff | undefined {
  if (typeof cutoff !== "string") return cutoff === undefined ? undefined : { probability: cutoff };
  if (held) return { probability: chooseCutoff(held.observed, held.predicted, cutoff, held.weights), rule: cutoff };
  throw failure(
    "conflicting-options",
    text`${{ option: "cutoff", value: cutoff }} is chosen from held-out predictions, and this fit has none; cross-validate, or give a probability`,
  );
}

function errors(observed: Float64Array, predicted: Float64Array, weights?: Float64Array): HeldOutMeasures {
  return {
    rmse: Math.sqrt(meanSquaredError(observed, predicted, weights)),
    mae: meanAbsoluteError(observed, predicted, weights),
    r2: rSquared(observed, predicted, weights),
  };
}

function judgeClasses(labels: string[], asked: ModelOptions["cutoff"], held?: OutOfFold): Judged {
  const cutoff = cutoffOf(asked, held);
  if (!held) return { cutoff, notices: [] };
  const { observed, predicted, weights } = held;
  const options = { weights, cutoff: cutoff?.probability };
  const notices = neverPredicted(labels, confusionMatrix(observed, predicted, options), observed, predicted);
  return { cutoff, heldOut: classMeasures(observed, predicted, options), notices };
}

/** The cutoff, and how good the held-out predictions are: in the target's own units, or as decisions at that cutoff. */
export function judgeHeldOut(recipe: Recipe, { labels, targets }: Model, held?: OutOfFold): Judged {
  if (labels) return judgeClasses(labels, recipe.options.cutoff, held);
  if (!held) return { notices: [] };
  const { observed, predicted, weights, concordance } = held;
  if (concordance !== undefined) return { heldOut: { concordance }, notices: [] };
  if (targets) {
    const [own, fitted] = [observed, predicted].map((values) => columnsOf(values, targets.length));
    return { heldOutByTarget: targets.map((target, k) => [target, errors(own[k], fitted[k], weights)]), notices: [] };
  }
  if (familyKind(recipe.plan.target.family).predicts !== "quantile")
    return { heldOut: errors(observed, predicted, weights), notices: [] };
  const isBelow = observed.map((value, i) => Number(value <= predicted[i]));
  const below = meanAbsoluteError(isBelow, new Float64Array(isBelow.length), weights);
  return { heldOut: { below, mae: meanAbsoluteError(observed, predicted, weights) }, notices: [] };
}

/**
 * The result that a fit of two classes would have had with another `cutoff`. Nothing is fitted again.
 *
 * @example
 * const { model, heldOut } = withCutoff(result, "f1");
 */
export function withCutoff(result: FitResult, cutoff: ModelOptions["cutoff"]): FitResult {
  checkOptions("withCutoff", { cutoff }, DECISION_OPTIONS.options);
  if (result.labels?.length !== 2) {
    throw failure("bad-option", text`${{ option: "cutoff" }} is for two classes, but this is a ${result.family} fit`);
  }
  const judged = judgeClasses(result.labels, cutoff, result.outOfFold);
  const notices = [...result.notices.filter(({ code }) => code !== "never-predicted"), ...judged.notices];
  const model = { ...result.model, cutoff: judged.cutoff?.probability };
  return { ...result, ...judged, model, notices, warnings: sentences(notices, "warning") };
}
