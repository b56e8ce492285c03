export { areaUnderCurve, averagePrecision } from "./auc.js";
export { type ClassMeasures, type ClassOptions, classMeasures, confusionMatrix } from "./classes.js";
export { concordance } from "./concordance.js";
export { type CutoffRule, chooseCutoff } from "./cutoff.js";
export { meanAbsoluteError, meanSquaredError, misclassification, rSquared } from "./errors.js";
export type { HeldOut, Measure } from "./measure.js";
export { MEASURE_NAMES, type MeasureName, resolveMeasure } from "./named.js";
