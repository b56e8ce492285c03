import type { SurvivalTarget } from "@shrinkfit/solvers";
import { codeTarget, RiskSets } from "@shrinkfit/solvers/internal";

/** Weights by rank, of which any leading run can be summed in log n steps (Fenwick, 1994). */
class RankSums {
  readonly #tree: Float64Array;

  constructor(size: number) {
    this.#tree = new Float64Array(size + 1);
  }

  add(rank: number, weight: number): void {
    for (let at = rank + 1; at < this.#tree.length; at += at & -at) this.#tree[at] += weight;
  }

  below(rank: number): number {
    let sum = 0;
    for (let at = rank; at > 0; at -= at & -at) sum += this.#tree[at];
    return sum;
  }
}

/** How many values are smaller than each. */
function ranksOf(values: Float64Array): Int32Array {
  const sorted = values.toSorted();
  return Int32Array.from(values, (value) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  });
}

/** Harrell's C for a survival target as a `Response` holds it. It goes back in time, keeping the ranks of the rows at risk. */
export function concordanceOf(y: Float64Array, risk: Float64Array, weights?: ArrayLike<number>): number {
  const { times, entries, exits, events } = new RiskSets(y);
  const ranks = ranksOf(risk);
  const [ending, censored, entering] = [0, 1, 2].map(() => times.map((): number[] => []));
  const ends = new Set(events);
  for (let i = 0; i < risk.length; i++) {
    (ends.has(i) ? ending : censored)[exits[i]].push(i);
    entering[entries[i]].push(i);
  }
  const atRisk = new RankSums(risk.length);
  let [right, pairs, count] = [0, 0, 0];
  const enlist = (rows: number[], sign: number): void => {
    for (const i of rows) atRisk.add(ranks[i], sign * (weights?.[i] ?? 1));
    count += sign * rows.length;
  };
  for (let step = times.length - 1; step >= 0; step--) {
    enlist(censored[step], 1);
    enlist(entering[step], -1);
    for (const i of count > 0 ? ending[step] : []) {
      const weight = weights?.[i] ?? 1;
      right += (weight * (atRisk.below(ranks[i]) + atRisk.below(ranks[i] + 1))) / 2;
      pairs += weight * atRisk.below(risk.length);
    }
    enlist(ending[step], 1);
  }
  return right / pairs;
}

/**
 * Harrell's C: of the pairs in which one row has its event while the other, in the same stratum, is still at risk, the
 * weighted share in which the first has the higher risk. Equal risks count a half. NaN if there is no such pair.
 *
 * @example
 * concordance({ time, event }, predictLink(model, x));
 */
export function concordance(y: SurvivalTarget, risk: ArrayLike<number>, weights?: ArrayLike<number>): number {
  return concordanceOf(codeTarget(y, risk.length, "cox").y, Float64Array.from(risk), weights);
}
