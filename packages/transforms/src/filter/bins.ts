import { allocate } from "../allocate.js";
import { orderStatistics } from "./order-statistics.js";

/** A column with at most this many values is taken as discrete. */
const MAX_BINS = 10;
/** Quantiles come from an even sample of about this many values. */
const SAMPLE = 1000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

function fewValues(values: Float64Array, hasZeros: boolean): number[] | undefined {
  const seen = hasZeros ? [0] : [];
  for (let k = 0; k < values.length; k++) {
    let at = 0;
    while (at < seen.length && seen[at] !== values[k]) at++;
    if (at === seen.length && seen.push(values[k]) > MAX_BINS) return undefined;
  }
  return seen.sort((a, b) => a - b);
}

/**
 * The upper edges of all bins but the last, for a column of `length` rows with these non-zero values. A discrete column
 * gets a bin per value. Any other gets √(length/5) bins of equal count, from 2 to 10, so that a table of them is not bare.
 */
export function binEdges(nonZero: Float64Array, length: number): number[] {
  const zeros = length - nonZero.length;
  const discrete = fewValues(nonZero, zeros > 0);
  if (discrete) return discrete.slice(0, -1);
  const stride = Math.ceil(nonZero.length / SAMPLE);
  const sample = allocate(Math.ceil(nonZero.length / stride));
  let negatives = 0;
  for (let k = 0; k < sample.length; k++) {
    // A fixed place in each stride would see one value of a column that repeats, such as the hour of the day.
    const place = k * stride + Math.floor(((k * GOLDEN) % 1) * stride);
    sample[k] = nonZero[Math.min(place, nonZero.length - 1)];
    negatives += +(sample[k] < 0);
  }
  const atRank = orderStatistics(sample);
  const sampledZeros = Math.round(zeros / stride);
  const bins = Math.max(2, Math.min(MAX_BINS, Math.floor(Math.sqrt(length / 5))));
  const edges = new Set<number>();
  for (let bin = 1; bin < bins; bin++) {
    const rank = Math.ceil((bin * (sample.length + sampledZeros)) / bins) - 1;
    const edge = rank < negatives ? atRank(rank) : rank < negatives + sampledZeros ? 0 : atRank(rank - sampledZeros);
    // A common zero gets a bin to itself, or a column of mostly zeros could fall into one bin.
    if (edge === 0 && negatives > 0) edges.add(atRank(negatives - 1));
    edges.add(edge);
  }
  return [...edges].sort((a, b) => a - b);
}

/** Up to 15 edges, as `binOf` takes them. */
export function padEdges(edges: readonly number[]): Float64Array {
  const padded = allocate(15).fill(Number.POSITIVE_INFINITY);
  padded.set(edges);
  return padded;
}

/** Finds a value's bin by halving, without a branch to mispredict. */
export function binOf(value: number, padded: Float64Array): number {
  let bin = +(value > padded[7]) << 3;
  bin += +(value > padded[bin + 3]) << 2;
  bin += +(value > padded[bin + 1]) << 1;
  return bin + +(value > padded[bin]);
}
