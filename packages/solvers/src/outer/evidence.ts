import type { Penalty } from "@shrinkfit/regularizers";
import { addedCurvature, stepCurvature, stepLength } from "../inner/proximal.js";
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
      (curvature + addedCurvature(set, a, lambda)) * stepLength(set, a, gradient, curvature, lambda),
    );
  }
  return worst;
}

function pull({ members, spans, terms }: WorkingSet, a: number, gradient: Float64Array): number {
  return spans[a] === 1 ? -gradient[members[a]] : terms.pull(members[a], gradient);
}

/** The conjugate of the penalty at position a, confined to its bounds. */
function conjugate(set: WorkingSet, a: number, u: number, weight: number): number {
  // V8 would box the result of an optional call.
  const penalty = set.terms.penalty as Required<Penalty>;
  const bound = set.terms.bounded ? boundReached(set, a, u, weight) : undefined;
  return bound === undefined ? penalty.conjugate(u, weight) : u * bound - penalty.value(bound, weight);
}

function boundReached({ lower, upper, terms }: WorkingSet, a: number, u: number, weight: number): number | undefined {
  const { penalty } = terms;
  if (upper[a] < Infinity && u >= (penalty.slope?.(upper[a], weight) ?? Infinity)) return upper[a];
  return lower[a] > -Infinity && u <= (penalty.slope?.(lower[a], weight) ?? -Infinity) ? lower[a] : undefined;
}

/** The largest s ≤ 1 for which s times the residual is a feasible dual point. */
function feasibleScale(set: WorkingSet, gradient: Float64Array, lambda: number): number {
  const { spans, multipliers, count } = set;
  let scale = 1;
  for (let a = 0; a < count; a += spans[a]) {
    const u = pull(set, a, gradient);
    const weight = lambda * multipliers[a];
    if (weight === 0 || conjugate(set, a, scale * u, weight) < Infinity) continue;
    scale = ((1 - 4 * Number.EPSILON) * (set.terms.penalty.threshold?.(weight, 1) ?? 0)) / Math.abs(u);
  }
  return scale;
}

/** A free coordinate needs a gradient of exactly 0, so what is left of it is charged over the distance it could plausibly move. */
function freeGap(
  { members, values, lower, upper }: WorkingSet,
  a: number,
  u: number,
  smooth: Smooth,
  nullLoss: number,
): number {
  const reach =
    Math.abs(values[a]) + Math.sqrt((2 * nullLoss) / (smooth.variances[members[a]] * smooth.hessian.meanCurvature));
  return Math.abs(u) * Math.min(reach, u > 0 ? upper[a] - values[a] : values[a] - lower[a]);
}

/** The penalty's share of the gap, at the dual point that is `scale` times the residual. Infinity if that is not feasible. */
function penaltyGap(set: WorkingSet, smooth: Smooth, lambda: number, nullLoss: number, scale: number): number {
  const { members, values, spans, multipliers, count } = set;
  const { penalty } = set.terms;
  const { gradient } = smooth;
  let gap = 0;
  for (let a = 0; a < count && gap < Infinity; a += spans[a]) {
    const u = scale * pull(set, a, gradient);
    const weight = lambda * multipliers[a];
    if (weight === 0) gap += freeGap(set, a, u, smooth, nullLoss);
    else {
      gap += penalty.value(set.size(a), weight) + conjugate(set, a, u, weight);
      for (let b = a; b < a + spans[a]; b++) gap += scale * gradient[members[b]] * values[b];
    }
  }
  return gap;
}

/**
 * The objective less a dual one. The dual point is the residual times the largest s ≤ 1 that keeps it feasible. The
 * loss's share of the gap is convex in s, 0 at 1 and at most the loss at 0, which bounds it for any family.
 */
export function dualityGap(
  set: WorkingSet,
  smooth: Smooth,
  lambda: number,
  loss: number,
  nullLoss: number,
): number | undefined {
  if (!set.terms.penalty.conjugate || lambda === 0) return undefined;
  const unscaled = penaltyGap(set, smooth, lambda, nullLoss, 1);
  if (unscaled < Infinity) return Math.max(0, unscaled);
  const scale = feasibleScale(set, smooth.gradient, lambda);
  const lossGap = (smooth.exact ? (1 - scale) ** 2 : 1 - scale) * loss;
  return Math.max(0, lossGap + penaltyGap(set, smooth, lambda, nullLoss, scale));
}
