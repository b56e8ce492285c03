import { denseMatrix, Moments, toDense } from "@shrinkfit/linalg";
import type { Penalty } from "@shrinkfit/regularizers";
import type { Family } from "../families/family.js";
import type { PathRequest } from "../path/request.js";
import { solvePaths } from "../path/run.js";
import { columnFactor } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { type SparseCoefficients, unshift } from "../problem/user-units.js";
import type { Solution } from "../results.js";
import { type Combination, combine, congruence, type FeatureMap } from "./feature-map.js";

/** The rows and features of one path. */
export interface TrainingSet {
  /** The part whose rows are left out, or −1. */
  heldOut: number;
  /** Of its own features and, last, the target, over its own rows. */
  moments: Moments;
  /** Absent when its features are the summarized ones. */
  map?: FeatureMap;
  settings: Settings;
}

/** The loss near a probe's point θ₀, as a function of θ: constant + linear·θ + θᵀ·hessian·θ/2. */
export interface LocalModel {
  constant: number;
  linear: Float64Array;
  /** Its lower triangle, which is multiplied by `inflation`. */
  hessian: Float64Array;
  inflation: number;
}

/**
 * Hands the Newton steps of one training set to the solver. A quadratic model is a least-squares problem in the
 * coordinates that the penalty sees: for each class, the standardized features and then the intercept, which is free.
 */
export class Frame {
  readonly heldOut: number;
  readonly weight: number;
  readonly features: number;
  readonly #rows: number;
  readonly #classes: number;
  readonly #settings: Settings;
  readonly #original: Settings;
  readonly #factors: Float64Array;
  readonly #shifts: Float64Array;
  readonly #width: number;
  /** What each coordinate adds to a probe's point. */
  readonly #columns: Combination[];
  readonly #pointSize: number;
  #latest: { hessian: Float64Array; products: Float64Array } | undefined;

  constructor({ heldOut, moments, map, settings }: TrainingSet, family: Family, centres: Float64Array) {
    const { intercept, standardize, penalty } = settings;
    const features = moments.columns - 1;
    const sd = (j: number): number => Math.sqrt(moments.covariance(j, j));
    const means = moments.means.slice(0, features);
    this.heldOut = heldOut;
    this.weight = moments.weight;
    this.features = features;
    this.#rows = moments.rows;
    this.#classes = family.classes;
    this.#original = settings;
    this.#factors = means.map((mean, j) => columnFactor(mean, sd(j), intercept, standardize));
    this.#shifts = intercept ? means : new Float64Array(features);
    this.#width = features + Number(intercept);
    this.#pointSize = family.classes * (centres.length + 1);

    const ofOneClass = Array.from(this.#factors, (factor, j): Combination => {
      const { shift, combination } = map?.[j] ?? { shift: 0, combination: [[j, 1]] };
      const constant = shift + combine(combination, centres) - this.#shifts[j];
      return [...combination, [centres.length, constant]].map(([index, weight]) => [index, factor * weight]);
    });
    if (intercept) ofOneClass.push([[centres.length, 1]]);
    this.#columns = Array.from({ length: family.classes }, (_, k) =>
      ofOneClass.map((column) =>
        column.map(([index, weight]): Combination[0] => [k * (centres.length + 1) + index, weight]),
      ),
    ).flat();

    const targetScale = Math.hypot(sd(features), intercept ? 0 : moments.means[features]);
    const rescaled = family.identityLink && standardize && targetScale > 0;
    const bounds = (given: Float64Array | undefined, loose: number): Float64Array | undefined =>
      given && this.#perCoordinate((j) => (this.#factors[j] === 0 ? loose : given[j] / this.#factors[j]), loose);
    // A block that spans the classes becomes a group here, whose weight would grow with their number.
    const perBlock = settings.penalty.joint ? 1 / Math.sqrt(this.#classes) : 1;
    this.#settings = {
      ...settings,
      penalty: this.#onCoordinates((rescaled && penalty.forTarget?.(targetScale)) || penalty),
      penaltyFactors: this.#perCoordinate((j) => (settings.penaltyFactors?.[j] ?? 1) * perBlock, 0),
      lower: bounds(settings.lower, -Infinity),
      upper: bounds(settings.upper, Infinity),
      intercept: false,
      standardize: false,
      report: () => settings.report(undefined),
    };
  }

  #perCoordinate(ofFeature: (j: number) => number, ofIntercept: number): Float64Array {
    return Float64Array.from(this.#columns, (_, at) =>
      at % this.#width < this.#factors.length ? ofFeature(at % this.#width) : ofIntercept,
    );
  }

  #onCoordinates(penalty: Penalty): Penalty {
    const { groups, joint, matrix } = penalty;
    const [width, factors, size] = [this.#width, this.#factors, this.#columns.length];
    if (groups || joint) {
      const named = this.#columns.map((_, at) =>
        at % width < factors.length
          ? `${joint ? 0 : Math.floor(at / width)} ${groups?.[at % width] ?? at % width}`
          : at,
      );
      return Object.create(penalty, { groups: { value: named } });
    }
    if (!matrix) return penalty;
    const { rows, values: entries } = toDense(matrix);
    const height = this.#classes * rows;
    const values = new Float64Array(height * size);
    for (let at = 0; at < size; at++) {
      const [k, j] = [Math.floor(at / width), at % width];
      for (let i = 0; j < factors.length && i < rows; i++)
        values[at * height + k * rows + i] = entries[j * rows + i] * factors[j];
    }
    return Object.create(penalty, { matrix: { value: denseMatrix({ rows: height, columns: size, values }) } });
  }

  /** Minimizes the model plus the penalty. `freeOnly` leaves out every penalized feature, as an infinite λ would. */
  minimize({ constant, linear, hessian, inflation }: LocalModel, request: PathRequest, freeOnly = false): Solution[] {
    if (this.#latest?.hessian !== hessian) this.#latest = { hessian, products: congruence(hessian, this.#columns) };
    const { products } = this.#latest;
    const size = this.#columns.length;
    const moments = new Moments(size + 1);
    [moments.rows, moments.weight] = [this.#rows, 1];
    this.#columns.forEach((column, a) => {
      for (let b = 0; b <= a; b++) moments.products[a * (size + 1) + b] = inflation * products[a * size + b];
      moments.products[size * (size + 1) + a] = -combine(column, linear);
    });
    moments.products[moments.products.length - 1] = 2 * constant;
    if (this.#classes > 1) this.#pinClassSums(moments);
    const { penaltyFactors, lower, upper } = this.#settings;
    const mayBeZero = (at: number): boolean => (lower?.[at] ?? 0) <= 0 && (upper?.[at] ?? 0) >= 0;
    const free = freeOnly
      ? penaltyFactors?.map((factor, at) => (factor > 0 && mayBeZero(at) ? Infinity : factor))
      : penaltyFactors;
    return solvePaths(moments, { ...this.#settings, penaltyFactors: free }, request)[0].solutions;
  }

  /** A number added to a free coordinate in every class changes nothing. Charging for their sum picks the one sum of 0. */
  #pinClassSums({ products, columns }: Moments): void {
    const { penaltyFactors, lower, upper } = this.#settings;
    for (let j = 0; j < this.#width; j++) {
      if (penaltyFactors?.[j] !== 0 || Number.isFinite(lower?.[j]) || Number.isFinite(upper?.[j])) continue;
      const charge = products[j * columns + j];
      for (let a = j; a < this.#columns.length; a += this.#width) {
        for (let b = j; b <= a; b += this.#width) products[a * columns + b] += charge;
      }
    }
  }

  /** Where to probe a solution of `minimize`. */
  pointOf({ indices, values }: Solution): Float64Array {
    const point = new Float64Array(this.#pointSize);
    indices.forEach((at, m) => {
      for (const [index, weight] of this.#columns[at]) point[index] += weight * values[m];
    });
    return point;
  }

  /** The steepest slope among a gradient's coordinates, as the penalty sees them. */
  steepest(gradient: Float64Array): number {
    return this.#columns.reduce((most, column) => Math.max(most, Math.abs(combine(column, gradient))), 0);
  }

  /** The coefficients of a solution of `minimize`, in the user's units. */
  inUserUnits(solution: Solution): SparseCoefficients {
    const features = this.#factors.length;
    const intercepts: number[] = new Array(this.#classes).fill(0);
    const [indices, values]: number[][] = [[], []];
    solution.indices.forEach((at, m) => {
      const [k, j, value] = [Math.floor(at / this.#width), at % this.#width, solution.values[m]];
      if (j === features) {
        intercepts[k] += value;
        return;
      }
      const bound = (["lower", "upper"] as const).find((side) => this.#settings[side]?.[at] === value);
      const coefficient = (bound && this.#original[bound]?.[j]) ?? value * this.#factors[j];
      indices.push(k * features + j);
      values.push(coefficient);
    });
    const fit = { intercepts, indices: Int32Array.from(indices), values: Float64Array.from(values) };
    return unshift(fit, { shifts: this.#shifts, features, coupled: this.#classes > 1 });
  }
}
