import { range } from "@shrinkfit/linalg/internal";

/** The median of |z| for a standard normal z. */
const NORMAL_MEDIAN = 0.6745;
/** The density of z at 0. */
export const NORMAL_DENSITY = 0.4;

/** The least value with at least this share of the weight at or below it. */
export function weightedQuantile(values: Float64Array, weights: Float64Array | undefined, share: number): number {
  if (!weights) return values.toSorted()[Math.ceil(share * values.length) - 1];
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  let rest = weights.reduce((sum, weight) => sum + weight) * share;
  const reached = order.find((i) => {
    rest -= weights[i];
    return rest <= 0;
  });
  return values[reached ?? 0];
}

/** The median absolute deviation as a standard deviation; the mean one where most values are equal. */
export function robustSpread(values: Float64Array, weights: Float64Array | undefined): number {
  const centre = weightedQuantile(values, weights, 0.5);
  const deviations = values.map((value) => Math.abs(value - centre));
  return (
    weightedQuantile(deviations, weights, 0.5) / NORMAL_MEDIAN ||
    deviations.reduce((sum, value) => sum + value) / values.length
  );
}
