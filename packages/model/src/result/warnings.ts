import { type Notice, warning } from "@shrinkfit/core";
import type { Validation } from "../types/result.js";

/** The best of many λ gains about one paired standard error by luck alone. */
const LUCK = 2;

export function validationWarnings(validation: Validation, labels?: readonly unknown[]): Notice[] {
  const { measure, mean, standardError, baseline, higherIsBetter, indexMin, atEdge, parameter } = validation;
  // With classes of one size, the commonest in training is the rarest held out, so an intercept does worse than a guess.
  const guess = labels && measure === "misclassification" ? 1 - 1 / labels.length : Number.POSITIVE_INFINITY;
  const gain = higherIsBetter ? mean[indexMin] - baseline.mean : Math.min(baseline.mean, guess) - mean[indexMin];
  const warnings = [];
  // Much of a fold's error is in its rows, and the same for any model; pairing the folds takes that out.
  if (gain <= Math.min(standardError[indexMin], LUCK * (validation.gainError ?? Infinity))) {
    const margin = standardError[indexMin] > 0 ? "within one standard error of" : "no better than";
    const cause = mean.length > 1 ? "there may be no signal" : "there may be no signal, or this setting may not suit";
    warnings.push(warning("no-signal", `The model is ${margin} an intercept alone: ${cause}.`));
  } else if (mean.length > 1 && atEdge) {
    warnings.push(
      warning(
        "edge-of-grid",
        `The best ${parameter === "size" ? "size" : "λ"} is at the edge of the grid; a better one may lie beyond.`,
      ),
    );
  }
  return warnings;
}
