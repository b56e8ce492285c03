import type { Workspace } from "@shrinkfit/linalg";
import { InnerSolver } from "../inner/inner-solver.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import type { Smooth } from "../smooth/smooth.js";
import { Curvature } from "./curvature.js";
import type { WorkingSet } from "./working-set.js";

const MOST_ITERATIONS = 300;
// Steps that shrink more slowly than this show that the model's curvature is out of date.
const SLOW = 0.2;
// Down the tail of an exponential, steps shrink by 1/e. Only at a slower rate is it rounding that holds them up.
const STUCK = 0.7;
// A model of another loss is solved to this share of its gain.
const CLOSE = 1e-3;
// Under a penalty that jumps at 0, the support is left as it is once the model has misjudged this many steps.
const FAILED_JUMPS = 8;
// A gain this far below what is allowed is out of reach of any correlation that the solver can resolve.
const ROUNDING = 1e-12;
// An exact model's own gradient spares a product. A guess carries on the rounding of the last two, so two in a row of
// every so many are computed afresh.
const CYCLE = 8;

export interface Accuracy {
  /** How much of the objective may be left to gain. */
  allowed: number;
  /** Goes on down to this, or until rounding stops the progress. */
  sought: number;
}

/**
 * Minimizes the objective over the working set: each step solves a quadratic model of the loss plus the penalty, and is
 * shortened until the objective falls.
 */
export class ProximalNewton {
  /** At the working set's values. */
  loss: number = 0;
  readonly curvature: Curvature;
  readonly inner: InnerSolver;
  readonly #smooth: Smooth;
  readonly #set: WorkingSet;
  /** The last point whose loss is known, while the working set holds a trial. */
  readonly #accepted: Float64Array;
  /** Set between `guess` and the first step: the values and the gradient are only extrapolated. */
  #guessed = false;
  #guesses = 0;
  #model: Quadratic | undefined;
  /** How many of the accepted values are a step ahead of the working set's. */
  #ahead = 0;

  constructor(space: Workspace, smooth: Smooth, set: WorkingSet) {
    this.#smooth = smooth;
    this.#set = set;
    this.curvature = new Curvature(smooth, set);
    this.inner = new InnerSolver(space, set);
    this.#accepted = space.scratch(set.terms.size);
  }

  /** Takes the working set's values as they are. The gradient there may be known already, by position. */
  evaluate(known?: Pick<Quadratic, "slope">): void {
    this.loss = (known && this.#smooth.adopt?.(this.#set, known)) ?? this.#smooth.evaluate(this.#set);
    this.#guessed = this.curvature.fresh = false;
    this.#ahead = 0;
  }

  /** The penalty at the working set's values, which must have been evaluated. */
  penalty(lambda: number): number {
    return this.#set.penalty(lambda) + (this.#smooth.weigh?.(lambda) ?? 0);
  }

  /**
   * Carries the values and the gradient on along the path, by `ratio` times their last change. Where sweeps read the
   * data, a pass for the true gradient and curvature there is cheaper than sweeping twice.
   */
  guess(ratio: number): void {
    const smooth = this.#smooth;
    const set = this.#set;
    const { values, earlier, count } = set;
    const measured = ratio !== 0 && !smooth.exact && !smooth.suitsGram(set);
    if (!measured) this.curvature.beforeLambda();
    for (let a = 0; a < count; a++) {
      const value = values[a];
      const next = value + ratio * (value - earlier[a]);
      values[a] = measured ? set.stopShort(a, next) : next;
      earlier[a] = value;
    }
    smooth.extrapolate(ratio, measured ? undefined : set);
    this.#guessed = ratio !== 0;
    this.#guesses++;
    if (!measured) return;
    const before = this.loss;
    this.evaluate();
    if (!(this.loss <= before)) {
      values.set(earlier.subarray(0, count));
      this.evaluate();
    }
    this.curvature.refresh();
  }

  /** How far the columns of the last model are from depending on each other, from 0 to 1. */
  independence(): number {
    const { preconditioner } = this.inner.newton;
    const { classes, width } = this.#smooth.scaling;
    if (!this.#model) return 0;
    if (classes === 1) return preconditioner.independence(this.#model);
    // A column that is in every class depends on itself, which shows at the last of them and does no harm.
    const { members } = this.#set;
    const seen = new Uint16Array(width);
    return preconditioner.independence(this.#model, (a) => ++seen[members[a] % width] < classes);
  }

  /** Returns whether it got within what is allowed. */
  minimize(lambda: number, accuracy: Accuracy): boolean {
    this.#smooth.weigh?.(lambda);
    return this.#smooth.exact ? this.#solveExact(lambda, accuracy) : this.#descend(lambda, accuracy);
  }

  #nextModel(): Quadratic {
    this.#model = this.#smooth.quadratic(this.#set, this.#smooth.suitsGram(this.#set));
    return this.#model;
  }

  /** A loss that equals its model takes one step. More are only needed to polish, each undoing the rounding of the last. */
  #solveExact(lambda: number, { allowed, sought }: Accuracy): boolean {
    const { curvature, inner } = this;
    const polishing = sought < allowed;
    for (let iteration = 0, previous = Infinity; iteration < MOST_ITERATIONS; iteration++) {
      const guessed = this.#guessed;
      const model = this.#nextModel();
      if (guessed && !polishing && this.#onCourse(model, lambda, ROUNDING * allowed)) return true;
      const goal = { lambda, tolerance: sought, share: 1e-14, first: iteration === 0, frozen: false };
      const fall = inner.minimize(model, goal);
      const { converged } = inner;
      this.evaluate(guessed && converged && !polishing && this.#guesses % CYCLE >= 2 ? model : undefined);
      if (converged ? !polishing || fall <= sought : !model.exhausted) return converged;
      if (fall > SLOW * previous) {
        // It may be a Hessian left from single precision, and not the limit of double, that holds the steps up.
        if (curvature.rough && !this.#smooth.rounded) curvature.refresh();
        else if (converged && fall <= allowed) return true;
      }
      previous = guessed ? Infinity : fall;
    }
    return false;
  }

  #descend(lambda: number, { allowed, sought }: Accuracy): boolean {
    const smooth = this.#smooth;
    const set = this.#set;
    const accepted = this.#accepted;
    const { curvature, inner } = this;
    const polishing = sought < allowed;
    const jumps = set.terms.penalty.concavity === Infinity;
    for (let iteration = 0, previous = Infinity, failures = 0; iteration < MOST_ITERATIONS; iteration++) {
      const guessed = this.#guessed;
      const known = guessed ? set.earlier : set.values;
      for (let a = 0; a < set.count; a++) accepted[a] = known[a];
      const { fresh, stiffness } = curvature;
      const frozen = failures >= FAILED_JUMPS;
      const convex = set.terms.convex || frozen;
      const model = this.#nextModel();
      const goal = { lambda, tolerance: sought, share: CLOSE, first: iteration === 0, frozen };
      const fall = stiffness * inner.minimize(model, goal);
      const lifted = curvature.lift > 0;
      const converged = inner.converged && !lifted;
      const stalled = fall > SLOW * previous;
      if (!guessed && !polishing && converged && fall <= allowed && (fresh || !stalled)) {
        // The step only served to measure what is left. The point stays where its gradient is known.
        this.#swap();
        this.#ahead = set.count;
        return true;
      }
      const taken = this.#search(lambda, guessed ? 1 : convex ? 60 : 5, smooth.roughness > 0 ? allowed : 0);
      // Steps that were stiffened to keep a jump in check are slow for that reason alone.
      const held = jumps && stiffness > 1;
      const spent = !held && (polishing && (convex || jumps) && lambda > 0 ? fall > STUCK * previous : stalled);
      if (!guessed && converged && (fall <= sought || (spent && fresh && fall <= allowed))) return true;
      // Where sweeps read the data, a step that only measures what is left costs as much as any other.
      const swept = taken === 1 && converged && !polishing && !model.entries;
      if (swept && inner.estimateLeft(model, smooth.gradient, lambda, allowed) <= allowed) return true;
      const waste = guessed ? 0 : 1 + inner.clipped / 3;
      if (taken < 1 && jumps && ++failures === FAILED_JUMPS) curvature.refresh();
      else curvature.afterStep({ taken, large: fall > allowed, stalled, fresh, waste, convex });
      previous = guessed || lifted ? Infinity : fall;
    }
    return false;
  }

  /** Between two changes of its support a lasso's path is straight, so a guess may be the solution itself. Takes it if so. */
  #onCourse(model: Quadratic, lambda: number, rounding: number): boolean {
    if (!(this.inner.estimateLeft(model, this.#smooth.gradient, lambda, rounding) <= rounding)) return false;
    this.evaluate();
    return true;
  }

  /** The working set's values after the step that only measured what was left. They are better, but have no evidence. */
  valuesAhead(): Float64Array {
    const { values, count } = this.#set;
    for (let a = this.#ahead; a < count; a++) this.#accepted[a] = values[a];
    return this.#accepted;
  }

  #swap(): void {
    const { values, count } = this.#set;
    const accepted = this.#accepted;
    for (let a = 0; a < count; a++) {
      const value = values[a];
      values[a] = accepted[a];
      accepted[a] = value;
    }
  }

  /**
   * Halves the step until the objective falls, and returns the share of it that was taken. A step that came from a guess,
   * or across a concave penalty, need not descend anywhere along its line, so it gets few `tries`.
   */
  #search(lambda: number, tries: number, noise: number): number {
    const { values, count } = this.#set;
    const accepted = this.#accepted;
    this.#swap();
    const ceiling = (this.loss + this.penalty(lambda)) * (1 + 1e-13) + noise + 1e-300;
    this.#swap();
    for (let halvings = 0; halvings < tries; halvings++) {
      this.evaluate();
      if (this.loss + this.penalty(lambda) <= ceiling) return 0.5 ** halvings;
      for (let a = 0; a < count; a++) values[a] = (values[a] + accepted[a]) / 2;
    }
    for (let a = 0; a < count; a++) values[a] = accepted[a];
    this.evaluate();
    return 0;
  }
}
