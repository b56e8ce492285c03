import { chooseCandidate, compareCandidates } from "@shrinkfit/validation/internal";
import type { Recipe } from "../fitting/recipe.js";
import { needsAssessment } from "../options/conflicts.js";
import { gridOf, listSettings } from "../options/settings.js";
import type { ModelOptions } from "../types/options.js";
import { pause } from "../watch.js";
import { type Assessment, measureOf, type Report } from "./assessment.js";
import type { Choice, Study, Trial } from "./trial.js";

function describe({ degree, penalty, l1Ratio }: Recipe["setting"]): string {
  return `degree ${degree}, ${penalty}${l1Ratio === undefined ? "" : ` ${l1Ratio}`}`;
}

/**
 * Chooses all that the options leave open, from the study's rows alone. A trial holds its matrices, so only the best so
 * far is kept; a simpler one that the rule prefers is made again.
 */
export async function choose<Kind extends Trial>(study: Study<Kind>, options: ModelOptions): Promise<Choice<Kind>> {
  const recipes = study.recipes(listSettings(options), options);
  if (!needsAssessment(options)) return { trial: await study.trial(recipes[0]) };
  const { rule, budget, criterion = "cv" } = options;
  const higherIsBetter = ["cv", "loo"].includes(criterion) && measureOf(recipes[0]).higherIsBetter;
  const work = criterion === "cv" ? "cross-validating" : "fitting the path";
  let stage = work;
  const assess = async (recipe: Recipe, report: Report): Promise<{ trial: Kind; assessment: Assessment }> => {
    if (recipes.length > 1) stage = `${work} ${describe(recipe.setting)}`;
    const trial = await study.trial(recipe);
    await pause(options);
    const lambdas = budget === undefined ? gridOf(options) : [(await trial.fit({})).fit.lambda];
    return { trial, assessment: await trial.assess(lambdas, report) };
  };
  let best: Awaited<ReturnType<typeof assess>> | undefined;
  const { curves, candidate, index } = await compareCandidates<Recipe, Assessment["curve"]>(
    recipes,
    async (recipe, report, earlier) => {
      const next = await assess(recipe, report);
      const { curve } = next.assessment;
      if (chooseCandidate([...earlier, curve], { higherIsBetter }).candidate === earlier.length) best = next;
      return curve;
    },
    { rule, higherIsBetter, onProgress: (progress) => options.onProgress?.({ stage, ...progress }) },
  );
  const { trial, assessment } =
    best?.assessment.curve === curves[candidate] ? best : await assess(recipes[candidate], () => {});
  const candidates = curves.map(({ parameter, grid, mean, standardError, nonZeros, indexMin }, at) => ({
    ...recipes[at].setting,
    lambda: parameter === "lambda" ? grid[indexMin] : 0,
    mean: mean[indexMin],
    standardError: standardError[indexMin],
    nonZeros: nonZeros[indexMin],
    chosen: at === candidate,
  }));
  return { trial, tuned: { assessment, index }, candidates: candidates.length > 1 ? candidates : undefined };
}

/** The same choice at another λ or size. Its scores are those of the point of its grid that is nearest in ratio. */
export function movedTo<Kind extends Trial>(choice: Choice<Kind>, given: number): Choice<Kind> {
  if (!choice.tuned) return { ...choice, given };
  const { assessment } = choice.tuned;
  const level = (value: number): number => Math.log(value || Number.MIN_VALUE);
  const away = assessment.curve.grid.map((value) => Math.abs(level(value) - level(given)));
  return {
    ...choice,
    trial: choice.trial.at?.(given) ?? choice.trial,
    given,
    tuned: { assessment, index: away.indexOf(Math.min(...away)) },
  };
}
