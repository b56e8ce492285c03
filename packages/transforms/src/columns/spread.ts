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

/** The spread of a column of `count` rows. */
export function spreadOf({ values, rows }: Vector, count: number, weights?: Float64Array): Spread {
  const origin = values.find((value) => !Number.isNaN(value)) ?? 0;
  let [low, high] = NO_SPREAD.range;
  let [weight, sum, gaps] = [0, 0, 0];
  for (let k = 0; k < values.length; k++) {
    const value = values[k];
    const own = weights ? weights[rows ? rows[k] : k] : 1;
    if (Number.isNaN(value)) {
      gaps += own;
      continue;
    }
    weight += own;
    sum += own * (value - origin);
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const stored: Spread = { weight, mean: weight > 0 ? origin + sum / weight : 0, range: [low, high] };
  if (values.length === count) return stored;
  return mergeSpreads(stored, { weight: totalWeight(count, weights) - weight - gaps, mean: 0, range: [0, 0] });
}
