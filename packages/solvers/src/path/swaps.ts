import type { Solver } from "../outer/solver.js";

const MOST_SWAPS = 100;
const SAME_LOSS = 1e-12;
const CACHED_NUMBERS = 2 ** 24;

/**
 * Local search for a penalty that jumps at 0, where sweeps stop at poor points: it exchanges a kept feature for one
 * that is out, as long as that lowers the objective (Hazimeh and Mazumder, 2020).
 */
export class Swaps {
  readonly #solver: Solver;
  readonly #column: Float64Array;
  readonly #cache = new Map<number, Float64Array>();
  /** The last exchange that did not pay. It would be proposed again at every λ that keeps the same features. */
  #refused = "";
  /** The loss at the last point that no exchange could better. */
  #settled = Number.NaN;

  constructor(solver: Solver) {
    this.#solver = solver;
    this.#column = solver.space.scratch(solver.terms.size);
  }

  #hessianColumn(coordinate: number): Float64Array {
    const cached = this.#cache.get(coordinate);
    if (cached) return cached;
    this.#solver.smooth.hessian.column(coordinate, this.#column);
    if (this.#cache.size * this.#column.length < CACHED_NUMBERS) this.#cache.set(coordinate, this.#column.slice());
    return this.#column;
  }

  /** The values after the exchange that the quadratic model likes best, if it likes any. */
  #bestExchange(lambda: number): Map<number, number> | undefined {
    const { smooth, terms } = this.#solver;
    const { gradient, variances } = smooth;
    const { meanCurvature } = smooth.hessian;
    const { penalty, multipliers, size } = terms;
    const values = this.#solver.snapshot();
    this.#solver.completeGradient();
    const openness = variances.map((variance, j) => (multipliers[j] < Infinity && !values.has(j) ? 1 / variance : 0));
    let best = { change: -this.#solver.accuracy(false).allowed, leaving: -1, entering: -1, value: 0 };
    for (const [leaving, old] of values) {
      if (multipliers[leaving] === 0 || terms.lower(leaving) > 0 || terms.upper(leaving) < 0) continue;
      const column = this.#hessianColumn(leaving);
      let [entering, steepest] = [-1, 0];
      for (let j = 0; j < size; j++) {
        const slope = gradient[j] - old * column[j];
        if (slope * slope * openness[j] > steepest) [entering, steepest] = [j, slope * slope * openness[j]];
      }
      if (entering < 0) continue;
      const [slope, curvature, weight] = [
        gradient[entering] - old * column[entering],
        variances[entering] * meanCurvature,
        lambda * multipliers[entering],
      ];
      const value = Math.min(
        terms.upper(entering),
        Math.max(terms.lower(entering), penalty.prox(-slope / curvature, 1 / curvature, weight)),
      );
      const removal =
        old * (0.5 * old * column[leaving] - gradient[leaving]) - penalty.value(old, lambda * multipliers[leaving]);
      const change = removal + value * (slope + 0.5 * curvature * value) + penalty.value(value, weight);
      if (change < best.change) best = { change, leaving, entering, value };
    }
    return values.delete(best.leaving) ? values.set(best.entering, best.value) : undefined;
  }

  improve(lambda: number, polish: boolean): void {
    const solver = this.#solver;
    const objective = (): number => solver.loss + solver.penalty(lambda);
    const solveFrom = (values: Map<number, number>): void => {
      solver.confine(values);
      solver.completeGradient();
      solver.solve(lambda, polish);
    };
    // Where all features cost the same, what an exchange gains at one point does not depend on λ.
    const unmoved = Math.abs(solver.loss - this.#settled) <= SAME_LOSS * solver.nullLoss;
    if (unmoved && !solver.settings.penaltyFactors) return;
    for (let swaps = 0; swaps < MOST_SWAPS; swaps++) {
      if (!solver.smooth.exact) {
        solver.refreshHessian();
        this.#cache.clear();
      }
      const exchanged = this.#bestExchange(lambda);
      if (!exchanged) {
        this.#settled = solver.loss;
        return;
      }
      const [before, values] = [objective(), solver.snapshot()];
      const name = [values, exchanged].map((kept) => [...kept.keys()].sort()).join(" ");
      if (name === this.#refused) return;
      solveFrom(exchanged);
      if (objective() < before - solver.accuracy(false).allowed) continue;
      this.#refused = name;
      solveFrom(values);
      return;
    }
  }
}
