export { crossValidate, crossValidatePrepared } from "./cross-validate.js";
export { chooseLambdas, estimate } from "./folds/choose.js";
export { resolveSplitter } from "./folds/plan.js";
export type { CrossValidation, CrossValidationOptions, Curve, Estimate, Prepare, Prepared } from "./folds/types.js";
export * from "./measures/index.js";
export { type Random, seededRandom } from "./random.js";
export { entryLambdas } from "./selection/entry.js";
export * from "./splitters/index.js";
