import { denseMatrix } from "@shrinkfit/linalg";
import { elasticNet, jointLasso } from "@shrinkfit/regularizers";
import { type FitOptions, negativeBinomial, type Target } from "@shrinkfit/solvers";
import { type Job, THETA } from "./types.js";

/** A data set's y, its family and its penalty, as Shrinkfit takes them. */
export function problemOf(
  { family, n, classes, l1Ratio }: Pick<Job, "family" | "n" | "classes" | "l1Ratio">,
  y: Float64Array,
): FitOptions & { y: Target } {
  if (family === "several") return { y: denseMatrix({ rows: n, columns: classes, values: y }), penalty: jointLasso() };
  return {
    y: family === "cox" ? { time: y.subarray(0, n), event: y.subarray(n) } : y,
    family: family === "negative-binomial" ? negativeBinomial({ theta: THETA }) : family,
    penalty: elasticNet({ l1Ratio }),
  };
}
