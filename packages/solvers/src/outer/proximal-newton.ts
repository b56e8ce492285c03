import type { Workspace } from "@shrinkfit/linalg/internal";
import { InnerSolver } from "../inner/inner-solver.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import type { Smooth } from "../smooth/smooth.js";
import { HessianSchedule } from "./hessian-schedule.js";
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
// Among columns that depend on each other, rounding alone can seem to gain up to this share of what is allowed.
const NOISE = 1e-6;
// An exact model's own gradient spares a product. A guess carries on the rounding of the last two, so two in a row of
// every so many are computed afresh.
const CYCLE = 8;
// A model of the very loss is solved to this share of its gain, which is as far as rounding lets it.
const EXACTLY = 1e-14;
// How often the line search halves a step. One from a guess, or across a concave penalty, need not descend anywhere.
const HALVINGS = { guessed: 1, concave: 5, convex: 60 };
// Two objectives that differ by less than this share cannot be told apart.
const SAME_OBJECTIVE = 1e-13;
// A fresh Hessian would have spared about an iteration for every so many steps that ended early.
const CLIPS_PER_ITERATION = 3;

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
  readonly schedule: HessianSchedule;
  readonly #inner: InnerSolver;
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
    this.schedule = new HessianSchedule(smooth, set);
    this.#inner = new InnerSolver(space, set);
    this.#accepted = space.scratch(set.terms.size);
  }

  /** Takes the working set's values as they are. The gradient there may be known already, by position. */
  evaluate(known?: Pick<Quadratic, "slope">): void {
    this.loss = (known && this.#smooth.adopt?.(this.#set, known)) ?? this.#smooth.evaluate(this.#set);
    this.#guessed = this.schedule.fresh = false;
    this.#ahead = 0;
  }

  /** The penalty at the working set's values, which must have been evaluated. */
  penalty(lambda: number): number {
    return this.#set.penalty(lambda) + (this.#smooth.penalty?.setLambda(lambda) ?? 0);
  }

  /**
   * Carries the values and the gradient on along the path, by `ratio` times their last change. Where sweeps read the
   * data, a pass for the true gradient and curvature there is cheaper than sweeping twice.
   */
  guess(ratio: number): void {
    const smooth = this.#smooth;
    const set = this.#set;
    const { values, earlier, count } = set;
    const measured = ratio !== 0 && !smooth.exact && !smooth.costs.suitsGram(set);
    if (!measured) this.schedule.beforeLambda();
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
    if (this.loss <= before) this.schedule.refresh();
    else this.retreat();
  }

  /** Goes back to the solution at the λ before, and takes the Hessian there. */
  retreat(): void {
    const { values, earlier, count } = this.#set;
    values.set(earlier.subarray(0, count));
    this.evaluate();
    this.schedule.refresh();
  }

  /** How far the columns of the last model are from depending on each other, from 0 to 1. */
  independence(): number {
    const { classes, width, coupled } = this.#smooth.scaling;
    if (!this.#model) return 0;
    if (!coupled) return this.#inner.independence(this.#model);
    // A column that is in every class depends on itself, which shows at the last of them and does no harm.
    const { members } = this.#set;
    const seen = new Uint16Array(width);
    return this.#inner.independence(this.#model, (a) => ++seen[members[a] % width] < classes);
  }

  /** Returns whether it got within what is allowed. */
  minimize(lambda: number, accuracy: Accuracy): boolean {
    this.#smooth.penalty?.setLambda(lambda);
    this.schedule.setLambda(lambda);
    return this.#smooth.exact ? this.#solveExact(lambda, accuracy) : this.#descend(lambda, accuracy);
  }

  #nextModel(): Quadratic {
    this.#model = this.#smooth.hessian.model(this.#set, this.#smooth.costs.suitsGram(this.#set));
    return this.#model;
  }

  /** A loss that equals its model takes one step. More are only needed to polish, each undoing the rounding of the last. */
  #solveExact(lambda: number, { allowed, sought }: Accuracy): boolean {
    const inner = this.#inner;
    const polishing = sought < allowed;
    for (let iteration = 0, previous = Infinity; iteration < MOST_ITERATIONS; iteration++) {
      const guessed = this.#guessed;
      const mayTrustGuess = guessed && !polishing;
      const model = this.#nextModel();
      if (mayTrustGuess && this.#onCourse(model, lambda, ROUNDING * allowed)) return true;
      const goal = {
        lambda,
        tolerance: sought,
        share: EXACTLY,
        noise: NOISE * allowed,
        first: iteration === 0,
        frozen: false,
      };
      const fall = inner.minimize(model, goal);
      const { converged } = inner;
      const mayAdoptGradient = mayTrustGuess && converged && this.#guesses % CYCLE >= 2;
      this.evaluate(mayAdoptGradient ? model : undefined);
      if (converged && (!polishing || fall <= sought)) return true;
      // An exhausted model is followed by a better one. Any other would only fail again.
      if (!converged && !model.exhausted) return false;
      if (fall > SLOW * previous) {
        const heldUpByOldRounding = this.schedule.rounded && !this.#smooth.rounding;
        if (heldUpByOldRounding) this.schedule.refresh();
        else if (converged && fall <= allowed) return true;
      }
      previous = guessed ? Infinity : fall;
    }
    return false;
  }

  #descend(lambda: number, { allowed, sought }: Accuracy): boolean {
    const smooth = this.#smooth;
    const set = this.#set;
    const inner = this.#inner;
    const { schedule } = this;
    const { jumps } = set.terms;
    const polishing = sought < allowed;
    for (let iteration = 0, previous = Infinity, failures = 0; iteration < MOST_ITERATIONS; iteration++) {
      const guessed = this.#guessed;
      const known = guessed ? set.earlier : set.values;
      for (let a = 0; a < set.count; a++) this.#accepted[a] = known[a];
      const { fresh, inflation, damping } = schedule;
      const frozen = failures >= FAILED_JUMPS;
      const convex = set.terms.convex || frozen;
      const model = this.#nextModel();
      const goal = { lambda, tolerance: sought, share: CLOSE, noise: NOISE * allowed, first: iteration === 0, frozen };
      const fall = inflation * inner.minimize(model, goal);
      const solved = inner.converged && damping === 0;
      // Only then does the model's fall say how much is left to gain.
      const measured = solved && !guessed;
      const stalled = fall > SLOW * previous;
      const closeEnough = fall * schedule.doubt <= allowed && (fresh || !stalled);
      if (measured && closeEnough && !polishing) {
        // The step only served to measure what is left. The point stays where its gradient is known.
        this.#swap();
        this.#ahead = set.count;
        return true;
      }

      const halvings = guessed ? HALVINGS.guessed : convex ? HALVINGS.convex : HALVINGS.concave;
      const taken = this.#search(lambda, halvings, smooth.rounding?.hessianNoise ? allowed : 0);
      const mayBeOnTail = polishing && lambda > 0 && (convex || jumps);
      // Steps that were shortened to keep a jump in check are slow for that reason alone.
      const restrained = jumps && inflation > 1;
      const stuck = fresh && !restrained && (mayBeOnTail ? fall > STUCK * previous : stalled);
      if (measured && (fall <= sought || (stuck && fall <= allowed))) return true;
      // Where sweeps read the data, a step that only measures what is left costs as much as any other.
      const estimateWillDo = !model.entries && taken === 1 && solved && !polishing;
      if (estimateWillDo && inner.estimateLeft(model, smooth.gradient, lambda, allowed) <= allowed) return true;

      const waste = guessed ? 0 : 1 + inner.clipped / CLIPS_PER_ITERATION;
      const failedJump = jumps && taken < 1;
      if (failedJump && ++failures === FAILED_JUMPS) schedule.refresh();
      else schedule.afterStep({ taken, large: fall > allowed, stalled, fresh, waste, convex });
      previous = guessed || damping > 0 ? Infinity : fall;
    }
    return false;
  }

  /** Between two changes of its support a lasso's path is straight, so a guess may be the solution itself. Takes it if so. */
  #onCourse(model: Quadratic, lambda: number, rounding: number): boolean {
    if (!(this.#inner.estimateLeft(model, this.#smooth.gradient, lambda, rounding) <= rounding)) return false;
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

  /** Halves the step until the objective falls, and returns the share of it that was taken. */
  #search(lambda: number, tries: number, noise: number): number {
    const { values, count } = this.#set;
    const accepted = this.#accepted;
    this.#swap();
    const ceiling = (this.loss + this.penalty(lambda)) * (1 + SAME_OBJECTIVE) + noise + 1e-300;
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
