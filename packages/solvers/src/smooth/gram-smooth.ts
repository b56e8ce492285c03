import { Block, type Moments, type Workspace } from "@shrinkfit/linalg";
import type { WorkingSet } from "../outer/working-set.js";
import { columnFactor, type Scaling } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { GramQuadratic } from "../quadratic/gram.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import type { Smooth } from "./smooth.js";
import { Trend } from "./trend.js";

/** The gaussian loss from the moments of the features and, last, the target. It never sees a row. */
export class GramSmooth implements Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  readonly exact = true;
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  readonly start = 0;
  readonly meanCurvature = 1;
  readonly roughness = 0;
  readonly #gram: Block;
  readonly #gradientAtZero: Float64Array;
  readonly #lossAtZero: number;
  readonly #support: Int32Array;
  readonly #values: Float64Array;
  readonly #trend: Trend;
  readonly #quadratic: GramQuadratic;

  constructor(space: Workspace, moments: Moments, { intercept, standardize }: Settings) {
    const { columns, means, products, weight } = moments;
    const features = columns - 1;
    const width = features + Number(intercept);
    const factors = new Float64Array(columns).fill(1);
    for (let j = 0; j < features; j++)
      factors[j] = columnFactor(means[j], Math.sqrt(moments.covariance(j, j)), intercept, standardize);
    const shifts = intercept ? means : new Float64Array(columns);
    const offsets = intercept ? new Float64Array(columns) : means;

    // The target's row is scaled with the rest and read off, and then the intercept's takes its place.
    const gram = new Block(space, width, columns);
    const { values, stride } = gram;
    for (let a = 0; a < columns; a++) {
      const [scale, offset] = [factors[a] / weight, offsets[a] * weight];
      for (let b = 0; b < Math.min(a + 1, features); b++)
        values[a * stride + b] = scale * factors[b] * (products[a * columns + b] + offset * offsets[b]);
    }
    this.#gradientAtZero = space.zeros(width);
    for (let j = 0; j < features; j++) this.#gradientAtZero[j] = -values[features * stride + j];
    if (intercept) gram.column(features).fill(0)[features] = 1;
    gram.mirror(0, width);
    this.#gram = gram;

    const targetSquare = moments.covariance(features, features) + offsets[features] ** 2;
    this.#lossAtZero = targetSquare / 2;
    this.scaling = {
      features,
      classes: 1,
      width,
      means,
      shifts,
      factors,
      base: shifts[features],
      targetScale: Math.sqrt(targetSquare),
    };
    this.rows = moments.rows;
    this.gradient = space.zeros(width);
    this.variances = Float64Array.from({ length: width }, (_, j) => values[j * stride + j]);
    this.#support = space.integers(width);
    this.#values = space.scratch(width);
    this.#trend = new Trend(space, this.gradient);
    this.#quadratic = new GramQuadratic(space, width, ({ members, count }, from, out) => {
      for (let a = from; a < count; a++) {
        const [source, target] = [members[a] * stride, a * out.stride];
        for (let b = 0; b <= a; b++) out.values[target + b] = values[source + members[b]];
      }
    });
  }

  evaluate({ members, count, values }: WorkingSet): number {
    const [gradient, support, scales, atZero] = [this.gradient, this.#support, this.#values, this.#gradientAtZero];
    let used = 0;
    for (let a = 0; a < count; a++) {
      if (values[a] === 0) continue;
      support[used] = members[a];
      scales[used++] = values[a];
    }
    gradient.set(atZero);
    this.#gram.combine(support, used, scales, gradient);
    let twice = 0;
    for (let k = 0; k < used; k++) twice += scales[k] * (gradient[support[k]] + atZero[support[k]]);
    return Math.max(0, this.#lossAtZero + twice / 2);
  }

  complete(): void {}

  extrapolate(_set: WorkingSet, ratio: number): void {
    this.#trend.extrapolate(ratio);
  }

  refresh(): void {}

  refreshCost(): number {
    return Infinity;
  }

  suitsGram(): boolean {
    return true;
  }

  quadratic(set: WorkingSet): Quadratic {
    return this.#quadratic.at(set, this.gradient);
  }

  hessianColumn(coordinate: number, out: Float64Array): void {
    out.set(this.#gram.column(coordinate));
  }
}
