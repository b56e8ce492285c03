export { TooLargeError } from "@shrinkfit/linalg/spectral";
export { type Conditioning, type ConditioningOptions, conditioning } from "./conditioning.js";
export { type Criterion, type CriterionOptions, chooseByCriterion, criterionValue, type FitSize } from "./criteria.js";
export { effectiveDegreesOfFreedom, type PathSummary, pathSummary } from "./degrees-of-freedom.js";
export { type ExplainOptions, type Explanation, explainFeatures } from "./explain.js";
export { type Influence, type InfluenceOptions, influentialRows } from "./influence.js";
export { type LeaveOneOutOptions, ridgeLeaveOneOut } from "./leave-one-out.js";
export type { Effective } from "./without-folds.js";
