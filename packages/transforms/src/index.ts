export { type CalendarOptions, calendar } from "./calendar.js";
export type { ColumnsState, Texts } from "./columns/transform.js";
export { type CurveOptions, curves, type PairOptions, pairs } from "./curves.js";
export {
  type FilterOptions,
  type FilterState,
  filter,
  filterScores,
  rankScores,
  type ScoreOptions,
} from "./filter/transform.js";
export { type ImputerOptions, type ImputerState, imputer } from "./impute.js";
export { type OneHotOptions, type OneHotState, oneHot } from "./one-hot.js";
export { type PipelineState, pipeline, type Revivers, transformFromJSON } from "./pipeline.js";
export { toPowers } from "./polynomial/expansion.js";
export {
  type LegendreOptions,
  legendre,
  type PolynomialOptions,
  type PolynomialState,
  polynomial,
} from "./polynomial/transform.js";
export { type ScalerOptions, type ScalerState, scaler } from "./scale.js";
export { type TfIdfOptions, tfIdf } from "./tf-idf.js";
export type { FittedTransform, State, Training, Transform } from "./transform.js";
