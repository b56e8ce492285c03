export { allocate } from "./allocate.js";
export {
  type FilterOptions,
  type FilterState,
  filter,
  filterScores,
  passing,
  rankScores,
  type ScoreOptions,
} from "./filter/transform.js";
export {
  countMissing,
  fillMissing,
  type ImputerOptions,
  type ImputerState,
  imputer,
  missingIndicator,
} from "./impute.js";
export { meanOfPresent, totalWeight } from "./moments.js";
export {
  chooseLevels,
  indicatorVectors,
  type Levels,
  levelNames,
  levelSlots,
  type OneHotOptions,
  type OneHotState,
  oneHot,
} from "./one-hot.js";
export { type PipelineState, pipeline, transformFromJSON } from "./pipeline.js";
export type { Axis, Basis } from "./polynomial/axis.js";
export { type Expansion, termName, termVectors, toPowers } from "./polynomial/expansion.js";
export { countTerms, listTerms, MAX_DEGREE, MAX_TERMS, type PolynomialTerm, termDegree } from "./polynomial/terms.js";
export {
  checkCells,
  type LegendreOptions,
  legendre,
  MAX_CELLS,
  type PolynomialOptions,
  type PolynomialState,
  polynomial,
} from "./polynomial/transform.js";
export { type ScalerOptions, type ScalerState, scaler } from "./scale.js";
export type { FittedTransform, State, Training, Transform } from "./transform.js";
export { addScaled, assemble, denseValues, extent, type Vector, vectorOf } from "./vector.js";
