import { columnMoments, multiplyTransposed } from "@shrinkfit/linalg";
import { fitPath } from "@shrinkfit/solvers";
import { problemOf } from "./target.js";
import type { Case, Data, Job } from "./types.js";

const STEPS = 100;
/** The families whose gradient without features is that of least squares. The others take Shrinkfit's own grid. */
const CANONICAL = ["gaussian", "binomial", "poisson", "multinomial"];

/** Evenly spaced in log, from the smallest λ that zeroes every coefficient. */
function lambdaGrid({ x, y }: Data, classes: number, l1Ratio: number, isReal: boolean): number[] {
  const { sds } = columnMoments(x);
  const targets = classes > 1 ? Array.from({ length: classes }, (_, k) => y.map((label) => Number(label === k))) : [y];
  let steepest = 0;
  for (const target of targets) {
    const mean = target.reduce((a, b) => a + b) / x.rows;
    for (const [j, sum] of multiplyTransposed(
      x,
      target.map((value) => value - mean),
    ).entries())
      if (sds[j] > 0) steepest = Math.max(steepest, Math.abs(sum) / x.rows / sds[j]);
  }
  const top = steepest / Math.max(l1Ratio, 1e-3);
  const byShape = x.rows < x.columns ? 0.01 : isReal ? 1e-3 : 1e-4;
  const floor = l1Ratio === 0 ? 1e-6 : x.kind === "sparse" && !isReal ? 0.03 : byShape;
  return Array.from({ length: STEPS }, (_, step) => top * floor ** (step / (STEPS - 1)));
}

export function makeJob({ data: spec, task: _, ...own }: Case, data: Data): Job {
  const { rows: n, columns: p } = data.x;
  const { family = "gaussian", classes = 1 } = spec;
  const { l1Ratio = 1, folds = 0 } = own;
  const { y, ...options } = problemOf({ family, n, classes, l1Ratio }, data.y);
  const grid = CANONICAL.includes(family)
    ? lambdaGrid(data, classes, l1Ratio, !("design" in spec))
    : fitPath(data.x, y, options).lambdas.map((lambda) => Number(lambda.toPrecision(6)));
  const lambdas = grid.slice(own.single ? -1 : 0);
  return {
    ...own,
    n,
    p,
    sparse: data.x.kind === "sparse",
    stored: data.x.values.length,
    family,
    classes,
    l1Ratio,
    folds,
    lambdas,
  };
}

export function weightsOf({ weighted, n }: Pick<Job, "weighted" | "n">): Float64Array | undefined {
  return weighted ? Float64Array.from({ length: n }, (_, i) => 1 + (i % 5)) : undefined;
}
