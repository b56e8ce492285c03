export { parseModel, readOptions, serializeModel } from "./file/json.js";
export { predictionColumns } from "./predict/columns.js";
export { type EvaluateOptions, evaluate } from "./predict/evaluate.js";
export { predict, predictor } from "./predict/predictor.js";
export { type Summary, summarize } from "./result/summarize.js";
export { diagnose, fitModel, tuneModel } from "./tune.js";
export type { Model } from "./types/model.js";
export * from "./types/options.js";
export type * from "./types/result.js";
