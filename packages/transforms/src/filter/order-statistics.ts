import { allocate } from "../allocate.js";
import { extent } from "../vector.js";

/**
 * The value at any rank, from 0, of some finite values. They are dealt into buckets of equal width, and only a bucket
 * that is asked about is sorted: on wide data, sorting whole columns is most of a filter's work.
 */
export function orderStatistics(values: Float64Array): (rank: number) => number {
  const { length } = values;
  const [low, high] = extent({ values }, length);
  const buckets = Math.ceil(length / 2);
  const scale = (buckets - 1) / (high - low);
  // A scale of 0 or Infinity puts every value in the first bucket, since `| 0` takes NaN and Infinity to 0.
  const bucketOf = (value: number): number => ((value - low) * scale) | 0;
  const starts: number[] = new Array(buckets + 1).fill(0);
  for (let k = 0; k < length; k++) starts[bucketOf(values[k])]++;
  for (let bucket = 1; bucket <= buckets; bucket++) starts[bucket] += starts[bucket - 1];
  const dealt = allocate(length);
  for (let k = 0; k < length; k++) dealt[--starts[bucketOf(values[k])]] = values[k];
  return (rank) => {
    const bucket = bucketOf(dealt[rank]);
    if (starts[bucket + 1] - starts[bucket] > 1) dealt.subarray(starts[bucket], starts[bucket + 1]).sort();
    return dealt[rank];
  };
}
