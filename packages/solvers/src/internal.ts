// For packages that check their input once and then solve many times.
export { pilotFactors } from "./adaptive.js";
export { outputCurvature } from "./families/family.js";
export type { FamilyDescription, FamilyKind, FamilyTraits, LinkName, TargetKind } from "./families/kind.js";
export {
  describeFamily,
  FAMILY_KINDS,
  familyFromOptions,
  familyKind,
  hasClasses,
  optionsOfFamily,
  resolveFamily,
  unknownParameters,
} from "./families/resolve.js";
export { NO_START, RiskSets, SURVIVAL_COLUMNS, survivalColumns } from "./families/risk-sets.js";
export { SINGLE_OPTIONS, singleRequest } from "./fit.js";
export { PenaltyTerm, tikhonovScales } from "./gradient/penalty-term.js";
export { StandardizedProblem } from "./gradient/standardized.js";
export { FIT_OPTIONS } from "./options.js";
export { GRID_STEPS } from "./path/grid.js";
export type { PathRequest, RowsOrMoments } from "./path/request.js";
export { solvePaths } from "./path/run.js";
export { StandardForm, tikhonovForm } from "./path/standard-form.js";
export { predictLinks } from "./predict.js";
export { checkProblem, type Problem } from "./problem/problem.js";
export {
  checkResponse,
  foldTarget,
  pickRows,
  type Response,
  type Rows,
  rowCount,
  selectResponse,
} from "./problem/rows.js";
export { columnFactor } from "./problem/scaling.js";
export { checkBlend, checkLambdas, checkSettings, type Settings } from "./problem/settings.js";
export { asTarget, codeTarget, holdsShares, targetRows } from "./problem/targets.js";
export { type PathData, type Solution, toFit, toPath } from "./results.js";
export { suitsMoments, targetLessOffset } from "./smooth/from-rows.js";
export { type Combination, type FeatureMap, mapMoments } from "./stream/feature-map.js";
export { checkStreamedNames } from "./stream/fit.js";
export type { TrainingSet } from "./stream/frame.js";
export {
  addToParts,
  checkWidth,
  emptyParts,
  listParts,
  MAX_FEATURES,
  mergeParts,
  type PartedRows,
  type PartSums,
} from "./stream/parts.js";
export { addToProbes, emptyProbeSums, mergeProbeSums, type ProbeRequest, type ProbeSums } from "./stream/probes.js";
export { checkStreamable, NewtonRounds, type Summarized } from "./stream/rounds.js";
export { ChunkReader, codingOf, countLabels } from "./stream/source.js";
export { type Division, summarizeChunks } from "./stream/summarize.js";
