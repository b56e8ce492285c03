import { dot, sharesOf, withWorkspace } from "@shrinkfit/linalg/internal";
import { predictLinks, type Rows, type Solution } from "@shrinkfit/solvers/internal";
import type { Scores } from "./types.js";

const BATCH_NUMBERS = 2 ** 21;

const weightsOf = ({ x, weights }: Rows): Float64Array => weights ?? new Float64Array(x.rows).fill(1);

/** Two column-major arrays with the same columns, one above the other. */
function stack(upper: Float64Array, lower: Float64Array, columns: number): Float64Array {
  const both = new Float64Array(upper.length + lower.length);
  const [above, below] = [upper.length / columns, lower.length / columns];
  for (let k = 0; k < columns; k++) {
    both.set(upper.subarray(k * above, (k + 1) * above), k * (above + below));
    both.set(lower.subarray(k * below, (k + 1) * below), k * (above + below) + above);
  }
  return both;
}

/**
 * For a loss that is no sum over rows: how much the held-out rows add to the deviance of the training rows, for each
 * unit of their weight (Verweij and van Houwelingen, 1993). Alone they would have too few rows to be compared with.
 */
export function addedDeviance(solutions: readonly Solution[], training: Rows, held: Rows): Scores {
  const { family } = held;
  const [kept, weight] = [training, held].map((rows) => weightsOf(rows).reduce((sum, value) => sum + value, 0));
  if (weight === 0) return { weight, values: Float64Array.from(solutions, () => Number.NaN) };
  const values = withWorkspace(1, (space) => {
    const [alone, together] = [
      [training.y, weightsOf(training)],
      [stack(training.y, held.y, family.targetColumns), stack(weightsOf(training), weightsOf(held), 1)],
    ].map(([y, weights]) => {
      const shares = sharesOf(space, weights.length, weights);
      const bound = family.bind(space, y, shares);
      return (...links: Float64Array[]): number => {
        bound.link.set(links[0]);
        if (links[1]) bound.link.set(links[1], links[0].length);
        bound.evaluate();
        return dot(shares, bound.loss, shares.length);
      };
    });
    const batch = Math.ceil(BATCH_NUMBERS / training.x.rows);
    const found: number[] = [];
    for (let first = 0; first < solutions.length; first += batch) {
      const [inside, outside] = [training, held].map(({ x, offset }) =>
        predictLinks(solutions.slice(first, first + batch), x, offset),
      );
      for (const [k, link] of inside.entries())
        found.push((2 * ((kept + weight) * together(link, outside[k]) - kept * alone(link))) / weight);
    }
    return found;
  });
  return { weight, values: Float64Array.from(values) };
}
