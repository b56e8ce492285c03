export type * from "./file/columns.js";
export type * from "./file/model.js";
export type * from "./file/terms.js";
export type { PredictOptions } from "./options.js";
export type { Reason } from "./outcome/reasons.js";
export type { NewRow, Predict, Prediction } from "./prediction.js";
export { predictor } from "./predictor.js";
