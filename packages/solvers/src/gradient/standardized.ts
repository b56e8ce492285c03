import { failure } from "@shrinkfit/core";
import {
  column,
  columnMoments,
  type DenseMatrix,
  denseMatrix,
  type MatrixInput,
  multiply,
  multiplyTransposed,
  range,
} from "@shrinkfit/linalg/internal";
import type { FitOptions, Target } from "../options.js";
import { PenaltyLayout } from "../outer/penalty-layout.js";
import { checkProblem } from "../problem/problem.js";
import type { Rows } from "../problem/rows.js";
import { columnFactor, type Scaling } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { type SparseCoefficients, unshift } from "../problem/user-units.js";
import { describeTarget } from "../smooth/from-rows.js";

/** A fit's numbers in the user's units. */
export interface Parameters {
  intercept: number | readonly number[];
  coefficients: ArrayLike<number> | readonly ArrayLike<number>[];
}

/**
 * A checked problem as the penalty sees it, in ordinary arrays, for code that studies a fit rather than races to one.
 * A point has `width` coordinates per class: one for each column (xⱼ − shifts[j])·factors[j], and then the intercept.
 */
export class StandardizedProblem implements Scaling {
  readonly rows: Rows;
  readonly settings: Settings;
  readonly terms: PenaltyLayout;
  /** Each row's share of the total weight. */
  readonly shares: Float64Array;
  readonly features: number;
  readonly classes: number;
  readonly width: number;
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly bases: readonly number[];
  readonly coupled: boolean;
  /** The weighted mean of y, less the offset where η is in the units of y. */
  readonly targetMean: number;
  readonly targetScale: number;

  constructor(input: MatrixInput, target: Target, options: FitOptions) {
    const { rows, settings } = checkProblem(input, target, options);
    const { x, weights, family } = rows;
    const { intercept, standardize } = settings;
    const { means, sds } = columnMoments(x, weights);
    const total = weights?.reduce((sum, weight) => sum + weight) ?? x.rows;
    const spread = describeTarget(rows, intercept);
    this.rows = rows;
    this.settings = settings;
    this.shares = new Float64Array(x.rows).map((_, i) => (weights?.[i] ?? 1) / total);
    this.features = x.columns;
    this.classes = family.classes;
    this.width = x.columns + Number(intercept);
    this.means = means;
    this.sds = sds;
    this.shifts = intercept ? means : new Float64Array(x.columns);
    this.factors = means.map((mean, j) => columnFactor(mean, sds[j], intercept, standardize));
    this.targetMean = spread.means[0];
    this.targetScale = spread.targetScale;
    this.bases = spread.bases.map(() => 0);
    this.coupled = spread.coupled;
    this.terms = new PenaltyLayout(settings, this, Boolean(family.identityLink));
  }

  /** The point of a fit. */
  toPoint({ intercept, coefficients }: Parameters): Float64Array {
    const { features, classes, width, shifts, factors } = this;
    const perClass = (typeof intercept === "number" ? [coefficients] : coefficients) as ArrayLike<number>[];
    if (perClass.length !== classes || perClass[0].length !== features) {
      throw failure(
        "bad-option",
        `expected ${classes} × ${features} coefficients (classes × features), but got ${perClass.length} × ${perClass[0]?.length}`,
        RangeError,
      );
    }
    const point = new Float64Array(classes * width);
    perClass.forEach((values, k) => {
      let level = [intercept].flat()[k];
      for (let j = 0; j < features; j++) {
        if (factors[j] !== 0) point[k * width + j] = values[j] / factors[j];
        level += shifts[j] * values[j];
      }
      if (width > features) point[k * width + features] = level;
    });
    return point;
  }

  /** A point in the user's units. */
  fromPoint(point: Float64Array): SparseCoefficients {
    const { features, width, terms, bases } = this;
    const kept = range(point.length).filter((at) => point[at] !== 0 && at % width < features);
    const intercepts = bases.map((_, k) => (width > features ? point[k * width + features] : 0));
    const indices = kept.map((at) => Math.floor(at / width) * features + (at % width));
    const values = Float64Array.from(kept, (at) => terms.coefficient(at, point[at]));
    return unshift({ intercepts, indices, values }, this);
  }

  /** Z·point, rows × classes, with no offset. */
  multiply(point: Float64Array): Float64Array {
    const { features, classes, width, shifts, factors } = this;
    const { x } = this.rows;
    const link = new Float64Array(x.rows * classes);
    for (let k = 0; k < classes; k++) {
      const coefficients = factors.map((factor, j) => factor * point[k * width + j]);
      const level = coefficients.reduce(
        (sum, value, j) => sum - shifts[j] * value,
        width > features ? point[k * width + features] : 0,
      );
      const products = multiply(x, coefficients);
      for (let i = 0; i < x.rows; i++) link[k * x.rows + i] = products[i] + level;
    }
    return link;
  }

  /** η at a point. */
  link(point: Float64Array): Float64Array {
    const { offset } = this.rows;
    const link = this.multiply(point);
    return offset ? link.map((eta, at) => eta + offset[at]) : link;
  }

  /** Zᵀ·diag(shares)·slopes. Given the rows' slopes, that is the gradient of the loss. */
  gradient(slopes: Float64Array): Float64Array {
    const { features, classes, width, shifts, factors, shares } = this;
    const { x } = this.rows;
    const gradient = new Float64Array(classes * width);
    for (let k = 0; k < classes; k++) {
      const weighted = shares.map((share, i) => share && share * slopes[k * x.rows + i]);
      const total = weighted.reduce((sum, value) => sum + value);
      gradient.set(
        multiplyTransposed(x, weighted).map((sum, j) => (sum - shifts[j] * total) * factors[j]),
        k * width,
      );
      if (width > features) gradient[k * width + features] = total;
    }
    return gradient;
  }

  /** Columns of Z written out, with row i times `roots[i]`. The index `features` stands for the intercept's ones. */
  columns(indices: ArrayLike<number>, roots: Float64Array = this.shares.map(Math.sqrt)): DenseMatrix {
    const { x } = this.rows;
    const { rows } = x;
    const values = new Float64Array(rows * indices.length);
    for (let a = 0; a < indices.length; a++) {
      const j = indices[a];
      if (j === this.features) values.set(roots, a * rows);
      else {
        const [source, shift, factor] = [column(x, j), this.shifts[j], this.factors[j]];
        for (let i = 0; i < rows; i++) values[a * rows + i] = (source[i] - shift) * factor * roots[i];
      }
    }
    return denseMatrix({ rows, columns: indices.length, values });
  }

  /** The features that can have a coefficient: not constant, and without an infinite penalty factor. */
  usableFeatures(): number[] {
    return [...this.factors.keys()].filter((j) => this.terms.multipliers[j] < Infinity);
  }
}
