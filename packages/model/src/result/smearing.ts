import { denseMatrix, Moments, type MomentsData } from "@shrinkfit/linalg";
import type { AnyFit } from "@shrinkfit/solvers";
import { describeFamily } from "@shrinkfit/solvers/internal";
import type { Observations } from "../data/observations.js";

/** About four standard deviations of normal noise, at the default delta. */
const DELTAS = 3;

/** The line of the residuals on η. Shrinkage leaves it a slope; least squares does not. */
export interface Trend {
  centre: number;
  slope: number;
}

/** Sums over some rows. They survive a structured clone, and those of two chunks merge. */
export interface SmearSums {
  /** Of η and the residual. */
  moments: MomentsData;
  /** With c = η − centre: Σw·exp(residual − slope·c), Σw·exp(c + slope·c) and Σw·exp(c). */
  totals: number[];
}

/** In a huber fit a residual counts up to a limit, or one outlier would scale every prediction. */
export function smearSums(
  { family }: AnyFit,
  { y, weights }: Pick<Observations, "y" | "weights">,
  link: Float64Array,
  trend?: Trend,
): SmearSums {
  // A quantile of the logarithm is the logarithm of the quantile, so it needs no factor.
  const limit =
    describeFamily(family).predicts === "quantile"
      ? 0
      : DELTAS * ((typeof family === "object" && "delta" in family && family.delta) || Infinity);
  const residuals = link.map((eta, i) => Math.min(Math.max(y[i] - eta, -limit), limit));
  const totals = [0, 0, 0];
  for (let i = 0; trend && i < y.length; i++) {
    const weight = weights ? weights[i] : 1;
    const centred = link[i] - trend.centre;
    totals[0] += weight * Math.exp(residuals[i] - trend.slope * centred);
    totals[1] += weight * Math.exp(centred + trend.slope * centred);
    totals[2] += weight * Math.exp(centred);
  }
  const links = denseMatrix({ rows: y.length, columns: 1, values: link });
  return { moments: new Moments(2).add(links, { last: residuals, weights }), totals };
}

export function mergeSmearSums(a: SmearSums, b: SmearSums): SmearSums {
  return { moments: Moments.from(a.moments).merge(b.moments), totals: a.totals.map((total, k) => total + b.totals[k]) };
}

export function trendOf(sums: SmearSums): Trend {
  const moments = Moments.from(sums.moments);
  const variance = moments.covariance(0, 0);
  return { centre: moments.means[0], slope: variance > 0 ? moments.covariance(0, 1) / variance : 0 };
}

/**
 * The factor that makes exp(η) right on average, from sums that were given the trend. It is Duan's (1983) mean of
 * exp(residual), taken about the trend, times what the trend adds to the mean of exp(η). Duan's alone leaves a lasso's
 * predictions 15% low or more, since a shrunken η spreads too little.
 */
export function smearingFactor({ moments, totals: [noise, stretched, plain] }: SmearSums): number {
  return (noise / moments.weight) * (stretched / plain);
}
