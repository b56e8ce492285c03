import { pick } from "@shrinkfit/linalg/internal";
import type { Vector } from "../vector.js";

/** The values of a column that are not missing, in some rows. Those of two sets of rows merge. */
export interface Spread {
  weight: number;
  /** 0 if there is no value. That of equal values is exact. */
  mean: number;
  range: [low: number, high: number];
}

export const NO_SPREAD: Spread = { weight: 0, mean: 0, range: [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY] };

export function mergeSpreads(a: Spread, b: Spread): Spread {
  if (a.weight === 0 || b.weight === 0) return b.weight === 0 ? a : b;
  const weight = a.weight + b.weight;
  const mean = a.mean + (b.mean - a.mean) * (b.weight / weight);
  return { weight, mean, range: [Math.min(a.range[0], b.range[0]), Math.max(a.range[1], b.range[1])] };
}

export function totalWeight(count: number, weights?: Float64Array): number {
  return weights ? weights.reduce((sum, weight) => sum + weight, 0) : count;
}

/** The spread of a column of `count` rows, and how many of its stored values are missing or 0, in one pass. */
export function spreadOf(
  { values, rows }: Vector,
  count: number,
  weights?: Float64Array,
): Spread & { missing: number; zeros: number } {
  const origin = values.find((value) => !Number.isNaN(value)) ?? 0;
  const { low, high, sum, missing, zeros } = scan(values, origin);
  const { weight, gaps, total } = weights
    ? weigh(values, rows ? pick(weights, rows) : weights, origin)
    : { weight: values.length - missing, gaps: missing, total: sum };
  const stored: Spread = { weight, mean: weight > 0 ? origin + total / weight : 0, range: [low, high] };
  const implied = values.length < count ? totalWeight(count, weights) - weight - gaps : 0;
  const all = mergeSpreads(stored, { weight: implied, mean: 0, range: [0, 0] });
  return { weight: all.weight, mean: all.mean, range: all.range, missing, zeros };
}

/** This loop reads every cell of a table. It runs twice as fast in a function of its own. */
function scan(values: Float64Array, origin: number): Record<"low" | "high" | "sum" | "missing" | "zeros", number> {
  let low = Infinity;
  let high = -Infinity;
  let sum = 0;
  let missing = 0;
  let zeros = 0;
  for (let k = 0; k < values.length; k++) {
    const value = values[k];
    if (Number.isNaN(value)) {
      missing++;
      continue;
    }
    sum += value - origin;
    if (value < low) low = value;
    if (value > high) high = value;
    if (value === 0) zeros++;
  }
  return { low, high, sum, missing, zeros };
}

/** The weight of the values and of the gaps, and the weighted sum of the values less `origin`. */
function weigh(
  values: Float64Array,
  weights: Float64Array,
  origin: number,
): Record<"weight" | "gaps" | "total", number> {
  const sums = { weight: 0, gaps: 0, total: 0 };
  for (let k = 0; k < values.length; k++) {
    if (Number.isNaN(values[k])) sums.gaps += weights[k];
    else {
      sums.weight += weights[k];
      sums.total += weights[k] * (values[k] - origin);
    }
  }
  return sums;
}
