import type { Estimate, Scores } from "./types.js";

/**
 * The weighted mean of one column of scores, and its standard error, leaving out those that are undefined. `repeats` of
 * the same rows bring no new data, so they do not shrink the standard error.
 */
export function estimate(scores: readonly Scores[], column: number, repeats = 1): Estimate {
  let [count, total, sum, squares] = [0, 0, 0, 0];
  const defined = scores.filter(({ weight, values }) => weight > 0 && !Number.isNaN(values[column]));
  for (const { weight, values } of defined) {
    count++;
    total += weight;
    sum += weight * values[column];
  }
  const mean = sum / total;
  for (const { weight, values } of defined) squares += weight * (values[column] - mean) ** 2;
  return { mean, standardError: count > 1 ? Math.sqrt((repeats * squares) / total / (count - 1)) : 0 };
}

// Where a curve is flat, as when every coefficient sits on a bound, rounding must not be what chooses λ.
const TIE = 1e-11;

export interface ErrorCurve {
  lambdas: ArrayLike<number>;
  mean: ArrayLike<number>;
  standardError: ArrayLike<number>;
}

/** Where the mean is best, and the largest λ within one standard error of that. A tie goes to the larger λ. */
export function chooseLambdas(
  { lambdas, mean, standardError }: ErrorCurve,
  higherIsBetter = false,
): { indexMin: number; index1se: number } {
  const sign = higherIsBetter ? -1 : 1;
  const falling = Array.from(lambdas, (_, index) => index).sort((a, b) => lambdas[b] - lambdas[a]);
  const best = falling.reduce((best, index) => (sign * mean[index] < sign * mean[best] ? index : best));
  const indexMin = falling.find((index) => sign * (mean[index] - mean[best]) <= TIE * Math.abs(mean[best])) ?? best;
  const limit = sign * mean[indexMin] + standardError[indexMin];
  return { indexMin, index1se: falling.find((index) => sign * mean[index] <= limit) ?? indexMin };
}
