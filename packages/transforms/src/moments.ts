import type { Vector } from "./vector.js";

export function totalWeight(rows: number, weights?: Float64Array): number {
  return weights ? weights.reduce((sum, weight) => sum + weight, 0) : rows;
}

/** The weighted mean of the values that are not NaN, or 0 if there is none. That of equal values is exact. */
export function meanOfPresent({ values, rows }: Vector, total: number, weights?: Float64Array): number {
  const origin = rows ? 0 : (values.find((value) => !Number.isNaN(value)) ?? 0);
  let sum = 0;
  let present = rows ? total : 0;
  for (let k = 0; k < values.length; k++) {
    const weight = weights ? weights[rows ? rows[k] : k] : 1;
    if (!Number.isNaN(values[k])) {
      sum += weight * (values[k] - origin);
      if (!rows) present += weight;
    } else if (rows) present -= weight;
  }
  return present > 0 ? origin + sum / present : 0;
}
