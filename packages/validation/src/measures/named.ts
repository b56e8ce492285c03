import { failure, show } from "@shrinkfit/core";
import { areaUnderCurve } from "./auc.js";
import { concordanceOf } from "./concordance.js";
import { meanAbsoluteError, meanSquaredError, misclassification, rSquared } from "./errors.js";
import type { HeldOut, Measure } from "./measure.js";

export const MEASURE_NAMES = [
  "deviance",
  "mse",
  "mae",
  "r2",
  "misclassification",
  "auc",
  "concordance",
  "pinball",
] as const;
/** The name of a built-in measure. */
export type MeasureName = (typeof MEASURE_NAMES)[number];

interface NamedMeasure extends Pick<Measure, "score"> {
  higherIsBetter?: boolean;
  /** What the rows must have, in words, and whether they do. */
  needs?: [what: string, met: (held: HeldOut) => boolean];
}

const CLASSES: NamedMeasure["needs"] = [
  "classes (binomial or multinomial)",
  ({ y, family }) => family.target.type === "class" && y.every(Number.isInteger),
];

function onResponse(distance: typeof meanSquaredError): NamedMeasure {
  return {
    needs: ["a prediction of the target", ({ family }) => family.target.type !== "survival"],
    score({ y, link, weights, family }) {
      const predicted = family.response(link);
      const targets = family.target.type === "number" ? family.classes : 1;
      const rows = y.length / targets;
      const ofTarget = (k: number): number =>
        distance(y.subarray(k * rows, (k + 1) * rows), predicted.subarray(k * rows, (k + 1) * rows), weights);
      if (targets === 1) return distance(y, predicted, weights);
      const sum = Array.from({ length: targets }, (_, k) => ofTarget(k)).reduce((a, b) => a + b);
      // Errors add up over several targets, as the loss does. R² is a share, so it is averaged.
      return distance === rSquared ? sum / targets : sum;
    },
  };
}

const MEASURES: Record<MeasureName, NamedMeasure> = {
  deviance: { score: ({ y, link, weights, family }) => 2 * family.meanLoss(y, link, weights) },
  mse: onResponse(meanSquaredError),
  mae: onResponse(meanAbsoluteError),
  r2: { ...onResponse(rSquared), higherIsBetter: true },
  misclassification: { needs: CLASSES, score: ({ y, link, weights }) => misclassification(y, link, weights) },
  auc: {
    needs: CLASSES,
    higherIsBetter: true,
    // Two classes are ranked by η, since probabilities that round to 1 would tie.
    score: ({ y, link, weights, family }) =>
      areaUnderCurve(y, link.length === y.length ? link : family.response(link), weights),
  },
  concordance: {
    needs: ["times to an event (cox)", ({ family }) => family.target.type === "survival"],
    higherIsBetter: true,
    score: ({ y, link, weights }) => concordanceOf(y, link, weights),
  },
  pinball: {
    needs: ["a predicted quantile", ({ family }) => family.predicts === "quantile"],
    score: ({ y, link, weights, family }) => family.meanLoss(y, link, weights),
  },
};

/** A built-in measure by its name, or the user's own as it is. */
export function resolveMeasure(measure: MeasureName | Measure = "deviance"): Measure {
  if (typeof measure === "object" && typeof measure?.score === "function") return measure;
  if (typeof measure !== "string" || !Object.hasOwn(MEASURES, measure)) {
    throw failure(
      "bad-option",
      `measure must be one of ${MEASURE_NAMES.join(", ")}, or { name, higherIsBetter, score }, but it is ${show(measure)}`,
      RangeError,
    );
  }
  const { higherIsBetter = false, needs, score } = MEASURES[measure];
  return {
    name: measure,
    higherIsBetter,
    score(held) {
      if (!needs || needs[1](held)) return score(held);
      const { name, target } = held.family;
      const found = needs === CLASSES && target.type === "class" ? "the target holds shares" : `the family is ${name}`;
      throw failure("bad-option", `the measure "${measure}" needs ${needs[0]}, but ${found}`, RangeError);
    },
  };
}
