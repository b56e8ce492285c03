import { selectRows } from "@shrinkfit/linalg";
import { pick } from "@shrinkfit/linalg/internal";
import {
  type AnyFit,
  type FitOptions,
  fista,
  gradientDescent,
  type Iterate,
  ista,
  subgradientDescent,
} from "@shrinkfit/solvers";
import { holdOut, stopEarly } from "@shrinkfit/validation";
import type { MethodName } from "../types/options.js";
import type { FitResult } from "../types/result.js";
import type { Job } from "./prepare.js";
import { DEFAULT_SEED } from "./splits.js";

const METHODS = { "gradient-descent": gradientDescent, subgradient: subgradientDescent, ista, fista };

/** Fits by a gradient method. With `earlyStopping`, some rows only watch, and the step that suits them best is kept. */
export function descend(
  { recipe, data, prepared }: Job,
  method: Exclude<MethodName, "newton">,
  given: FitOptions & { lambda: number },
): { fit: AnyFit; descent: FitResult["descent"] } {
  const { iterations, earlyStopping: share, seed = DEFAULT_SEED, measure } = recipe.options;
  const all = { x: prepared.x, y: data.y, weights: data.weights, offset: data.offset };
  const objectives: number[] = [];
  function* steps({ x, y, weights, offset }: typeof all): Generator<Iterate<AnyFit>> {
    for (const iterate of METHODS[method](x, y, { ...given, weights, offset, iterations })) {
      objectives.push(iterate.objective);
      yield iterate;
    }
  }
  if (share === undefined) {
    let last: AnyFit | undefined;
    for (last of steps(all));
    return { fit: last as AnyFit, descent: { method, objectives, stoppedEarly: false } };
  }
  const [split] = holdOut({ share, seed, stratified: Boolean(recipe.plan.target.labels) })(all.x.rows, all.y);
  const [train, held] = [split.train, split.test].map((rows) => ({
    x: selectRows(all.x, rows),
    y: pick(all.y, rows),
    weights: all.weights && pick(all.weights, rows),
    offset: all.offset && pick(all.offset, rows),
  }));
  const { best, stoppedEarly } = stopEarly(steps(train), { ...held, measure });
  return { fit: best, descent: { method, objectives: objectives.slice(0, best.iteration + 1), stoppedEarly } };
}
