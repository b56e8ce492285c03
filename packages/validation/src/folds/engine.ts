import { failure, text } from "@shrinkfit/core";
import type { AnyFit } from "@shrinkfit/solvers";
import { type PathData, toPath } from "@shrinkfit/solvers/internal";
import type { Measure } from "../measures/index.js";
import { chooseLambdas, estimate } from "./choose.js";
import { isStillFalling, nextStretch, type Pause, type Stretch } from "./stretches.js";
import type { Curve, Estimate, FoldResult, FoldSource, Scores } from "./types.js";

export interface EngineOptions {
  lambdas: readonly number[] | undefined;
  /** Only for the relaxed lasso. */
  blends?: readonly number[];
  measure: Pick<Measure, "name" | "higherIsBetter">;
  /** How often a held-out row is held out, on average. Default 1. */
  repeats?: number;
  /** Where an automatic grid first pauses, to see whether the rest is worth solving. By default it does not. */
  pause?: Pause;
}

export interface Validated<Kind extends AnyFit> {
  curve: Curve<Kind>;
  /** Each fold's path, at the chosen blend. */
  foldPaths: PathData[];
}

/** The error of one fit, with the scores that it comes from. */
interface Point extends Estimate {
  scores: readonly Scores[];
  column: number;
}

/** A point for each column of the folds' scores. */
function pointsOf(source: FoldSource, folds: readonly FoldResult[], { measure, repeats }: EngineOptions): Point[] {
  const scores = folds.flatMap((fold) => fold.scores);
  const pooled = Number.isNaN(estimate(scores, 0).mean) ? source.pool?.(folds) : undefined;
  const points = Array.from(scores[0].values, (_, column): Point => {
    if (!pooled) return { ...estimate(scores, column, repeats), scores, column };
    return { ...estimate(pooled.groups, column), mean: pooled.whole.values[column], scores: pooled.groups, column };
  });
  if (!Number.isNaN(points[0].mean)) return points;
  const advice = text`choose another ${{ option: "measure" }} or other folds`;
  throw failure("undefined-measure", text`the held-out rows do not define ${measure.name}; ${advice}`, RangeError);
}

/** The standard error of the difference of two points. The folds are paired, so what they share cancels. */
function pairedError(a: Point, b: Point, repeats: number | undefined): number {
  const differences = a.scores.map(({ weight, values }, k) => ({
    weight,
    values: Float64Array.of(values[a.column] - b.scores[k].values[b.column]),
  }));
  return estimate(differences, 0, repeats).standardError;
}

function append(paths: PathData[], more: PathData[]): PathData[] {
  return more.map((path, blend) => ({ ...path, solutions: [...(paths[blend]?.solutions ?? []), ...path.solutions] }));
}

/** Scores λ in every fold, going down an automatic grid as far as it pays, and chooses. All cross-validation goes through here. */
export async function validate<Kind extends AnyFit>(
  source: FoldSource,
  options: EngineOptions,
): Promise<Validated<Kind>> {
  const { measure, blends, repeats, pause = {} } = options;
  const sign = measure.higherIsBetter ? -1 : 1;
  const points: Point[][] = (blends ?? [1]).map(() => []);
  let paths: PathData[] = [];
  let foldPaths: PathData[][] = [];
  let stretch: Stretch | undefined = options.lambdas ? { lambdas: options.lambdas } : pause;
  for (;;) {
    const fitted = await source.fitAll(stretch);
    const added = fitted[0].solutions.map((solution) => solution.lambda);
    const folds = await source.fitFolds(added);
    const all = pointsOf(source, folds, options);
    for (const [blend, list] of points.entries())
      list.push(...all.slice(blend * added.length, (blend + 1) * added.length));
    paths = append(paths, fitted);
    foldPaths = folds.map((fold, k) => append(foldPaths[k] ?? [], fold.paths));

    const lambdas = paths[0].solutions.map((solution) => solution.lambda);
    const curves = points.map((list, blend) => {
      const curve = { lambdas, mean: list.map((one) => one.mean), standardError: list.map((one) => one.standardError) };
      return { blend, curve: { ...curve, ...chooseLambdas(curve, measure.higherIsBetter) } };
    });
    const least = ({ curve }: (typeof curves)[number]): number => sign * curve.mean[curve.indexMin];
    const { blend, curve } = curves.reduce((a, b) => (least(b) < least(a) ? b : a));
    const { indexMin } = curve;
    const [best, last] = [points[blend][indexMin], points[blend][lambdas.length - 1]];
    const errors = curve.mean.map((mean) => sign * mean);
    const sofar = { lambdas, errors, indexMin, riseError: pairedError(last, best, repeats) };
    stretch = options.lambdas ? undefined : nextStretch(sofar, stretch);
    if (stretch) continue;

    const lambdaMin = lambdas[indexMin];
    const isLowest = lambdas.every((lambda) => lambda >= lambdaMin);
    const isHighest = lambdas.every((lambda) => lambda <= lambdaMin);
    const chosenPaths = foldPaths.map((ofFold) => ofFold[blend]);
    const baseline = all[all.length - 1];
    const result = {
      ...curve,
      lambdaMin,
      lambda1se: lambdas[curve.index1se],
      measure: measure.name,
      atEdge: options.lambdas ? isLowest !== isHighest && lambdaMin > 0 : isStillFalling(sofar),
      converged: [paths[blend], ...chosenPaths].every((path) => path.solutions.every((solution) => solution.converged)),
      relax: blends?.[blend],
      baseline: { mean: baseline.mean, standardError: baseline.standardError },
      gainError: pairedError(best, baseline, repeats) || best.standardError,
      path: toPath<Kind>(paths[blend]),
    };
    return { curve: result, foldPaths: chosenPaths };
  }
}
