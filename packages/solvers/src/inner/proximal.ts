import type { Penalty } from "@shrinkfit/regularizers";
import type { WorkingSet } from "../outer/working-set.js";

// These run for every coordinate of every sweep. V8 inlines only so much code, so their rare cases are functions of their own.

/** The curvature to step with: the loss's, raised to any floor, and as far as it takes to keep the step's own problem convex. */
export function stepCurvature(set: WorkingSet, a: number, curvature: number, lambda: number): number {
  return set.terms.convex ? curvature : raisedCurvature(set, a, curvature, lambda);
}

function raisedCurvature(set: WorkingSet, a: number, curvature: number, lambda: number): number {
  const { concavity = 0 } = set.terms.penalty;
  if (lambda * set.multipliers[a] === 0) return curvature;
  return Math.max(curvature, concavity < Infinity ? 1.01 * concavity : 0, set.floors?.[set.members[a]] ?? 0);
}

/** What the penalty adds to the curvature at position a. A step is shorter for it, but gains no less. */
export function addedCurvature(set: WorkingSet, a: number, lambda: number): number {
  return set.terms.curvesUp ? curvatureAt(set.terms.penalty, set.size(a), lambda * set.multipliers[a]) : 0;
}

function curvatureAt(penalty: Penalty, size: number, weight: number): number {
  if (weight === 0) return 0;
  return penalty.curvature ? Math.max(0, penalty.curvature(size, weight)) : curvatureFromProx(penalty, size, weight);
}

/** The slope of a proximal step is 1/(1 + step·curvature). */
function curvatureFromProx(penalty: Penalty, size: number, weight: number): number {
  const point = 2 * Math.abs(size) + 1e-8;
  const moved = penalty.prox(1.01 * point, 1, weight) - penalty.prox(point, 1, weight);
  return moved > 0 ? Math.max(0, (0.01 * point) / moved - 1) : 0;
}

/** Where a proximal gradient step takes the coordinate at position a. */
export function proximalValue(set: WorkingSet, a: number, slope: number, curvature: number, lambda: number): number {
  const weight = lambda * set.multipliers[a];
  const step = 1 / curvature;
  const point = set.values[a] - step * slope;
  const { penalty, bounded } = set.terms;
  const free = weight === 0 ? point : penalty.prox(point, step, weight);
  return bounded ? withinBounds(set, a, free, point, curvature, weight) : free;
}

function withinBounds(
  set: WorkingSet,
  a: number,
  free: number,
  point: number,
  curvature: number,
  weight: number,
): number {
  const { penalty, convex } = set.terms;
  const value = set.clamp(a, free);
  if (convex || weight === 0 || value === free || set.clamp(a, 0) !== 0) return value;
  // A bound can spoil a jump away from 0.
  return 0.5 * curvature * value * (value - 2 * point) + penalty.value(value, weight) < 0 ? value : 0;
}

/** The same for the group that starts at position a. It turns the group's slopes into its new values, in place. */
export function proximalGroup(
  set: WorkingSet,
  a: number,
  slopes: Float64Array,
  curvature: number,
  lambda: number,
): void {
  for (let m = 0; m < set.spans[a]; m++) slopes[m] = set.values[a + m] - slopes[m] / curvature;
  if (lambda > 0) set.block(a).prox(slopes, set.terms.penalty, 1 / curvature, lambda * set.multipliers[a]);
}

/** How far a proximal gradient step would move the coordinate or group at position a. The gradient is by coordinate. */
export function stepLength(
  set: WorkingSet,
  a: number,
  gradient: Float64Array,
  curvature: number,
  lambda: number,
): number {
  if (set.spans[a] > 1) return groupStepLength(set, a, gradient, curvature, lambda);
  return Math.abs(proximalValue(set, a, gradient[set.members[a]], curvature, lambda) - set.values[a]);
}

function groupStepLength(
  set: WorkingSet,
  a: number,
  gradient: Float64Array,
  curvature: number,
  lambda: number,
): number {
  const point = set.blockScratch;
  for (let m = 0; m < set.spans[a]; m++) point[m] = gradient[set.members[a + m]];
  proximalGroup(set, a, point, curvature, lambda);
  let squares = 0;
  for (let m = 0; m < set.spans[a]; m++) squares += (point[m] - set.values[a + m]) ** 2;
  return Math.sqrt(squares);
}
