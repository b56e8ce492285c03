export { type AdaptiveOptions, adaptiveFactors, pilotFactors } from "./adaptive.js";
export { type CustomFamily, customFamily } from "./families/custom.js";
export type { Family, FamilyInput, FamilyName, FamilySpec } from "./families/family.js";
export * from "./families/list.js";
export { resolveFamily } from "./families/resolve.js";
export { fit, fitPath } from "./fit.js";
export * from "./gradient/index.js";
export {
  FIT_OPTIONS,
  type FitOptions,
  type Label,
  type PathOptions,
  type Progress,
  type SingleOptions,
  type SurvivalTarget,
  type Target,
} from "./options.js";
// For packages that check their input once and then solve many times.
export type { PathRequest, RowsOrMoments } from "./path/request.js";
export { solvePaths } from "./path/run.js";
export { StandardForm, tikhonovForm } from "./path/standard-form.js";
export {
  type PredictOptions,
  type Predictor,
  predictClass,
  predictLink,
  predictLinks,
  predictResponse,
} from "./predict.js";
export { checkProblem, type Problem } from "./problem/problem.js";
export { checkResponse, type Response, type Rows, selectResponse } from "./problem/rows.js";
export { columnFactor } from "./problem/scaling.js";
export { checkBlend, checkLambdas, checkSettings, type Settings } from "./problem/settings.js";
export {
  type AnyFit,
  type Evidence,
  type Fit,
  type FitFor,
  type MultinomialFit,
  type Path,
  type PathData,
  type Solution,
  toFit,
  toPath,
} from "./results.js";
export { suitsMoments, targetLessOffset } from "./smooth/from-rows.js";
export { bestSubset, bestSubsets, type SubsetFit, type SubsetOptions } from "./subset/best-subset.js";
