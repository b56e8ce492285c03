import { denseMatrix, type MomentsData, product } from "@shrinkfit/linalg";
import { type Fitted, scoredSolutions } from "./score-rows.js";
import type { Scores } from "./types.js";

/** Mean squared errors from the moments of held-out features and target: with v = (β, −1), vᵀ·Cov·v + (b₀ + mean·v)². */
export function scoreMoments(fitted: Fitted, { means, products, weight }: MomentsData): Scores {
  const solutions = scoredSolutions(fitted);
  const size = means.length;
  const vectors = new Float64Array(size * solutions.length);
  solutions.forEach(({ indices, values }, step) => {
    for (let k = 0; k < indices.length; k++) vectors[step * size + indices[k]] = values[k];
    vectors[(step + 1) * size - 1] = -1;
  });
  // The products fill one triangle T, and vᵀ·(the whole matrix)·v is 2·vᵀTv less the diagonal's share.
  const triangle = denseMatrix({ rows: size, columns: size, values: products });
  const images = product(triangle, denseMatrix({ rows: size, columns: solutions.length, values: vectors })).values;
  const values = Float64Array.from(solutions, ({ intercepts }, step) => {
    let [spread, bias] = [0, intercepts[0]];
    for (let j = 0; j < size; j++) {
      const entry = vectors[step * size + j];
      spread += entry * (2 * images[step * size + j] - products[j * size + j] * entry);
      bias += entry * means[j];
    }
    return Math.max(0, spread / weight) + bias * bias;
  });
  return { weight, values };
}
