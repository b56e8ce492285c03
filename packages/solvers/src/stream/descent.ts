import type { Solution } from "../results.js";
import type { Band } from "./bandwidth.js";
import type { Frame, LocalModel } from "./frame.js";

// Losses are sums over many rows, so two that differ by less than this share cannot be told apart.
const ROUNDING = 1e-12;
// The squares of the steps shrink by at least this factor while the Hessian serves well; by the second, at all.
const BRISK = 3e-3;
const STEADY = 0.25;
const INFLATION_STEP = 4;

/** The mean loss of a training set at a point, and its gradient. */
export interface Evaluation {
  point: Float64Array;
  loss: number;
  gradient: Float64Array;
  /** For a loss with a kink, where the gradient is that of the rounded loss. */
  band?: Band;
  /** The penalty per unit of λ, if it is known for this training set. */
  unitPenalty?: number;
}

/** A Hessian's lower triangle, and the point where it was taken. */
export interface HessianAt {
  point: Float64Array;
  hessian: Float64Array;
}

function multiplySymmetric(triangle: Float64Array, vector: Float64Array, scale: number): Float64Array {
  const size = vector.length;
  const image = new Float64Array(size);
  for (let a = 0; a < size; a++) {
    let sum = triangle[a * size + a] * vector[a];
    for (let b = 0; b < a; b++) {
      sum += triangle[a * size + b] * vector[b];
      image[b] += triangle[a * size + b] * vector[a];
    }
    image[a] += sum;
  }
  return image.map((value) => scale * value);
}

function inner(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, at) => sum + value * b[at], 0);
}

export function localModel({ point, loss, gradient }: Evaluation, hessian: Float64Array, inflation = 1): LocalModel {
  const image = multiplySymmetric(hessian, point, inflation);
  const linear = gradient.map((slope, at) => slope - image[at]);
  // The constant only sets the scale of the solver's accuracy, and must not be negative.
  const constant = Math.max(loss, loss - inner(gradient, point) + inner(image, point) / 2);
  return { constant, linear, hessian, inflation };
}

/**
 * One fit on its way by proximal Newton steps, each of which is tried in the next pass. A step that raises the objective
 * is taken back, and the next is shorter.
 */
export class Descent {
  /** The best point so far. */
  from: Evaluation;
  curvature: HessianAt;
  /** Where the latest step leads. */
  trial: Float64Array;
  /** Half the square of the latest step, by the Hessian: about the excess of the objective at `from`. */
  size: number = Infinity;
  done: boolean = false;
  #previousSize = Infinity;
  #objective: number;
  #inflation = 1;
  #step: Solution | undefined;

  /** An infinite λ leaves out the penalized features. */
  constructor(
    readonly frame: Frame,
    readonly lambda: number,
    start: { from: Evaluation; curvature: HessianAt },
  ) {
    this.from = start.from;
    this.curvature = start.curvature;
    this.trial = start.from.point;
    this.#objective = this.#objectiveAt(start.from);
  }

  /** By how much the square of the step has just shrunk. */
  get contraction(): number {
    return this.size / this.#previousSize;
  }

  /** Whether a newer Hessian would save a pass. */
  get lagging(): boolean {
    return this.#inflation > 1 || this.contraction > BRISK;
  }

  #objectiveAt({ loss, unitPenalty }: Evaluation): number {
    if (this.lambda === 0 || unitPenalty === 0) return loss;
    return unitPenalty === undefined ? Infinity : loss + this.lambda * unitPenalty;
  }

  /** Plans the next step. It is the last, and is not tried, if its size is within `allowed`. */
  plan(allowed: number): void {
    const { from, frame, lambda } = this;
    const { hessian, point } = this.curvature;
    const freeOnly = lambda === Infinity;
    const model = localModel(from, hessian, this.#inflation);
    [this.#step] = frame.minimize(model, { lambdas: [freeOnly ? 1 : lambda], polish: true }, freeOnly);
    this.trial = frame.pointOf(this.#step);
    const move = this.#move();
    this.#previousSize = this.size;
    this.size = inner(move, multiplySymmetric(hessian, move, this.#inflation ** 2)) / 2;
    // A Hessian from elsewhere may be too stiff, and its steps then understate what is left.
    const trusted = point === from.point || this.contraction < STEADY || this.size <= ROUNDING * allowed;
    this.done = this.size <= allowed && trusted;
  }

  #move(): Float64Array {
    return this.trial.map((value, at) => value - this.from.point[at]);
  }

  /** Takes in what a pass found at `trial`, and returns whether that is now the best point. The objective may rise by `slack`. */
  receive(found: Evaluation, slack = 0): boolean {
    const { penalty, lambda } = this.#step as Solution;
    const counted = this.lambda === Infinity ? 0 : penalty;
    const objective = found.loss + counted;
    const better = objective < Infinity && objective <= this.#objective * (1 + ROUNDING) + slack;
    this.#inflation = better ? Math.max(1, this.#inflation / INFLATION_STEP) : this.#inflation * INFLATION_STEP;
    if (!better) return false;
    this.from = { ...found, unitPenalty: lambda > 0 ? counted / lambda : undefined };
    this.#objective = objective;
    return true;
  }

  /** Moves to another fit's point if it is better at this λ. The path thus serves as a line search that costs no pass. */
  consider(other: { from: Evaluation; curvature: HessianAt }, margin = 0): void {
    const objective = this.#objectiveAt(other.from);
    if (!(objective < this.#objective * (1 - ROUNDING) - margin)) return;
    ({ from: this.from, curvature: this.curvature } = other);
    this.#objective = objective;
  }

  /** The end of the latest step. Its loss is the model's, and its violation a bound on that before the step. */
  solution(): Solution {
    const step = this.#step as Solution;
    const move = this.#move();
    const change = multiplySymmetric(this.curvature.hessian, move, this.#inflation);
    return {
      ...this.frame.inUserUnits(step),
      lambda: this.lambda,
      converged: this.done && step.converged,
      kktViolation: step.kktViolation + this.frame.steepest(change),
      dualityGap: undefined,
      loss: Math.max(0, this.from.loss + inner(this.from.gradient, move) + inner(change, move) / 2),
      penalty: step.penalty,
    };
  }
}
