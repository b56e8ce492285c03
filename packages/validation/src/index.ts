export { crossValidate, crossValidatePrepared } from "./cross-validate.js";
export type { CrossValidation, CrossValidationOptions, Curve, Estimate, Prepare, Prepared } from "./folds/types.js";
export { columnImportance, type Importance, type ImportanceOptions } from "./importance/importance.js";
export {
  type CoefficientInterval,
  confidenceIntervals,
  type IntervalOptions,
  type Intervals,
} from "./inference/intervals.js";
export { areaUnderCurve, averagePrecision } from "./measures/auc.js";
export { type ClassMeasures, type ClassOptions, classMeasures, confusionMatrix } from "./measures/classes.js";
export { concordance } from "./measures/concordance.js";
export { type CutoffRule, chooseCutoff } from "./measures/cutoff.js";
export { meanAbsoluteError, meanSquaredError, misclassification, rSquared } from "./measures/errors.js";
export type { HeldOut, Measure } from "./measures/measure.js";
export type { MeasureName } from "./measures/named.js";
export { type Random, seededRandom } from "./random.js";
export type { Rule } from "./search/choose-candidate.js";
export { type Nested, type NestedOptions, nestedCrossValidate } from "./search/nested.js";
export { type Assessed, crossValidateProcedure, type Procedure, type ProcedureOptions } from "./search/procedure.js";
export { type Candidate, type Search, type SearchOptions, search } from "./search/search.js";
export type { SizeCurve } from "./selection/sizes.js";
export { type Stability, type StabilityOptions, stabilitySelection } from "./selection/stability.js";
export {
  backwardSelection,
  type ForwardOptions,
  forwardSelection,
  type Stepwise,
  type StepwiseOptions,
} from "./selection/stepwise.js";
export { crossValidateSubsets, type SubsetValidation, type SubsetValidationOptions } from "./selection/subsets.js";
export * from "./splitters/index.js";
export { type Stopped, type StoppingOptions, stopEarly } from "./stop-early.js";
