import { blend, type Design, times, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import type { ClassColumns } from "../smooth/class-columns.js";
import type { RowWeights } from "../smooth/row-weights.js";
import type { Quadratic } from "./quadratic.js";

/**
 * A quadratic that reaches its Hessian ZᵀWZ through the data, keeping the change that its moves make to the residual.
 * With independent outputs and an intercept it centres the columns under W without touching them, which takes the intercept out
 * of the problem: left in, it would slow every sweep.
 */
export class ResidualQuadratic implements Quadratic {
  readonly curvatures: Float64Array;
  readonly #design: Design;
  readonly #weights: RowWeights;
  readonly #columns: ClassColumns;
  /** Then output k's intercept is at position k. */
  readonly #centred: boolean;
  /** How many positions are not plain columns of one class: the intercept, which comes first, or with several classes all. */
  readonly #apart: number;
  readonly #diagonal: Float64Array;
  /** By position: the gradient before the moves, the value there, and the column's weighted mean. */
  readonly #gradient: Float64Array;
  readonly #origin: Float64Array;
  readonly #means: Float64Array;
  /** By coordinate: whether the column's weighted sum and square are known under the present weights. */
  readonly #known: Uint8Array;
  readonly #sums: Float64Array;
  readonly #squares: Float64Array;
  readonly #fresh: Int32Array;
  readonly #products: Float64Array;
  /** W·Z·(the moves) for each of several classes; and their sum, which for one class is all there is. */
  readonly #changes: Float64Array[];
  readonly #changeSum: Float64Array;
  readonly #trials: Float64Array[];
  readonly #trialSum: Float64Array;
  readonly #trialTerm: Float64Array;
  #members: Int32Array = new Int32Array(0);
  #count = 0;
  #total = 0;
  /** For each output, the sum of its change. */
  readonly #meansMoved: Float64Array;
  /** Until a coordinate is moved, the slopes need no pass over the data. */
  #moved = false;
  #patience = Infinity;

  constructor(space: Workspace, design: Design, weights: RowWeights, columns: ClassColumns, intercept: boolean) {
    const { classes } = weights;
    const size = classes * design.columns;
    this.#design = design;
    this.#weights = weights;
    this.#columns = columns;
    this.#centred = intercept && weights.coupling.length === 0;
    this.#apart = classes > 1 ? size : Number(intercept);
    this.#diagonal = weights.diagonal[0];
    [this.curvatures, this.#gradient, this.#origin, this.#means, this.#sums, this.#squares, this.#products] =
      Array.from({ length: 7 }, () => space.zeros(size));
    const perClass = (): Float64Array[] => Array.from({ length: classes }, () => space.scratch(design.rows));
    this.#changes = classes > 1 ? perClass() : [];
    this.#trials = perClass();
    this.#changeSum = space.scratch(design.rows);
    this.#trialSum = space.scratch(design.rows);
    this.#trialTerm = space.scratch(design.rows);
    this.#meansMoved = new Float64Array(classes);
    this.#known = new Uint8Array(size);
    this.#fresh = space.integers(design.columns);
  }

  /** To be called when the weights have changed. */
  forget(): void {
    this.#known.fill(0);
  }

  /** Finds the weighted sums and squares of the working set's columns that are new under the present weights. */
  #measure(): void {
    const design = this.#design;
    const known = this.#known;
    const fresh = this.#fresh;
    const { marginal } = this.#weights;
    this.#columns.lists.forEach(({ columns, count }, k) => {
      const first = k * design.columns;
      let found = 0;
      for (let m = 0; m < count; m++) {
        if (known[first + columns[m]] === 0) fresh[found++] = columns[m];
        known[first + columns[m]] = 1;
      }
      design.measure(fresh, found, marginal[k], this.#sums.subarray(first), this.#squares.subarray(first));
    });
  }

  get exhausted(): boolean {
    return this.#patience < 0;
  }

  /** The size of the working set that it was last used for. */
  get count(): number {
    return this.#count;
  }

  /** Centres the model on a point with this gradient. It is worth `patience` calls of `multiply`. */
  at(set: WorkingSet, gradient: Float64Array, patience: number): this {
    this.#patience = patience;
    const { count, members, values } = set;
    const width = this.#design.columns;
    this.#members = members;
    this.#count = count;
    this.#meansMoved.fill(0);
    this.#moved = false;
    this.#measure();
    const sums = this.#sums;
    const squares = this.#squares;
    const means = this.#means;
    const slopes = this.#gradient;
    const { total } = this.#weights;
    this.#total = total;
    const { classes } = this.#weights;
    for (let k = 0; this.#centred && k < classes; k++) sums[members[k]] = 0;
    for (let a = 0; a < count; a++) {
      const j = members[a];
      means[a] = this.#centred ? sums[j] / total : 0;
      this.curvatures[a] = Math.max(squares[j] - sums[j] * means[a], 1e-12 * squares[j]);
      const intercept = classes === 1 ? width - 1 : j - (j % width) + width - 1;
      slopes[a] = gradient[j] - means[a] * gradient[intercept];
    }
    this.#origin.set(values.subarray(0, count));
    for (const change of [...this.#changes, this.#changeSum]) zero(change, this.#design.rows);
    return this;
  }

  // A sweep inlines these two only while they are short, so the intercept and several classes are handled apart.
  slope(a: number): number {
    if (!this.#moved) return this.#gradient[a];
    if (a < this.#apart) return this.#slopeApart(a);
    return (
      this.#gradient[a] + this.#design.dot(this.#members[a], this.#changeSum) - this.#means[a] * this.#meansMoved[0]
    );
  }

  move(a: number, delta: number): void {
    this.#moved = true;
    if (a < this.#apart) this.#moveApart(a, delta);
    else {
      this.#meansMoved[0] += this.#total * this.#means[a] * delta;
      this.#design.add(this.#members[a], delta, this.#diagonal, this.#changeSum);
    }
  }

  #classAt(a: number): number {
    return Math.floor(this.#members[a] / this.#design.columns);
  }

  #isCentredIntercept(a: number): boolean {
    return this.#centred && a < this.#weights.classes;
  }

  #slopeApart(a: number): number {
    if (this.#isCentredIntercept(a)) return this.#gradient[a];
    const design = this.#design;
    const k = this.#classAt(a);
    const j = this.#members[a] - k * design.columns;
    const coupling = this.#weights.coupling[k];
    const others = coupling ? design.weightedDot(j, coupling, this.#changeSum) : this.#means[a] * this.#meansMoved[k];
    return this.#gradient[a] + design.dot(j, this.#changes[k]) - others;
  }

  #moveApart(a: number, delta: number): void {
    const design = this.#design;
    const { diagonal, coupling, total } = this.#weights;
    if (this.#isCentredIntercept(a)) {
      this.#gradient[a] += total * delta;
      return;
    }
    const k = this.#classAt(a);
    const j = this.#members[a] - k * design.columns;
    design.add(j, delta, diagonal[k], this.#changes[k]);
    if (coupling[k]) design.add(j, delta, coupling[k], this.#changeSum);
    else this.#meansMoved[k] += total * this.#means[a] * delta;
  }

  multiply(positions: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    const { rows } = this.#design;
    const { diagonal, coupling, total } = this.#weights;
    this.#patience--;
    const trials = this.#trials;
    const sum = this.#trialSum;
    for (const trial of trials) zero(trial, rows);
    this.#columns.combine(positions, count, v, trials);
    const means = trials.map(() => 0);
    const levels = trials.map(() => 0);
    for (let m = 0; this.#centred && m < count; m++) {
      const a = positions[m];
      if (a < trials.length) levels[a] = v[m];
      else means[trials.length > 1 ? this.#classAt(a) : 0] += this.#means[a] * v[m];
    }
    zero(sum, rows);
    const term = this.#trialTerm;
    coupling.forEach((shares, k) => {
      times(term, 1, shares, trials[k], rows);
      blend(sum, 1, term, 1, rows);
    });
    trials.forEach((trial, k) => {
      times(trial, 1, trial, diagonal[k], rows);
      if (this.#centred) blend(trial, 1, diagonal[k], -means[k] - levels[k], rows);
      if (!coupling[k]) return;
      times(term, 1, coupling[k], sum, rows);
      blend(trial, 1, term, -1, rows);
    });
    this.#columns.dots(trials, this.#products);
    for (let a = 0; a < this.#count; a++) out[a] = this.#products[this.#members[a]];
    for (let k = 0; this.#centred && k < levels.length; k++) out[k] = total * levels[k];
  }

  shift(image: Float64Array): void {
    blend(this.#gradient, 1, image, 1, this.#count);
  }

  settle(values: Float64Array): void {
    const { classes } = this.#weights;
    for (let a = classes; this.#centred && a < this.#count; a++)
      values[classes > 1 ? this.#classAt(a) : 0] -= this.#means[a] * (values[a] - this.#origin[a]);
  }
}
