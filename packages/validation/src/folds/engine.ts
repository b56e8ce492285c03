import { type AnyFit, type PathData, toPath } from "@shrinkfit/solvers";
import type { Measure } from "../measures/index.js";
import { chooseLambdas, estimate } from "./choose.js";
import type { Curve, Estimate, FoldResult, FoldSource } from "./types.js";

// The grid goes on while its last few steps still improve the score by this share, down to a floor below its top.
const NOTICEABLE = 1e-3;
const LAST_STEPS = 5;
const FLOOR = 1e-10;

export interface EngineOptions {
  lambdas: readonly number[] | undefined;
  /** Only for the relaxed lasso. */
  blends?: readonly number[];
  measure: Pick<Measure, "name" | "higherIsBetter">;
  /** How often a held-out row is held out, on average. Default 1. */
  repeats?: number;
}

export interface Validated<Kind extends AnyFit> {
  curve: Curve<Kind>;
  /** Each fold's path, at the chosen blend. */
  foldPaths: PathData[];
}

/** The estimate for each column of the folds' scores. */
function estimateAll(
  source: FoldSource,
  folds: readonly FoldResult[],
  { measure, repeats = 1 }: EngineOptions,
): Estimate[] {
  const scores = folds.flatMap((fold) => fold.scores);
  let estimates = Array.from(scores[0].values, (_, column) => estimate(scores, column, repeats));
  const pooled = Number.isNaN(estimates[0].mean) ? source.pool?.(folds) : undefined;
  if (pooled)
    estimates = estimates.map((_, column) => ({
      ...estimate(pooled.groups, column),
      mean: pooled.whole.values[column],
    }));
  if (Number.isNaN(estimates[0].mean))
    throw new RangeError(`the held-out rows do not define ${measure.name}; choose another measure or other folds`);
  return estimates;
}

/** The standard error of each column's difference from the last, which is an intercept alone. */
function gainErrors(folds: readonly FoldResult[], { repeats }: EngineOptions): number[] {
  const gains = folds
    .flatMap((fold) => fold.scores)
    .map(({ weight, values }) => ({ weight, values: values.map((value) => value - values[values.length - 1]) }));
  return Array.from(gains[0].values, (_, column) => estimate(gains, column, repeats).standardError);
}

function append(paths: PathData[], more: PathData[]): PathData[] {
  return more.map((path, blend) => ({ ...path, solutions: [...(paths[blend]?.solutions ?? []), ...path.solutions] }));
}

/** The grid's continuation, at the same spacing. */
function extension(lambdas: readonly number[]): number[] {
  const ratio = lambdas[1] / lambdas[0];
  const last = lambdas[lambdas.length - 1];
  const next = Array.from({ length: lambdas.length - 75 }, (_, step) => last * ratio ** (step + 1));
  return next.filter((lambda) => lambda >= FLOOR * lambdas[0]);
}

/** Scores every λ in every fold, extends an automatic grid, and chooses. All cross-validation goes through here. */
export async function validate<Kind extends AnyFit>(
  source: FoldSource,
  options: EngineOptions,
): Promise<Validated<Kind>> {
  const { measure, blends } = options;
  const sign = measure.higherIsBetter ? -1 : 1;
  const estimates: (Estimate & { gainError: number })[][] = (blends ?? [1]).map(() => []);
  let paths: PathData[] = [];
  let foldPaths: PathData[][] = [];
  for (let batch = options.lambdas; ; ) {
    const fitted = await source.fitAll(batch);
    const added = fitted[0].solutions.map((solution) => solution.lambda);
    const folds = await source.fitFolds(added);
    const paired = gainErrors(folds, options);
    const all = estimateAll(source, folds, options).map((one, at) => ({ ...one, gainError: paired[at] }));
    for (const [blend, list] of estimates.entries())
      list.push(...all.slice(blend * added.length, (blend + 1) * added.length));
    paths = append(paths, fitted);
    foldPaths = folds.map((fold, k) => append(foldPaths[k] ?? [], fold.paths));

    const lambdas = paths[0].solutions.map((solution) => solution.lambda);
    const curves = estimates.map((list, blend) => {
      const curve = { lambdas, mean: list.map((one) => one.mean), standardError: list.map((one) => one.standardError) };
      const chosen = chooseLambdas(curve, measure.higherIsBetter);
      return { blend, best: sign * curve.mean[chosen.indexMin], curve: { ...curve, ...chosen } };
    });
    const { blend, best, curve } = curves.reduce((a, b) => (b.best < a.best ? b : a));
    const lambdaMin = lambdas[curve.indexMin];
    const lowest = lambdas.every((lambda) => lambda >= lambdaMin);
    const stillFalling = lowest && sign * curve.mean[curve.indexMin - LAST_STEPS] - best > NOTICEABLE * Math.abs(best);
    batch = !options.lambdas && stillFalling ? extension(lambdas) : [];
    if (batch.length > 0) continue;

    const highest = lambdas.every((lambda) => lambda <= lambdaMin);
    const chosenPaths = foldPaths.map((ofFold) => ofFold[blend]);
    const result = {
      ...curve,
      lambdaMin,
      lambda1se: lambdas[curve.index1se],
      measure: measure.name,
      atEdge: options.lambdas ? lowest !== highest && lambdaMin > 0 : stillFalling,
      converged: [paths[blend], ...chosenPaths].every((path) => path.solutions.every((solution) => solution.converged)),
      relax: blends?.[blend],
      baseline: { mean: all[all.length - 1].mean, standardError: all[all.length - 1].standardError },
      gainError: estimates[blend][curve.indexMin].gainError || curve.standardError[curve.indexMin],
      path: toPath<Kind>(paths[blend]),
    };
    return { curve: result, foldPaths: chosenPaths };
  }
}
