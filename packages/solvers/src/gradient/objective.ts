import { lossOf, type PointLoss } from "./loss.js";
import { PenaltyTerm } from "./penalty-term.js";
import type { StandardizedProblem } from "./standardized.js";

/** A point, with the differentiable part of the objective there: the loss and Tikhonov's quadratic. */
export interface Position {
  point: Float64Array;
  loss: number;
  smooth: number;
  gradient: Float64Array;
  /** The largest curvature of a row's loss. */
  curvature: number;
}

export function inner(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, at) => sum + value * b[at], 0);
}

/** The largest eigenvalue of a positive semidefinite map, by power iteration. */
function largestEigenvalue(size: number, apply: (vector: Float64Array) => Float64Array): number {
  let vector: Float64Array = new Float64Array(size).map((_, at) => 0.5 + Math.sin((at + 1) ** 2));
  let estimate = 0;
  for (let iteration = 0; iteration < 100; iteration++) {
    const length = Math.sqrt(inner(vector, vector));
    if (length === 0 || Math.abs(length - estimate) < 1e-6 * length) return length;
    estimate = length;
    vector = apply(vector.map((value) => value / length));
  }
  return estimate;
}

/** What a gradient method needs of a problem at one λ. */
export class Objective {
  readonly penalty: PenaltyTerm;
  readonly #loss: PointLoss;

  constructor(
    readonly problem: StandardizedProblem,
    readonly lambda: number,
  ) {
    this.penalty = new PenaltyTerm(problem, lambda);
    this.#loss = lossOf(problem);
  }

  at(point: Float64Array): Position {
    const { loss, gradient, curvature } = this.#loss.at(point);
    const pull = this.penalty.quadraticGradient(point);
    return {
      point,
      loss,
      smooth: loss + inner(pull, point) / 2,
      gradient: gradient.map((slope, at) => slope + pull[at]),
      curvature,
    };
  }

  isIntercept(coordinate: number): boolean {
    return coordinate % this.problem.width === this.problem.features;
  }

  /** Every coefficient 0, and the family's first guess of the intercept. */
  origin(): Float64Array {
    const { rows, targetMean, terms, shares } = this.problem;
    const offset =
      rows.offset && !rows.family.identityLink && rows.family.classes === 1 ? inner(shares, rows.offset) : 0;
    const guess = rows.family.start(targetMean) - offset;
    return new Float64Array(terms.size).map((_, at) => (this.isIntercept(at) && Number.isFinite(guess) ? guess : 0));
  }

  /** How steeply the differentiable part can curve along the features, if no row's loss curves more than `curvature`. */
  smoothness(curvature: number): number {
    const { problem } = this;
    const keep = (vector: Float64Array): Float64Array =>
      vector.map((value, at) => (this.isIntercept(at) || problem.terms.multipliers[at] === Infinity ? 0 : value));
    return largestEigenvalue(problem.terms.size, (whole) => {
      const vector = keep(whole);
      const pull = this.penalty.quadraticGradient(vector);
      return keep(this.#loss.gramTimes(vector).map((value, at) => curvature * value + pull[at]));
    });
  }
}
