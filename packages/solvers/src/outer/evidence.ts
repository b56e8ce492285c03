import type { Penalty } from "@shrinkfit/regularizers";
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

/** The conjugate of the penalty confined to a coordinate's bounds. */
function boundedConjugate(penalty: Penalty, u: number, weight: number, lower: number, upper: number): number {
  const bound =
    upper < Infinity && u >= (penalty.slope?.(upper, weight) ?? Infinity)
      ? upper
      : lower > -Infinity && u <= (penalty.slope?.(lower, weight) ?? -Infinity)
        ? lower
        : undefined;
  return bound === undefined ? (penalty.conjugate?.(u, weight) as number) : u * bound - penalty.value(bound, weight);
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
  const pull = (a: number): number => (spans[a] === 1 ? -gradient[members[a]] : set.terms.pull(members[a], gradient));
  const conjugate = (a: number, u: number): number =>
    boundedConjugate(penalty, u, lambda * multipliers[a], lower[a], upper[a]);
  let scale = 1;
  for (let a = 0; a < count; a += spans[a]) {
    const u = pull(a);
    if (multipliers[a] === 0 || conjugate(a, scale * u) < Infinity) continue;
    scale = ((1 - 4 * Number.EPSILON) * (penalty.threshold?.(lambda * multipliers[a], 1) ?? 0)) / Math.abs(u);
  }
  let gap = (smooth.exact ? (1 - scale) ** 2 : 1 - scale) * loss;
  for (let a = 0; a < count; a += spans[a]) {
    const u = scale * pull(a);
    if (multipliers[a] === 0) {
      const reach = Math.abs(values[a]) + Math.sqrt((2 * nullLoss) / (variances[members[a]] * meanCurvature));
      gap += Math.abs(u) * Math.min(reach, u > 0 ? upper[a] - values[a] : values[a] - lower[a]);
      continue;
    }
    gap += penalty.value(set.size(a), lambda * multipliers[a]) + conjugate(a, u);
    for (let b = a; b < a + spans[a]; b++) gap += scale * gradient[members[b]] * values[b];
  }
  return Math.max(0, gap);
}
