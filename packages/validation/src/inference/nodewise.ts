const MOST_NEIGHBOURS = 24;
/** A feature of which the others leave less than this share has no coefficient of its own. */
export const DETERMINED = 1e-10;

/** What is left of a feature once a few others have explained what they can: its sum of squares, and its score. */
export interface Remainder {
  squares: number;
  gradient: number;
}

/**
 * The nodewise regression of van de Geer, Bühlmann, Ritov and Dezeure (2014), for each feature on all the others. Their
 * lasso would leave a part of each neighbour in the remainder, and so a bias. Here neighbours are taken one by one and
 * removed whole, while the best has a partial correlation above that lasso's λ, √(2·ln(features)/rows).
 */
export function nodewise(hessian: Float64Array, gradient: Float64Array, rows: number): Remainder[] {
  const size = gradient.length;
  const chance = Math.min(0.5, (2 * Math.log(size)) / rows);
  const diagonal = gradient.map((_, j) => hessian[j * size + j]);
  const most = Math.min(MOST_NEIGHBOURS, Math.ceil(rows / 8));
  // Row s holds the product of each feature with the s-th of the neighbours, once those are orthonormal.
  const basis = Array.from({ length: most }, () => new Float64Array(size));
  const [products, squares] = [new Float64Array(size), new Float64Array(size)];
  const scores = new Float64Array(most);
  return Array.from(gradient, (own, j) => {
    products.set(hessian.subarray(j * size, (j + 1) * size));
    squares.set(diagonal);
    let left = own;
    for (let s = 0; s < most && squares[j] > DETERMINED * diagonal[j]; s++) {
      let [best, gain] = [-1, chance * squares[j]];
      for (let k = 0; k < size; k++) {
        const explained = products[k] * products[k];
        if (explained <= gain * squares[k] || k === j || squares[k] <= DETERMINED * diagonal[k]) continue;
        best = k;
        gain = explained / squares[k];
      }
      if (best < 0) break;
      const [unit, length] = [basis[s], Math.sqrt(squares[best])];
      unit.set(hessian.subarray(best * size, (best + 1) * size));
      scores[s] = gradient[best];
      for (let t = 0; t < s; t++) {
        const [earlier, share] = [basis[t], basis[t][best]];
        for (let k = 0; k < size; k++) unit[k] -= share * earlier[k];
        scores[s] -= share * scores[t];
      }
      const share = unit[j] / length;
      for (let k = 0; k < size; k++) {
        unit[k] /= length;
        products[k] -= share * unit[k];
        squares[k] -= unit[k] * unit[k];
      }
      scores[s] /= length;
      left -= share * scores[s];
    }
    return { squares: squares[j] > DETERMINED * diagonal[j] ? squares[j] : Number.NaN, gradient: left };
  });
}
