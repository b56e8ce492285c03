export { areaUnderCurve } from "./auc.js";
export { meanAbsoluteError, meanSquaredError, misclassification, rSquared } from "./errors.js";
export type { HeldOut, Measure } from "./measure.js";
export { MEASURE_NAMES, type MeasureName, resolveMeasure } from "./named.js";
