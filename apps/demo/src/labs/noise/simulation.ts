import type { Matrix } from "@shrinkfit/linalg";
import { type Fit, fitPath } from "@shrinkfit/solvers";
import { seededRandom } from "@shrinkfit/validation";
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

function addErrors(total: Float64Array, x: Matrix, y: ArrayLike<number>, target: readonly number[]): void {
  const path = fitPath(x, y, { ...DECAY, lambdas });
  for (let k = 0; k < lambdas.length; k++)
    total[lambdas.length - 1 - k] += gap((path.at(k) as Fit).coefficients, target);
}

/** Yields the same totals after each trial, without end. */
export function* simulate(): Generator<Totals, never> {
  const random = seededRandom(1);
  const zeros = (): Float64Array => new Float64Array(lambdas.length);
  const totals: Totals = {
    trials: 0,
    targets: new Map(TARGET_DEGREES.map((degree) => [degree, zeros()])),
    noise: zeros(),
  };
  while (true) {
    const { columns, model, noise, target } = draw(random);
    addErrors(totals.noise, model, noise, []);
    for (const [degree, total] of totals.targets) {
      const truth = target(degree);
      addErrors(total, model, evaluate(columns, truth), truth);
    }
    totals.trials++;
    yield totals;
  }
}
