import { type Notice, warning } from "@shrinkfit/core";
import type { Validation } from "../types/result.js";

/** The best of many λ gains about one paired standard error by luck alone. */
const LUCK = 2;

/** A gain is not worth a longer grid below the first share of the score, or the second of what is gained already. */
const NOTICEABLE = 1e-3;
const ROUNDING = 1e-9;

/** Below the least λ there is only 0, so the curve's last slope says what is left to gain there. */
function mayGainBeyond({ grid, mean, indexMin, baseline, parameter }: Validation): boolean {
  const [next] = [...grid.keys()].filter((k) => grid[k] > grid[indexMin]).sort((a, b) => grid[a] - grid[b]);
  if (parameter === "size" || next === undefined) return grid.length > 1;
  const left = (Math.abs(mean[next] - mean[indexMin]) * grid[indexMin]) / (grid[next] - grid[indexMin]);
  return left > NOTICEABLE * Math.abs(mean[indexMin]) + ROUNDING * Math.abs(baseline.mean - mean[indexMin]);
}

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
  } else if (atEdge && mayGainBeyond(validation)) {
    warnings.push(
      warning(
        "edge-of-grid",
        `The best ${parameter === "size" ? "size" : "λ"} is at the edge of the grid; a better one may lie beyond.`,
      ),
    );
  }
  return warnings;
}
