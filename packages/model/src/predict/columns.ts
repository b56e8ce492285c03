import type { Model } from "../types/model.js";
import type { Predictions } from "../types/result.js";

/** Predictions as the named columns of a file: `prediction`, then `probability=LABEL`, or `lower` and `upper`. */
export function predictionColumns(model: Model, predictions: Predictions): [string, ArrayLike<number | string>][] {
  const { prediction, probabilities = [], interval = {} } = predictions;
  return [
    ["prediction", prediction],
    ...probabilities.map((values, c): [string, Float64Array] => [`probability=${model.labels?.[c]}`, values]),
    ...Object.entries<Float64Array>(interval),
  ];
}
