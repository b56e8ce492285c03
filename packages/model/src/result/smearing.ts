import type { AnyFit } from "@shrinkfit/solvers";

/** About four standard deviations of normal noise, at the default delta. */
const DELTAS = 3;

/**
 * exp(residual) of each row. Their mean is Duan's (1983) factor, which turns exp(η) into an estimate of the mean. In a
 * huber fit a residual counts up to a limit, or one outlier would scale every prediction.
 */
export function residualRatios({ family }: AnyFit, y: Float64Array, link: Float64Array): Float64Array {
  const limit = DELTAS * ((typeof family === "object" && "delta" in family && family.delta) || Infinity);
  return link.map((eta, i) => Math.exp(Math.min(Math.max(y[i] - eta, -limit), limit)));
}
