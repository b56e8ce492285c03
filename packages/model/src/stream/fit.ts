import { checkOptions, failure } from "@shrinkfit/core";
import type { ChunkOptions, Input } from "@shrinkfit/tables";
import { drive } from "../driver.js";
import { MODEL_OPTIONS } from "../options/index.js";
import type { ModelOptions } from "../types/options.js";
import type { FitResult } from "../types/result.js";
import { watching } from "../watch.js";
import { checkStreamable } from "./limits.js";
import { surveyShards } from "./study.js";
import { inTurn, Passes, type Runner } from "./tasks.js";
import { streamedStudy } from "./trial.js";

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
  if (typeof inputs !== "function" && !Array.isArray(inputs))
    throw failure("bad-input", "expected an array of inputs", TypeError);
  checkStreamable(options, options.family);
  const cells = { categorical: options.categorical, numeric: options.numeric, ...reading };
  return watching(options, async (watched) => {
    const passes = new Passes(typeof inputs === "function" ? inputs : inTurn(inputs), cells, watched);
    const surveyed = await surveyShards(passes, watched, cells);
    checkStreamable(options, surveyed.plan.target.family);
    if (options.auto)
      return (await (await import("../auto/stream.js")).driveOnSample(passes, surveyed, watched)).result;
    return (await drive(streamedStudy(passes, surveyed), watched)).result;
  });
}
