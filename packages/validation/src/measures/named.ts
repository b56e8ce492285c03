import { show } from "@shrinkfit/linalg";
import { areaUnderCurve } from "./auc.js";
import { meanAbsoluteError, meanSquaredError, misclassification, rSquared } from "./errors.js";
import type { HeldOut, Measure, ScoredFamily } from "./measure.js";

export const MEASURE_NAMES = ["deviance", "mse", "mae", "r2", "misclassification", "auc"] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];

function onResponse(distance: typeof meanSquaredError): Measure["score"] {
  return ({ y, link, weights, family }: HeldOut): number => distance(y, family.response(link), weights);
}

function needClasses(measure: MeasureName, { name }: ScoredFamily): void {
  if (name !== "binomial" && name !== "multinomial") {
    throw new RangeError(`the measure "${measure}" needs classes (binomial or multinomial), but the family is ${name}`);
  }
}

const SCORES: Record<MeasureName, Measure["score"]> = {
  deviance: ({ y, link, weights, family }: HeldOut): number => 2 * family.meanLoss(y, link, weights),
  mse: onResponse(meanSquaredError),
  mae: onResponse(meanAbsoluteError),
  r2: onResponse(rSquared),
  misclassification({ y, link, weights, family }: HeldOut): number {
    needClasses("misclassification", family);
    return misclassification(y, link, weights);
  },
  auc({ y, link, weights, family }: HeldOut): number {
    needClasses("auc", family);
    // Two classes are ranked by η, since probabilities that round to 1 would tie.
    return areaUnderCurve(y, link.length === y.length ? link : family.response(link), weights);
  },
};

/** A built-in measure by its name, or the user's own as it is. */
export function resolveMeasure(measure: MeasureName | Measure = "deviance"): Measure {
  if (typeof measure === "object" && typeof measure?.score === "function") return measure;
  if (typeof measure !== "string" || !Object.hasOwn(SCORES, measure)) {
    throw new RangeError(
      `measure must be one of ${MEASURE_NAMES.join(", ")}, or { name, higherIsBetter, score }, but it is ${show(measure)}`,
    );
  }
  return { name: measure, higherIsBetter: measure === "r2" || measure === "auc", score: SCORES[measure] };
}
