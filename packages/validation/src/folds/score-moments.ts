import { denseMatrix, type MomentsData, product } from "@shrinkfit/linalg";
import { type Fitted, scoredSolutions } from "./score-rows.js";
import type { Scores } from "./types.js";

/**
 * Mean squared errors from the moments of held-out features and targets: with v = (β, −1), vᵀ·Cov·v + (b₀ + mean·v)²,
 * summed over the targets.
 */
export function scoreMoments(fitted: Fitted, { means, products, weight }: MomentsData): Scores {
  const solutions = scoredSolutions(fitted);
  const size = means.length;
  const targets = solutions[0].intercepts.length;
  const features = size - targets;
  const vectors = new Float64Array(size * targets * solutions.length);
  solutions.forEach(({ indices, values }, step) => {
    const startOf = (target: number): number => (step * targets + target) * size;
    for (let k = 0; k < indices.length; k++)
      vectors[startOf(Math.floor(indices[k] / features)) + (indices[k] % features)] = values[k];
    for (let target = 0; target < targets; target++) vectors[startOf(target) + features + target] = -1;
  });
  // The products fill one triangle T, and vᵀ·(the whole matrix)·v is 2·vᵀTv less the diagonal's share.
  const triangle = denseMatrix({ rows: size, columns: size, values: products });
  const images = product(triangle, denseMatrix({ rows: size, columns: vectors.length / size, values: vectors })).values;
  const errorOf = (first: number, intercept: number): number => {
    let [spread, bias] = [0, intercept];
    for (let j = 0; j < size; j++) {
      const entry = vectors[first + j];
      spread += entry * (2 * images[first + j] - products[j * size + j] * entry);
      bias += entry * means[j];
    }
    return Math.max(0, spread / weight) + bias * bias;
  };
  const values = Float64Array.from(solutions, ({ intercepts }, step) =>
    intercepts.reduce((sum, intercept, target) => sum + errorOf((step * targets + target) * size, intercept), 0),
  );
  return { weight, values };
}
