import { STREAMED_MEASURES } from "@shrinkfit/validation/stream";
import { splitOf } from "../options/conflicts.js";
import { penaltiesOf } from "../options/settings.js";
import type { FamilyName, ModelOptions, PenaltyName } from "../types/options.js";

const NEED_ROWS: PenaltyName[] = ["adaptive-lasso", "best-subset"];
const GAUSSIAN_ONLY: PenaltyName[] = ["mcp", "scad", "l0", "relaxed-lasso"];

/** The first option that is set and needs the rows in memory, as a message names it. */
function needsRows(options: ModelOptions): string | undefined {
  const { criterion = "cv", method = "newton", measure = "deviance", repeats = 1 } = options;
  const split = splitOf(options, "gaussian");
  const penalty = penaltiesOf(options).find((name) => NEED_ROWS.includes(name));
  const set = (["filter", "nested", "groupColumn", "timeColumn", "testShare"] as const).find((name) => options[name]);
  return [
    set,
    penalty && `penalty: ${penalty}`,
    criterion !== "cv" && `criterion: ${criterion}`,
    method !== "newton" && `method: ${method}`,
    !STREAMED_MEASURES.includes(measure) && `measure: ${measure}`,
    split !== "k-fold" && split !== "stratified" && `split: ${split}`,
    repeats > 1 && "repeats",
  ].find((name) => typeof name === "string");
}

/** Refuses the options that cannot be streamed. Until the family is known, it refuses those that never can. */
export function checkStreamable(options: ModelOptions, family: FamilyName | undefined): void {
  const option = needsRows(options);
  if (option) throw new Error(`\`${option}\` needs all the rows in memory, so it cannot be streamed`);
  if (family === undefined || family === "gaussian") return;
  const penalty = penaltiesOf(options).find((name) => GAUSSIAN_ONLY.includes(name));
  const gaussianOnly = (penalty && `penalty: ${penalty}`) ?? (options.budget !== undefined && "budget");
  if (gaussianOnly)
    throw new Error(`\`${gaussianOnly}\` can be streamed only with the gaussian family, not with ${family}`);
  if (family === "huber" && options.huberDelta === undefined) {
    throw new Error("a streamed huber fit needs `huberDelta`, since the default comes from medians of all the rows");
  }
}
