import type { Covariances } from "../covariances.js";
import { inverse } from "../inverse.js";
import { largest } from "../largest.js";

// A feature adds nothing once the chosen ones leave less than this share of its variance.
const DEPENDENT = 1e-10;

/** Least squares on a growing list of features, by a Cholesky factor that is carried across all the others. */
export class Growing {
  readonly order: number[] = [];
  /** For each target, every feature's covariance with the present residual. */
  pulls: Float64Array[];
  readonly #covariances: Covariances;
  /** The variance of each feature that the chosen ones leave. */
  readonly #left: Float64Array;
  /** Every feature's covariance with each chosen one, once that is made orthonormal to those before it. */
  readonly #loadings: Float64Array[] = [];
  /** The same for the first target. */
  readonly #steps: number[] = [];

  constructor(covariances: Covariances, pulls: Float64Array[]) {
    this.pulls = pulls;
    this.#covariances = covariances;
    this.#left = covariances.variances.slice();
  }

  /** The features that would lower the squared error most, from the best on. */
  best(count: number): number[] {
    const [left, { variances }] = [this.#left, this.#covariances];
    const gains = new Float64Array(this.pulls[0].length);
    for (const pull of this.pulls) {
      for (let j = 0; j < gains.length; j++)
        if (left[j] > DEPENDENT * variances[j] && variances[j] > 0)
          gains[j] += (pull[j] * pull[j]) / left[j] + Number.MIN_VALUE;
    }
    return largest(gains, count);
  }

  add(feature: number): void {
    const loading = this.#covariances.of(feature);
    for (const earlier of this.#loadings) {
      const share = earlier[feature];
      for (let j = 0; j < loading.length; j++) loading[j] -= share * earlier[j];
    }
    const left = this.#left;
    const length = Math.sqrt(Math.max(left[feature], DEPENDENT * this.#covariances.variances[feature]));
    for (let j = 0; j < loading.length; j++) {
      loading[j] /= length;
      left[j] -= loading[j] * loading[j];
    }
    loading[feature] = length;
    left[feature] = 0;
    this.#steps.push(this.pulls[0][feature] / length);
    for (const pull of this.pulls) {
      const step = pull[feature] / length;
      for (let j = 0; j < pull.length; j++) pull[j] -= step * loading[j];
    }
    this.#loadings.push(loading);
    this.order.push(feature);
  }

  /** Adds the best feature until there are `size`, or none adds anything. */
  growTo(size: number): this {
    while (this.order.length < size) {
      const [next] = this.best(1);
      if (next === undefined) break;
      this.add(next);
    }
    return this;
  }

  /** The first target's coefficients on the first `size` features of the order. */
  coefficients(size: number): Float64Array {
    const { order } = this;
    const values = new Float64Array(size);
    for (let a = size - 1; a >= 0; a--) {
      const loading = this.#loadings[a];
      let rest = this.#steps[a];
      for (let b = a + 1; b < size; b++) rest -= loading[order[b]] * values[b];
      values[a] = rest / loading[order[a]];
    }
    return values;
  }
}

/**
 * Drops the feature whose loss raises the squared error least, until `size` are left. `coefficients` has the present
 * ones of each target. It returns the places that are left, and then those dropped, from the last back.
 */
export function eliminate(
  covariance: (a: number, b: number) => number,
  coefficients: Float64Array[],
  size: number,
): number[] {
  const count = coefficients[0].length;
  const precision = inverse(count, covariance, Number.EPSILON);
  const kept = Array.from(coefficients[0].keys());
  const dropped: number[] = [];
  while (kept.length > size) {
    const costs = kept.map(
      (a) => coefficients.reduce((sum, values) => sum + values[a] ** 2, 0) / precision[a * count + a],
    );
    const [out] = kept.splice(costs.lastIndexOf(Math.min(...costs)), 1);
    const pivot = precision.subarray(out * count, (out + 1) * count);
    const rows = kept.map((a) => precision.subarray(a * count, (a + 1) * count));
    for (const values of [...coefficients, ...rows]) {
      const share = values[out] / pivot[out];
      for (const b of kept) values[b] -= share * pivot[b];
    }
    dropped.unshift(out);
  }
  return [...kept, ...dropped];
}
