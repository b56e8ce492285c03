import { bisectLeft, range } from "d3-array";
import type { Point } from "./thin.js";

/** Weighted sums over the rows whose predictions lie between two quantiles. */
export interface Bin {
  weight: number;
  predicted: number;
  observed: number;
  /** The least of its predictions. */
  from: number;
}

/** The bin of each prediction, of `count` that hold about as many rows each. Equal predictions share a bin. */
export function binsOf(predicted: Float64Array, count: number): (prediction: number) => number {
  const sorted = predicted.toSorted();
  // An edge at the greatest prediction would part nothing, so it falls to the one before.
  const last = Math.max(0, bisectLeft(sorted, sorted[sorted.length - 1]) - 1);
  const edges = range(1, count).map((k) => sorted[Math.min(last, Math.ceil((k * sorted.length) / count) - 1)]);
  return (prediction) => bisectLeft(edges, prediction);
}

/** In rising order of the prediction. */
export function quantileBins(
  observed: Float64Array,
  predicted: Float64Array,
  count: number,
  weights?: Float64Array,
): Bin[] {
  const binOf = binsOf(predicted, count);
  const bins = Array.from({ length: count }, () => ({ weight: 0, predicted: 0, observed: 0, from: Infinity }));
  predicted.forEach((prediction, i) => {
    const bin = bins[binOf(prediction)];
    const weight = weights?.[i] ?? 1;
    bin.weight += weight;
    bin.predicted += weight * prediction;
    bin.observed += weight * observed[i];
    bin.from = Math.min(bin.from, prediction);
  });
  return bins.filter(({ weight }) => weight > 0);
}

/** The mean prediction and the mean observed value of each bin. */
export function binMeans(bins: readonly Bin[]): Point[] {
  return bins.map(({ weight, predicted, observed }) => ({ x: predicted / weight, y: observed / weight }));
}
