import { blend, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { NewtonDirection } from "./direction.js";
import { Preconditioner } from "./preconditioner.js";
import { Support } from "./support.js";

const MOST_TRIES = 30;
// The rounding of the penalty's sum, as a share of it. A fall that is not well above this is taken from the slopes.
const SUM_NOISE = 1e-14;
const CLEAR_OF_NOISE = 100;
const MODEL_ERROR = 1e-9;
// A step that fails is first tried at this length, with all that would cross stopped, and only then at its first stop.
const SECOND_TRY = 0.4;

/** How a Newton step ended: at the optimum on the support, short of it, or with a smaller support. */
export type StepOutcome = "solved" | "partial" | "clipped";

/** Newton steps on the support. A coordinate that would cross 0 or a bound stops there. */
export class Newton {
  outcome: StepOutcome = "partial";
  readonly #preconditioner: Preconditioner;
  readonly #support: Support;
  readonly #direction: NewtonDirection;
  /** By index in the support: the values before the step, and the length of step at which each stops. */
  readonly #origin: Float64Array;
  readonly #limits: Float64Array;
  readonly #stopped: Int32Array;
  readonly #corrections: Float64Array;
  readonly #image: Float64Array;
  /** Until rounding shows otherwise, the factor is taken to be exact under a linear penalty. */
  #exact = true;

  constructor(space: Workspace, set: WorkingSet) {
    const { size } = set.terms;
    this.#support = new Support(space, set);
    this.#preconditioner = new Preconditioner(space, this.#support);
    this.#direction = new NewtonDirection(space, this.#support, this.#preconditioner);
    [this.#origin, this.#limits, this.#corrections, this.#image] = Array.from({ length: 4 }, () => space.scratch(size));
    this.#stopped = space.integers(size);
  }

  /** Whether any support so far had a Hessian that was not definite. */
  get metSingular(): boolean {
    return this.#preconditioner.metSingular;
  }

  independence(quadratic: Quadratic, counts?: (a: number) => boolean): number {
    return this.#preconditioner.independence(quadratic, counts);
  }

  /** Returns how far the objective fell. */
  step(quadratic: Quadratic, lambda: number, tolerance: number): number {
    const support = this.#support;
    const { entries } = quadratic;
    support.find(lambda);
    if (entries) this.#preconditioner.arrange(entries);
    support.differentiate(quadratic, lambda);
    if (entries) this.#preconditioner.complete(entries);
    const accurate = this.#direction.find(quadratic, tolerance);
    const { set, positions, count, descent, lossSlopes } = support;
    const origin = this.#origin;
    const image = this.#image;
    const firstLimit = this.#findLimits(lambda);
    const { convex, kinked, penalty } = set.terms;
    const linear =
      support.groups.length === 0 && convex && !support.curved && kinked && penalty.conjugate !== undefined;
    // A penalty that is linear along the whole step needs no check of the objective.
    const unchecked = linear && firstLimit > 1;
    const before = unchecked ? 0 : set.penalty(lambda);

    for (let length = 1, tries = 0; tries < MOST_TRIES; tries++) {
      this.#move(quadratic, length);
      let along = 0;
      let lossChange = 0;
      let curvature = 0;
      for (let k = 0; k < count; k++) {
        const moved = set.values[positions[k]] - origin[k];
        along += descent[k] * moved;
        lossChange += moved * (lossSlopes[k] + 0.5 * image[positions[k]]);
        curvature += moved * (image[positions[k]] + support.tangent[k] * moved);
      }
      const expected = along - 0.5 * curvature;
      const fall = unchecked ? expected : before - set.penalty(lambda) - lossChange;
      const noise = SUM_NOISE * before;
      if (unchecked || fall >= -noise) {
        quadratic.shift(image);
        const asModelled = support.groups.length === 0 && Math.abs(fall - expected) <= noise + MODEL_ERROR * expected;
        this.outcome = firstLimit <= length ? "clipped" : accurate && length === 1 && asModelled ? "solved" : "partial";
        return fall > CLEAR_OF_NOISE * noise ? fall : Math.abs(0.5 * along);
      }
      if (linear && entries && firstLimit < 1 && this.#exact) return this.#followStops(quadratic, lambda);
      length = length > firstLimit ? (tries === 0 ? Math.max(firstLimit, SECOND_TRY) : firstLimit) : length / 2;
    }
    for (let k = 0; k < count; k++) set.values[positions[k]] = origin[k];
    this.outcome = "partial";
    return 0;
  }

  /**
   * Follows the step to its first stop, drops that coordinate, and goes on. Under a linear penalty and an exact factor
   * the gradient on the support only shrinks along the way, so the Hessian is needed once, at the end.
   */
  #followStops(quadratic: Quadratic, lambda: number): number {
    const support = this.#support;
    const { set, positions, descent, lossSlopes: firstDescent, count: all } = support;
    const { step } = this.#direction;
    const listed = this.#stopped;
    const moves = this.#corrections;
    for (let k = 0; k < all; k++) {
      listed[k] = positions[k];
      moves[k] = set.values[positions[k]] = this.#origin[k];
      firstDescent[k] = descent[k];
    }
    for (let length = 0, legs = 0; length < 1; legs++) {
      length = Math.min(1, this.#findLimits(lambda));
      for (let k = support.count - 1; k >= 0; k--) {
        set.values[positions[k]] = this.#valueAt(k, length);
        if (this.#limits[k] > length) continue;
        this.#preconditioner.drop(k);
        positions.copyWithin(k, k + 1, support.count);
        descent.copyWithin(k, k + 1, support.count--);
      }
      for (let k = 0; k < support.count; k++) step[k] = descent[k] *= 1 - length;
      if (length < 1) this.#preconditioner.apply(quadratic, step, legs > 0 ? 1 - length : undefined);
    }
    for (let k = 0; k < all; k++) moves[k] = set.values[listed[k]] - moves[k];
    quadratic.multiply(listed, all, moves, this.#image);
    let fall = 0;
    for (let k = 0; k < all; k++) fall += moves[k] * (firstDescent[k] - 0.5 * this.#image[listed[k]]);
    this.outcome = "clipped";
    this.#exact = fall >= 0;
    if (this.#exact) quadratic.shift(this.#image);
    else for (let k = 0; k < all; k++) set.values[listed[k]] -= moves[k];
    return Math.max(0, fall);
  }

  /** Where a step of this length takes the k-th coordinate of the support. */
  #valueAt(k: number, length: number): number {
    const { set, positions } = this.#support;
    const step = this.#direction.step[k];
    if (this.#limits[k] > length) return this.#origin[k] + length * step;
    const bound = step > 0 ? set.upper[positions[k]] : set.lower[positions[k]];
    return (bound - this.#origin[k]) / step === this.#limits[k] ? bound : 0;
  }

  /** Notes where the step starts and where each coordinate must stop, and returns the earliest stop. */
  #findLimits(lambda: number): number {
    const { set, positions, count } = this.#support;
    const { values, spans, multipliers, lower, upper } = set;
    const { step } = this.#direction;
    const origin = this.#origin;
    const limits = this.#limits;
    const { bounded } = set.terms;
    const kinked = set.terms.kinked && lambda > 0;
    let first = Infinity;
    for (let k = 0; k < count; ) {
      const a = positions[k];
      const span = spans[a] > 1 && this.#support.hasOwnKink(a, lambda) ? 1 : spans[a];
      let squares = 0;
      let along = 0;
      for (let m = 0; m < span; m++) {
        origin[k + m] = values[a + m];
        squares += values[a + m] * values[a + m];
        along += values[a + m] * step[k + m];
      }
      let limit = kinked && along < 0 && multipliers[a] > 0 ? -squares / along : Infinity;
      if (bounded && step[k] !== 0)
        limit = Math.min(limit, ((step[k] > 0 ? upper[a] : lower[a]) - values[a]) / step[k]);
      for (const end = k + span; k < end; k++) limits[k] = limit;
      if (limit < first) first = limit;
    }
    return first;
  }

  /** Sets the values, and the image of their change, for a step of this length. */
  #move(quadratic: Quadratic, length: number): void {
    const { set, positions, count } = this.#support;
    const { step, image } = this.#direction;
    const origin = this.#origin;
    const limits = this.#limits;
    let stopped = 0;
    for (let k = 0; k < count; k++) {
      const a = positions[k];
      set.values[a] = this.#valueAt(k, length);
      if (limits[k] > length) continue;
      this.#stopped[stopped] = a;
      this.#corrections[stopped++] = set.values[a] - (origin[k] + length * step[k]);
    }
    if (stopped > 0) quadratic.multiply(this.#stopped, stopped, this.#corrections, this.#image);
    else zero(this.#image, set.count);
    blend(this.#image, 1, image, length, set.count);
  }
}
