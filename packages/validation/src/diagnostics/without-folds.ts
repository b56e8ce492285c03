import type { AnyFit } from "@shrinkfit/solvers";
import type { PathData } from "@shrinkfit/solvers/internal";
import { type EngineOptions, validate } from "../folds/engine.js";
import type { Curve, Estimate } from "../folds/types.js";

/** What a choice without folds adds to its curve. */
export interface Effective {
  /** For each λ, with the intercept. */
  degreesOfFreedom: number[];
  /** Whether the figures are estimates of what they stand for. */
  approximate: boolean;
}

export interface Formula {
  fitAll(lambdas: readonly number[] | undefined): PathData;
  /** The error of each fit of a stretch of the path, and last that of an intercept alone. */
  judge(path: PathData): Estimate[];
}

/** Hands errors that come from a formula to the fold engine, which extends the grid and chooses as it does for folds. */
export async function curveOf<Kind extends AnyFit>(formula: Formula, options: EngineOptions): Promise<Curve<Kind>> {
  let path: PathData;
  const { curve } = await validate<Kind>(
    {
      fitAll({ lambdas }) {
        path = formula.fitAll(lambdas);
        return [path];
      },
      async fitFolds() {
        const estimates = formula.judge(path);
        // Two equal folds at m − s and m + s have mean m and standard error s.
        const signs = estimates.some(({ standardError }) => standardError > 0) ? [-1, 1] : [0];
        const scores = signs.map((sign) => ({
          weight: 1,
          values: Float64Array.from(estimates, ({ mean, standardError }) => mean + sign * standardError),
        }));
        return [{ paths: [path], baseline: path, scores }];
      },
    },
    options,
  );
  return curve;
}
