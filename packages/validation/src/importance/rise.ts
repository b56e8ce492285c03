import type { Rows } from "@shrinkfit/solvers/internal";
import { totalWeight } from "../derivatives.js";
import type { Projection, Removal } from "./projection.js";

/** A model that has lost a strong column does better with less confidence, so these shares of its η are taken back. */
const RETREATS = [0, 0.1, 0.25, 0.45, 0.7, 0.9, 1];
/** The true loss is taken for the largest removals, while it reads no more than this many η. */
const MOST_LINKS = 6e4;
const FEWEST_EXACT = 6;

/** The fit on some rows: its η, and the loss's gradient there. */
export interface FittedRows {
  rows: Rows;
  link: Float64Array;
  gradient: Float64Array;
}

/**
 * The rise of the mean deviance above its tangent at the fit, which is the rise that rows drawn from the model itself
 * would show. Unlike a quadratic approximation, it holds where classes are nearly separated.
 */
function exactRise({ rows, link, gradient }: FittedRows, projection: Projection): (removal: Removal) => number {
  const { family, y, weights, offset } = rows;
  const [loss, weight] = [family.meanLoss(y, link, weights), totalWeight(rows)];
  const spread = projection.centre(link.map((eta, at) => eta - (offset?.[at] ?? 0)));
  const moved = new Float64Array(link.length);
  return (removal) => {
    const change = projection.linkChange(removal);
    let least = Infinity;
    for (const retreat of RETREATS) {
      let tangent = 0;
      for (let at = 0; at < link.length; at++) {
        const step = change[at] - retreat * (spread[at] + change[at]);
        moved[at] = link[at] + step;
        tangent += gradient[at] * step;
      }
      const rise = 2 * (family.meanLoss(y, moved, weights) - loss - tangent / weight);
      if (rise > least) break;
      if (rise < least) least = rise;
    }
    return Math.max(0, least);
  };
}

/** The rise in mean deviance from each removal, and what turns a small variance of η into one. */
export function rises(
  fitted: FittedRows,
  projection: Projection,
  removals: readonly Removal[],
): { values: number[]; perVariance: number } {
  if (fitted.rows.family.quadratic) return { values: removals.map(({ lost }) => lost), perVariance: 1 };
  const count = Math.max(FEWEST_EXACT, MOST_LINKS / fitted.link.length);
  const largest = removals
    .filter(({ lost }) => lost > 0)
    .sort((a, b) => b.lost - a.lost)
    .slice(0, count);
  const riseOf = exactRise(fitted, projection);
  const exact = new Map(largest.map((removal) => [removal, riseOf(removal)]));
  const ratios = largest.slice(-FEWEST_EXACT / 2).map((removal) => (exact.get(removal) as number) / removal.lost);
  const perVariance = ratios.sort((a, b) => a - b)[ratios.length >> 1] ?? 0;
  return { values: removals.map((removal) => exact.get(removal) ?? perVariance * removal.lost), perVariance };
}
