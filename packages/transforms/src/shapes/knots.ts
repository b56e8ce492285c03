import type { Range } from "@shrinkfit/predict";
import { countUpTo } from "@shrinkfit/predict/internal";
import type { Tally } from "./tally.js";

export interface Knots {
  knots: number[];
  /** The rows below each knot, and half of those at it. */
  ranks: number[];
}

// Where many rows share a value, quantiles coincide. Up to this many times as many are tried, to make up for that.
const MOST_REFINEMENT = 16;
const ENOUGH = 0.8;
// The share of the spacing that follows a cosine, which is closest at the ends, where rare events tend to lie.
const TOWARDS_ENDS = 0.8;

/** The rows at each end that a curve does not follow, since so few may be mistakes. */
const outermost = (rows: number): number => Math.floor(Math.min(rows / 200, 3 + rows / 2000));

/** About `bins` + 1 knots at the quantiles of the values within a range, or each of those values if there are no more. */
export function knotsOf(tally: Tally, [low, high]: Range, bins: number): Knots {
  const within = [...tally.values.keys()].filter((k) => tally.values[k] >= low && tally.values[k] <= high);
  let rows = 0;
  const upTo = within.map((k) => {
    rows += tally.counts[k];
    return rows;
  });
  const quantiles = (count: number, skipped: number): number[] => {
    const places = Array.from({ length: count + 1 }, (_, k) => {
      const share = (1 - TOWARDS_ENDS) * (k / count) + TOWARDS_ENDS * Math.sin((Math.PI * k) / (2 * count)) ** 2;
      return countUpTo(upTo, skipped + Math.round(share * (rows - 1 - 2 * skipped)));
    });
    return [...new Set(places)];
  };
  let chosen = [...within.keys()];
  if (within.length > bins + 1) {
    const skipped = quantiles(1, outermost(rows)).length > 1 ? outermost(rows) : 0;
    chosen = quantiles(bins, skipped);
    for (let count = bins; chosen.length <= ENOUGH * bins && count < MOST_REFINEMENT * bins; ) {
      count = Math.ceil(1.25 * count);
      chosen = quantiles(count, skipped);
    }
  }
  return {
    knots: chosen.map((k) => tally.values[within[k]]),
    ranks: chosen.map((k) => upTo[k] - tally.counts[within[k]] / 2),
  };
}
