import { Block, type Moments, type Workspace } from "@shrinkfit/linalg";
import type { WorkingSet } from "../outer/working-set.js";
import { columnFactor, type Scaling } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { GramQuadratic } from "../quadratic/gram.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { Extrapolator } from "./extrapolator.js";
import { type Costs, type Hessian, type Rounding, SINGLE_NOISE, type Smooth } from "./smooth.js";

// A sum over a run of rows is off by about this share in single precision, and the errors of the runs average out.
const RUN_NOISE = 2e-7;
const RUN_ROWS = 128;

/** The gaussian loss from the moments of the features and, last, the target. It never sees a row. */
export class GramSmooth implements Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  readonly exact = true;
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  readonly start = 0;
  readonly hessian: Hessian = {
    meanCurvature: 1,
    refresh: () => {},
    model: (set) => this.#quadratic.at(set, this.gradient),
    column: (coordinate, out) => out.set(this.#gram.column(coordinate)),
  };
  readonly costs: Costs = { suitsGram: () => true, refreshCost: () => Infinity };
  rounding: Rounding | undefined;
  readonly #gram: Block;
  readonly #gradientAtZero: Float64Array;
  readonly #support: Int32Array;
  readonly #values: Float64Array;
  readonly #extrapolator: Extrapolator;
  readonly #quadratic: GramQuadratic;

  /** Moments of single precision come with a way to get the exact ones. */
  constructor(space: Workspace, moments: Moments, { intercept, standardize }: Settings, exactMoments?: () => Moments) {
    const { columns, means } = moments;
    const features = columns - 1;
    const width = features + Number(intercept);
    const factors = new Float64Array(columns).fill(1);
    for (let j = 0; j < features; j++)
      factors[j] = columnFactor(means[j], Math.sqrt(moments.covariance(j, j)), intercept, standardize);
    const shifts = intercept ? means : new Float64Array(columns);
    const gram = new Block(space, width, columns);
    const { values, stride } = gram;
    this.#gram = gram;
    this.#gradientAtZero = space.zeros(width);
    this.rounding = exactMoments && {
      hessianNoise: SINGLE_NOISE,
      entryNoise: RUN_NOISE / Math.sqrt(Math.max(1, moments.rows / RUN_ROWS)),
      refine: () => {
        this.#load(exactMoments());
        this.#quadratic.forget();
        this.#quadratic.rounded = false;
        this.rounding = undefined;
      },
    };
    this.scaling = {
      features,
      classes: 1,
      width,
      means,
      shifts,
      factors,
      base: shifts[features],
      targetScale: Math.sqrt(moments.covariance(features, features) + (means[features] - shifts[features]) ** 2),
    };
    this.#load(moments);
    this.rows = moments.rows;
    this.gradient = space.zeros(width);
    this.variances = Float64Array.from({ length: width }, (_, j) => values[j * stride + j]);
    this.#support = space.integers(width);
    this.#values = space.scratch(width);
    this.#extrapolator = new Extrapolator(space, this.gradient);
    this.#quadratic = new GramQuadratic(space, width, ({ members, count }, from, out) => {
      for (let a = from; a < count; a++) {
        const source = members[a] * stride;
        const target = a * out.stride;
        for (let b = 0; b <= a; b++) out.values[target + b] = values[source + members[b]];
      }
    });
    this.#quadratic.rounded = Boolean(exactMoments);
  }

  #load({ columns, means, products, weight }: Moments): void {
    const { features, width, factors } = this.scaling;
    const offsets = width > features ? new Float64Array(columns) : means;
    const gram = this.#gram;
    const { values, stride } = gram;
    // The target's row is scaled with the rest and read off, and then the intercept's takes its place.
    for (let a = 0; a < columns; a++) {
      const scale = factors[a] / weight;
      const offset = offsets[a] * weight;
      for (let b = 0; b < Math.min(a + 1, features); b++)
        values[a * stride + b] = scale * factors[b] * (products[a * columns + b] + offset * offsets[b]);
    }
    for (let j = 0; j < features; j++) this.#gradientAtZero[j] = -values[features * stride + j];
    if (width > features) gram.column(features).fill(0)[features] = 1;
    gram.mirror(0, width);
  }

  evaluate(set: WorkingSet): number {
    const { members, count, values } = set;
    const support = this.#support;
    const scales = this.#values;
    let used = 0;
    for (let a = 0; a < count; a++) {
      if (values[a] === 0) continue;
      support[used] = members[a];
      scales[used++] = values[a];
    }
    this.gradient.set(this.#gradientAtZero);
    this.#gram.combine(support, used, scales, this.gradient);
    return this.#loss(set);
  }

  adopt(set: WorkingSet, slopes: Pick<Quadratic, "slope">): number | undefined {
    const { members, count } = set;
    if (count < this.scaling.width) return undefined;
    for (let a = 0; a < count; a++) this.gradient[members[a]] = slopes.slope(a);
    return this.#loss(set);
  }

  /** A quadratic changes by the step times the mean of its gradients at both ends. */
  #loss({ members, count, values }: WorkingSet): number {
    let twice = this.scaling.targetScale ** 2;
    for (let a = 0; a < count; a++) twice += values[a] * (this.gradient[members[a]] + this.#gradientAtZero[members[a]]);
    return Math.max(0, twice / 2);
  }

  extrapolate(ratio: number): void {
    this.#extrapolator.extrapolate(ratio);
  }
}
