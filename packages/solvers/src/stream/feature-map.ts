import { Moments, type MomentsData } from "@shrinkfit/linalg";

// A variance below this share of the variances that it was made from is only what rounding left of 0.
const CANCELLED = 1e-13;

/** Σ weight·(the entry at that index) */
export type Combination = [index: number, weight: number][];

/**
 * Features that are each a constant plus a combination of the summarized ones. A fold's own fill values and polynomial
 * ranges are such a map, so one summary serves every fold.
 */
export type FeatureMap = { shift: number; combination: Combination }[];

export function combine(combination: Combination, values: ArrayLike<number>, start = 0): number {
  let sum = 0;
  for (const [index, weight] of combination) sum += weight * values[start + index];
  return sum;
}

/** The lower triangle of AᵀSA, from that of the symmetric S. The columns of A are the combinations. */
export function congruence(triangle: Float64Array, columns: readonly Combination[]): Float64Array {
  const size = Math.sqrt(triangle.length);
  const count = columns.length;
  const result = new Float64Array(count * count);
  const image = new Float64Array(size);
  columns.forEach((combination, a) => {
    image.fill(0);
    for (const [j, weight] of combination) {
      for (let i = 0; i < size; i++) image[i] += weight * triangle[i > j ? i * size + j : j * size + i];
    }
    for (let b = 0; b <= a; b++) result[a * count + b] = combine(columns[b], image);
  });
  return result;
}

/** The moments of the mapped features and, last, of the same targets. */
export function mapMoments(moments: MomentsData, map: FeatureMap): Moments {
  const size = moments.means.length;
  const { targets = 1 } = moments;
  const kept = Array.from({ length: targets }, (_, k): FeatureMap[0] => ({
    shift: 0,
    combination: [[size - targets + k, 1]],
  }));
  const all = [...map, ...kept];
  const count = all.length;
  const products = congruence(
    moments.products,
    all.map(({ combination }) => combination),
  );
  all.forEach(({ combination }, a) => {
    const sources = combination.reduce((sum, [j, weight]) => sum + weight ** 2 * moments.products[j * size + j], 0);
    if (products[a * count + a] > CANCELLED * sources) return;
    for (let b = 0; b < count; b++) products[Math.max(a, b) * count + Math.min(a, b)] = 0;
  });
  const means = Float64Array.from(all, ({ shift, combination }) => shift + combine(combination, moments.means));
  return Moments.from({ rows: moments.rows, weight: moments.weight, targets, means, products });
}
