import { type DenseMatrix, denseMatrix, gram, product } from "@shrinkfit/linalg/internal";
import { total } from "../derivatives.js";
import { inverse } from "../inverse.js";
import type { Direction } from "./directions.js";

/** Directions may depend on each other, as all the levels of a category do. */
const DAMPING = 1e-8;
/** The correlation from which on two columns are twins. */
const TWINS = 0.95;

/** Some directions set to 0, and the others moved to make up for them. */
export interface Removal {
  /** The weighted variance of what they added to η, summed over the outputs. */
  added: number;
  /** The part of that which the others cannot make up. */
  lost: number;
  /** For each output, how each direction's coefficient changes, in its standard deviations. */
  changes: Float64Array[];
}

/** Weighted least squares among some directions. One inverse serves the removal of any of them. */
export class Projection {
  readonly #values: DenseMatrix;
  readonly #weights: Float64Array;
  readonly #sds: Float64Array;
  readonly #correlations: Float64Array;
  readonly #inverse: Float64Array;

  constructor(
    readonly directions: readonly Direction[],
    values: DenseMatrix,
    weights: Float64Array,
  ) {
    const size = directions.length;
    const products = gram(values, { weights, centre: true, threads: 1 }).values;
    const lengths = Float64Array.from(directions, (_, a) => Math.sqrt(products[a * size + a]));
    for (let a = 0; a < size; a++)
      for (let b = 0; b < size; b++) products[a * size + b] /= lengths[a] * lengths[b] || 1;
    const weight = total(weights);
    this.#values = values;
    this.#weights = weights.map((own) => own / weight);
    this.#sds = lengths.map((length) => length / Math.sqrt(weight));
    this.#correlations = products;
    this.#inverse = inverse(size, (a, b) => products[a * size + b], DAMPING);
  }

  /** The covariance of the changes of two sets of directions, summed over the outputs. */
  #covariance(changes: readonly Float64Array[], some: readonly number[], others: readonly number[]): number {
    const size = this.directions.length;
    let sum = 0;
    for (const change of changes)
      for (const a of some) for (const b of others) sum += change[a] * change[b] * this.#correlations[a * size + b];
    return sum;
  }

  /** With C the inverse, the coefficients change by −C[·, gone]·C[gone, gone]⁻¹·β[gone]. */
  remove(gone: readonly number[]): Removal {
    const { directions } = this;
    const size = directions.length;
    const block = inverse(gone.length, (a, b) => this.#inverse[gone[a] * size + gone[b]]);
    let lost = 0;
    const changes = directions[0].amounts.map((_, k) => {
      const own = gone.map((a) => directions[a].amounts[k] * this.#sds[a]);
      const change = new Float64Array(size);
      gone.forEach((at, a) => {
        const pull = own.reduce((sum, value, b) => sum + value * block[a * gone.length + b], 0);
        for (let b = 0; b < size; b++) change[b] -= pull * this.#inverse[at * size + b];
        lost += pull * own[a];
      });
      for (let b = 0; b < size; b++) lost -= DAMPING * change[b] ** 2;
      return change;
    });
    return { added: this.#covariance(changes, gone, gone), lost: Math.max(0, lost), changes };
  }

  /** The one of these sets of directions that makes up for nearly all of a removal by itself, if any does. */
  twinOf({ added, lost, changes }: Removal, gone: readonly number[], sets: Map<number, number[]>): number | undefined {
    if (!(lost < (1 - TWINS ** 2) * added)) return undefined;
    let [twin, closest] = [undefined as number | undefined, TWINS];
    for (const [key, set] of sets) {
      const covariance = Math.abs(this.#covariance(changes, gone, set));
      const correlation = covariance / Math.sqrt(added * this.#covariance(changes, set, set));
      if (set[0] !== gone[0] && correlation > closest) [twin, closest] = [key, correlation];
    }
    return twin;
  }

  /** How a removal changes each row's η. Its weighted mean is 0 in each output. */
  linkChange({ changes }: Removal): Float64Array {
    const scaled = changes.flatMap((change) => Array.from(change, (value, a) => this.#sds[a] && value / this.#sds[a]));
    const steps = denseMatrix({ rows: this.directions.length, columns: changes.length, values: scaled });
    return this.centre(product(this.#values, steps).values);
  }

  /** Takes each output's weighted mean from its values, in place. */
  centre(values: Float64Array): Float64Array {
    const rows = this.#weights.length;
    for (let first = 0; first < values.length; first += rows) {
      let mean = 0;
      for (let i = 0; i < rows; i++) mean += this.#weights[i] * values[first + i];
      for (let i = 0; i < rows; i++) values[first + i] -= mean;
    }
    return values;
  }
}
