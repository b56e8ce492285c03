import { fitPath } from "@shrinkfit/solvers";
import { seededRandom } from "@shrinkfit/validation";
import { transpose } from "d3-array";
import { LAMBDAS, ROWS, TARGET_DEGREES } from "./controls.js";
import { DECAY, draw, evaluate, gap } from "./experiment.js";

/**
 * Squared errors per λ, summed over the trials so far. Ridge is linear in y and the noise is independent of the target,
 * so the expected error at any σ² is σ² + target + σ²·noise: one simulation serves every setting of the controls.
 */
export interface Totals {
  trials: number;
  /** Of fits to each noiseless target, by its degree. */
  targets: Map<number, Float64Array>;
  /** Of fits to pure noise of variance 1. */
  noise: Float64Array;
}

const lambdas = LAMBDAS.map((lambda) => lambda / ROWS).reverse();

/** Yields the same totals after each trial, without end. */
export function* simulate(): Generator<Totals, never> {
  const random = seededRandom(1);
  const zeros = (): Float64Array => new Float64Array(lambdas.length);
  const totals: Totals = {
    trials: 0,
    targets: new Map(TARGET_DEGREES.map((degree) => [degree, zeros()])),
    noise: zeros(),
  };
  const sums = [...totals.targets.values(), totals.noise];
  while (true) {
    const { columns, model, noise, target } = draw(random);
    // One path serves every target. The last is the noise, whose true weights are all 0.
    const truths = [...TARGET_DEGREES.map(target), []];
    const ys = [...truths.slice(0, -1).map((truth) => [...evaluate(columns, truth)]), noise];
    const path = fitPath(model, transpose(ys), { ...DECAY, lambdas });
    for (const k of lambdas.keys()) {
      const { coefficients } = path.at(lambdas.length - 1 - k);
      for (const [t, truth] of truths.entries()) sums[t][k] += gap(coefficients[t], truth);
    }
    totals.trials++;
    yield totals;
  }
}
