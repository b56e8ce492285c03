import { penaltyBend, stepCurvature, stepLength } from "../inner/proximal.js";
import type { Smooth } from "../smooth/smooth.js";
import type { WorkingSet } from "./working-set.js";

/** The largest distance that a proximal step would move a coordinate or group, times its curvature: 0 only at an optimum. */
export function kktViolation(
  set: WorkingSet,
  { gradient, variances }: Smooth,
  lambda: number,
  meanCurvature: number,
): number {
  const { members, spans, count } = set;
  let worst = 0;
  for (let a = 0; a < count; a += spans[a]) {
    const curvature = stepCurvature(set, a, variances[members[a]] * meanCurvature, lambda);
    worst = Math.max(
      worst,
      (curvature + penaltyBend(set, a, lambda)) * stepLength(set, a, gradient, curvature, lambda),
    );
  }
  return worst;
}

function pull({ members, spans, terms }: WorkingSet, a: number, gradient: Float64Array): number {
  return spans[a] === 1 ? -gradient[members[a]] : terms.pull(members[a], gradient);
}

/** The conjugate of the penalty at position a, confined to its bounds. */
function conjugate(set: WorkingSet, a: number, u: number, lambda: number): number {
  const { penalty, bounded } = set.terms;
  const weight = lambda * set.multipliers[a];
  if (bounded) {
    const lower = set.lower[a];
    const upper = set.upper[a];
    if (upper < Infinity && u >= (penalty.slope?.(upper, weight) ?? Infinity))
      return u * upper - penalty.value(upper, weight);
    if (lower > -Infinity && u <= (penalty.slope?.(lower, weight) ?? -Infinity))
      return u * lower - penalty.value(lower, weight);
  }
  return penalty.conjugate?.(u, weight) as number;
}

/**
 * The objective less a dual one. The dual point is the residual times the largest s ≤ 1 that keeps it feasible. The
 * loss's share of the gap is convex in s, 0 at 1 and at most the loss at 0, which bounds it for any family. A free
 * coordinate needs a gradient of exactly 0, so what is left of it is charged over the distance it could plausibly move.
 */
export function dualityGap(
  set: WorkingSet,
  smooth: Smooth,
  lambda: number,
  loss: number,
  nullLoss: number,
): number | undefined {
  const { members, values, spans, multipliers, lower, upper, count } = set;
  const { penalty } = set.terms;
  if (!penalty.conjugate || lambda === 0) return undefined;
  const { gradient, variances, meanCurvature } = smooth;
  let scale = 1;
  for (let a = 0; a < count; a += spans[a]) {
    const u = pull(set, a, gradient);
    if (multipliers[a] === 0 || conjugate(set, a, scale * u, lambda) < Infinity) continue;
    scale = ((1 - 4 * Number.EPSILON) * (penalty.threshold?.(lambda * multipliers[a], 1) ?? 0)) / Math.abs(u);
  }
  let gap = (smooth.exact ? (1 - scale) ** 2 : 1 - scale) * loss;
  for (let a = 0; a < count; a += spans[a]) {
    const u = scale * pull(set, a, gradient);
    if (multipliers[a] === 0) {
      const reach = Math.abs(values[a]) + Math.sqrt((2 * nullLoss) / (variances[members[a]] * meanCurvature));
      gap += Math.abs(u) * Math.min(reach, u > 0 ? upper[a] - values[a] : values[a] - lower[a]);
      continue;
    }
    gap += penalty.value(set.size(a), lambda * multipliers[a]) + conjugate(set, a, u, lambda);
    for (let b = a; b < a + spans[a]; b++) gap += scale * gradient[members[b]] * values[b];
  }
  return Math.max(0, gap);
}
