import { chooseCandidate } from "@shrinkfit/validation";
import type { Recipe } from "../fitting/recipe.js";
import type { Candidate } from "../types/result.js";
import type { Assessment, Report } from "./assessment.js";

export interface Found<Assessed extends Assessment> {
  assessed: Assessed;
  /** The chosen point of its curve. */
  index: number;
  /** Absent when there was one setting. */
  candidates?: Candidate[];
}

function describe({ degree, penalty, l1Ratio }: Recipe["setting"]): string {
  return `degree ${degree}, ${penalty}${l1Ratio === undefined ? "" : ` ${l1Ratio}`}`;
}

/**
 * Assesses each recipe, the simplest first, and picks a point by the rule. An assessment holds its matrices, so only
 * the best so far is kept; a simpler one that the rule prefers is made again.
 */
export async function search<Assessed extends Assessment>(
  recipes: readonly Recipe[],
  assess: (recipe: Recipe, report: Report) => Promise<Assessed>,
): Promise<Found<Assessed>> {
  const { onProgress, rule = "min", criterion = "cv" } = recipes[0].options;
  const run = (at: number): Promise<Assessed> => {
    const work = criterion === "cv" ? "cross-validating" : "fitting the path";
    const stage = recipes.length > 1 ? `${work} ${describe(recipes[at].setting)}` : work;
    return assess(recipes[at], ({ done, total }) =>
      onProgress?.({ stage, done: at * total + done, total: recipes.length * total }),
    );
  };
  let best = await run(0);
  const { higherIsBetter } = best.curve;
  const curves = [best.curve];
  for (let at = 1; at < recipes.length; at++) {
    const next = await run(at);
    curves.push(next.curve);
    if (chooseCandidate(curves, { higherIsBetter }).candidate === at) best = next;
  }
  if (curves.length === 1) return { assessed: best, index: rule === "min" ? best.curve.indexMin : best.curve.index1se };
  const { candidate, index } = chooseCandidate(curves, { rule, higherIsBetter });
  const candidates = curves.map(({ parameter, grid, mean, standardError, nonZeros, indexMin }, at) => ({
    ...recipes[at].setting,
    lambda: parameter === "lambda" ? grid[indexMin] : 0,
    mean: mean[indexMin],
    standardError: standardError[indexMin],
    nonZeros: nonZeros[indexMin],
    chosen: at === candidate,
  }));
  return { assessed: curves[candidate] === best.curve ? best : await run(candidate), index, candidates };
}
