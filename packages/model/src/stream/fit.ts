import { checkOptions } from "@shrinkfit/core";
import type { ChunkOptions, Input } from "@shrinkfit/tables";
import type { Recipe } from "../fitting/recipe.js";
import { needsAssessment } from "../options/conflicts.js";
import { MODEL_OPTIONS } from "../options/index.js";
import { listSettings } from "../options/settings.js";
import { search } from "../tuning/search.js";
import type { ModelOptions } from "../types/options.js";
import type { FitResult } from "../types/result.js";
import { describeStreamed } from "./describe.js";
import { StreamedJob, streamedRecipe, summarizeTerms } from "./job.js";
import { checkStreamable } from "./limits.js";
import type { TableSummary } from "./passes.js";
import { studyShards } from "./study.js";
import { inTurn, Passes, type Runner } from "./tasks.js";

/**
 * `fitModel` for the rows of some files, one after another, in memory that does not grow with them. A `Runner` in
 * place of the files has them read elsewhere: on other threads, or on other machines.
 */
export async function fitModelStream(
  inputs: readonly Input[] | Runner,
  options: ModelOptions,
  reading: Omit<ChunkOptions, "onProgress" | "only" | "piece"> = {},
): Promise<FitResult> {
  checkOptions("fitModelStream", options, MODEL_OPTIONS);
  if (options.target === undefined) throw new TypeError("`target` must name the column to predict");
  if (typeof inputs !== "function" && !Array.isArray(inputs)) throw new TypeError("expected an array of inputs");
  checkStreamable(options, options.family);
  const cells = { categorical: options.categorical, ...reading };
  const passes = new Passes(typeof inputs === "function" ? inputs : inTurn(inputs), cells, options);
  const study = await studyShards(passes, options, cells);
  checkStreamable(options, study.plan.target.family);
  const recipes = listSettings(options).map((setting) => streamedRecipe(study, setting, options));

  let latest: { degree: number; summary: TableSummary } | undefined;
  const jobOf = async (recipe: Recipe): Promise<StreamedJob> => {
    const { degree } = recipe.setting;
    if (latest?.degree !== degree) latest = { degree, summary: await summarizeTerms(passes, study, recipe) };
    return new StreamedJob(passes, study, recipe, latest.summary);
  };
  if (!needsAssessment(options)) return describeStreamed(await jobOf(recipes[0]));
  const { assessed, index, candidates } = await search(recipes, async (recipe) => {
    const job = await jobOf(recipe);
    return { ...(await job.assess()), job };
  });
  return { ...(await describeStreamed(assessed.job, { assessment: assessed, index })), search: candidates };
}
