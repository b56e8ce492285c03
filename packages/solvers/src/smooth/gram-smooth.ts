import { Block, type Moments, type Workspace } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import { columnFactor, type Scaling, targetScaling } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { GramQuadratic } from "../quadratic/gram.js";
import type { FillRows } from "../quadratic/gram-matrix.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { SharedGramQuadratic } from "../quadratic/shared-gram.js";
import { byClass } from "./class-columns.js";
import { Extrapolator } from "./extrapolator.js";
import { type Costs, type Hessian, type Rounding, SINGLE_NOISE, type Smooth } from "./smooth.js";

// A sum over a run of rows is off by about this share in single precision, and the errors of the runs average out.
const RUN_NOISE = 2e-7;
const RUN_ROWS = 128;

function scalingOf(moments: Moments, { intercept, standardize }: Settings): Scaling {
  const { columns, targets, means } = moments;
  const features = columns - targets;
  const sds = means.map((_, j) => Math.sqrt(moments.covariance(j, j)));
  return {
    features,
    classes: targets,
    coupled: false,
    width: features + Number(intercept),
    means,
    shifts: intercept ? means : new Float64Array(features),
    factors: sds.subarray(0, features).map((sd, j) => columnFactor(means[j], sd, intercept, standardize)),
    ...targetScaling({ means: means.subarray(features), sds: sds.subarray(features) }, intercept),
  };
}

/** The gaussian loss from the moments of the features and, last, the targets. It never sees a row. */
export class GramSmooth implements Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  readonly exact = true;
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  readonly start = 0;
  readonly hessian: Hessian;
  readonly costs: Costs;
  rounding: Rounding | undefined;
  readonly #gram: Block;
  readonly #gradients: Float64Array[];
  readonly #gradientAtZero: Float64Array;
  readonly #support: Int32Array;
  readonly #values: Float64Array;
  readonly #extrapolator: Extrapolator;

  /** Moments of single precision, which are for one target, come with a way to get the exact ones. */
  constructor(space: Workspace, moments: Moments, settings: Settings, exactMoments?: () => Moments) {
    this.scaling = scalingOf(moments, settings);
    const { classes, width } = this.scaling;
    const gram = new Block(space, width, width);
    const { values, stride } = gram;
    this.#gram = gram;
    this.#gradientAtZero = space.zeros(classes * width);
    this.#load(moments);
    this.rows = moments.rows;
    this.gradient = space.zeros(classes * width);
    this.#gradients = byClass(this.gradient, classes);
    this.variances = this.gradient.map((_, at) => values[(at % width) * (stride + 1)]);
    this.#support = space.integers(width);
    this.#values = space.scratch(width);
    this.#extrapolator = new Extrapolator(space, this.gradient);

    const fill: FillRows = ({ members, count }, from, out) => {
      for (let a = from; a < count; a++) {
        const source = members[a] * stride;
        const target = a * out.stride;
        for (let b = 0; b <= a; b++) out.values[target + b] = values[source + members[b]];
      }
    };
    const shared = classes > 1 ? new SharedGramQuadratic(space, this.scaling, fill) : undefined;
    const own = new GramQuadratic(space, width, fill);
    this.costs = { suitsGram: (set) => shared?.suitsFactor(set) ?? true, refreshCost: () => Infinity };
    this.hessian = {
      meanCurvature: 1,
      refresh: () => {},
      model: (set, factored) => (shared ?? own).at(set, this.gradient, factored),
      column: (coordinate, out) => out.fill(0).set(gram.column(coordinate % width), coordinate - (coordinate % width)),
    };
    own.rounded = Boolean(exactMoments);
    this.rounding = exactMoments && {
      hessianNoise: SINGLE_NOISE,
      entryNoise: RUN_NOISE / Math.sqrt(Math.max(1, moments.rows / RUN_ROWS)),
      refine: () => {
        this.#load(exactMoments());
        own.forget();
        own.rounded = false;
        this.rounding = undefined;
      },
    };
  }

  #load({ columns, means, products, weight }: Moments): void {
    const { features, classes, width, factors } = this.scaling;
    const offsets = width > features ? new Float64Array(columns) : means;
    const scaleRow = (a: number, scale: number, out: Float64Array): void => {
      const offset = offsets[a] * weight;
      for (let b = 0; b < Math.min(a + 1, features); b++)
        out[b] = scale * factors[b] * (products[a * columns + b] + offset * offsets[b]);
    };
    const gram = this.#gram;
    for (let a = 0; a < features; a++) scaleRow(a, factors[a] / weight, gram.column(a));
    for (let k = 0; k < classes; k++) scaleRow(features + k, -1 / weight, this.#gradientAtZero.subarray(k * width));
    if (width > features) gram.column(features).fill(0)[features] = 1;
    gram.mirror(0, width);
  }

  evaluate(set: WorkingSet): number {
    const { members, count, values } = set;
    const { classes, width } = this.scaling;
    const support = this.#support;
    const scales = this.#values;
    this.gradient.set(this.#gradientAtZero);
    for (let k = 0; k < classes; k++) {
      let used = 0;
      for (let a = 0; a < count; a++) {
        const j = members[a] - k * width;
        if (values[a] === 0 || j < 0 || j >= width) continue;
        support[used] = j;
        scales[used++] = values[a];
      }
      this.#gram.combine(support, used, scales, this.#gradients[k]);
    }
    return this.#loss(set);
  }

  adopt(set: WorkingSet, slopes: Pick<Quadratic, "slope">): number | undefined {
    const { members, count } = set;
    if (count < this.gradient.length) return undefined;
    for (let a = 0; a < count; a++) this.gradient[members[a]] = slopes.slope(a);
    return this.#loss(set);
  }

  /** A quadratic changes by the step times the mean of its gradients at both ends. */
  #loss({ members, count, values }: WorkingSet): number {
    let twice = this.scaling.classes * this.scaling.targetScale ** 2;
    for (let a = 0; a < count; a++) twice += values[a] * (this.gradient[members[a]] + this.#gradientAtZero[members[a]]);
    return Math.max(0, twice / 2);
  }

  extrapolate(ratio: number): void {
    this.#extrapolator.extrapolate(ratio);
  }
}
