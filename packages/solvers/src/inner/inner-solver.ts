import type { Workspace } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { Newton } from "./newton.js";
import { addedCurvature, stepCurvature, stepLength } from "./proximal.js";
import { Sweeper } from "./sweep.js";

const MOST_SWEEPS = 20_000;
const MOST_ROUNDS = 1000;
const SLOWEST = 0.9999;
// About what a Newton step without a factor costs.
const SWEEPS_PER_STEP = 20;
// Shuffled sweeps gain unevenly, so a slow one says less about those to come.
const SHUFFLED_PATIENCE = 100;
// Overshooting speeds up slow sweeps (successive over-relaxation), and slows down fast ones.
const MOST_OVERSHOOT = 0.25;
// Sweeps or steps that each keep more than this share of the last one's gain are slow.
const SLOW = 0.65;
// Shares of what may be left: a move not worth making; a Newton step's own error; and a last round's gain.
const NEGLIGIBLE = 1e-6;
const STEP_ERROR = 0.05;
const LAST_GAIN = 0.3;
// The rate of the sweeps is only estimated, so they aim at this share of what is allowed.
const RATE_MARGIN = 0.7;

export interface Goal {
  lambda: number;
  /** How much of the model's objective may be left to gain. */
  tolerance: number;
  /** Or this share of what has been gained, for a model that is itself only close. */
  share: number;
  /** A gain below this that no longer shrinks is only rounding. */
  noise: number;
  /** It is the first model since λ or the working set changed. */
  first: boolean;
  /** Nothing may join the support. */
  frozen: boolean;
}

/** Minimizes a quadratic plus the penalty over the working set. Sweeps find the support, and Newton steps finish. */
export class InnerSolver {
  /** Whether the last call reached its goal. */
  converged: boolean = false;
  /** How many Newton steps of the last call ended early, at 0 or a bound. */
  clipped: number = 0;
  readonly #newton: Newton;
  readonly #set: WorkingSet;
  readonly #sweeper: Sweeper;
  /** The share of its gain that a sweep has lately left to the next. */
  #rate = 0.5;
  #overshoot = 0;

  constructor(space: Workspace, set: WorkingSet) {
    this.#set = set;
    this.#sweeper = new Sweeper(set);
    this.#newton = new Newton(space, set);
  }

  /** Moves the working set's values, and returns how far the model's objective fell. */
  minimize(quadratic: Quadratic, goal: Goal): number {
    const { slope, curvature } = this.#set.terms.penalty;
    const differentiable = goal.lambda === 0 || Boolean(slope && curvature);
    this.clipped = 0;
    const { convex, kinked, bounded } = this.#set.terms;
    let fall: number;
    const supportIsKnown = goal.frozen || (!quadratic.entries && convex && !kinked && !bounded);
    if (differentiable && supportIsKnown) fall = this.#onSupport(quadratic, goal);
    else if (differentiable && quadratic.entries) fall = this.#byNewton(quadratic, goal);
    else fall = this.#bySweeps(quadratic, goal, differentiable);
    this.converged &&= Number.isFinite(fall);
    quadratic.settle?.(this.#set.values);
    return fall;
  }

  /**
   * What is left to gain, judged from a new gradient (by coordinate) and the last model's curvatures. It takes no pass
   * over the data: each coordinate moves as if it were the only one. It stops counting past `limit`.
   */
  estimateLeft({ curvatures }: Quadratic, gradient: Float64Array, lambda: number, limit: number): number {
    const set = this.#set;
    let gain = 0;
    for (let a = 0; a < set.count && gain <= limit; a += set.spans[a]) {
      const curvature = stepCurvature(set, a, curvatures[a], lambda);
      gain += 0.5 * (curvature + addedCurvature(set, a, lambda)) * stepLength(set, a, gradient, curvature, lambda) ** 2;
    }
    return gain / (1 - this.#rate);
  }

  /** The least share of a column's curvature that those before it leave unexplained, among the positions that count. */
  independence(quadratic: Quadratic, counts?: (a: number) => boolean): number {
    return this.#newton.independence(quadratic, counts);
  }

  /** With a factor a Newton step costs about what a sweep does, and no correlation slows it. */
  #byNewton(quadratic: Quadratic, { lambda, tolerance, share, noise }: Goal): number {
    const newton = this.#newton;
    let fall = 0;
    this.converged = true;
    for (let round = 0, previous = Infinity; round < MOST_ROUNDS && Number.isFinite(fall); round++) {
      const supportOnly = round === 0 ? this.#set.terms.convex : newton.outcome === "solved";
      const allowed = Math.max(tolerance, share * fall);
      let gain = this.#sweeper.sweep(quadratic, lambda, NEGLIGIBLE * allowed, supportOnly ? "support" : "all");
      if (round > 0 && supportOnly && !this.#sweeper.changed) return fall + gain;
      let steps = 0;
      do gain += newton.step(quadratic, lambda, STEP_ERROR * allowed);
      while (newton.outcome === "clipped" && ++steps <= this.#set.count);
      this.clipped += steps;
      fall += gain;
      if (quadratic.entries?.rounded && newton.metSingular) break;
      const onlyRounding = gain <= noise && gain > SLOW * previous;
      if (round > 0 && (gain <= STEP_ERROR * allowed || onlyRounding)) return fall;
      previous = gain;
    }
    this.converged = false;
    return fall;
  }

  /** Newton steps alone. With no support to find, sweeps would only stray in directions that the loss does not see, and be slow to return. */
  #onSupport(quadratic: Quadratic, { lambda, tolerance, share }: Goal): number {
    let fall = 0;
    this.converged = true;
    for (let round = 0; round < MOST_ROUNDS && !quadratic.exhausted; round++) {
      const gain = this.#newton.step(quadratic, lambda, 0.5 * Math.max(tolerance, share * fall));
      fall += gain;
      const { outcome } = this.#newton;
      if (outcome === "solved" || (outcome === "partial" && gain <= LAST_GAIN * Math.max(tolerance, share * fall)))
        return fall;
    }
    this.converged = false;
    return fall;
  }

  #bySweeps(quadratic: Quadratic, { lambda, tolerance, share, first }: Goal, differentiable: boolean): number {
    const sweeper = this.#sweeper;
    const { convex, kinked, bounded, shortSteps } = this.#set.terms;
    // The rate at which short steps decline says too little to wait on.
    const patience = shortSteps ? 0 : sweeper.shuffles ? SHUFFLED_PATIENCE : SWEEPS_PER_STEP;
    const mayOvershoot = differentiable && convex && kinked && !bounded;
    let fall = first && kinked && convex ? sweeper.sweep(quadratic, lambda, NEGLIGIBLE * tolerance, "unsettled") : 0;
    let previous = Infinity;
    let slow = 0;
    this.converged = true;
    for (let sweeps = 0; sweeps < MOST_SWEEPS && !quadratic.exhausted; sweeps++) {
      const allowed = Math.max(tolerance, share * fall);
      const gain = sweeper.sweep(
        quadratic,
        lambda,
        NEGLIGIBLE * allowed,
        "all",
        mayOvershoot ? 1 + this.#overshoot : 1,
      );
      fall += gain;
      const ratio = gain / previous;
      if (previous < Infinity) {
        // The first sweeps after a disturbance converge faster than the later ones will, so the rate is slow to fall.
        this.#rate = Math.min(SLOWEST, Math.max(ratio, 1 - 1.1 * (1 - this.#rate), 0.5));
        this.#overshoot = Math.min(MOST_OVERSHOOT, ratio);
      }
      const enough = RATE_MARGIN * allowed * (1 - this.#rate);
      // One sweep shows no rate, so it ends the search only if even the slowest would leave little.
      if (gain <= (sweeps > 0 ? enough : allowed * (1 - SLOWEST))) return fall;
      slow = ratio > SLOW && gain * ratio ** patience > enough ? slow + 1 : 0;
      previous = gain;
      if (differentiable && slow >= 2) {
        const stepGain = this.#newton.step(quadratic, lambda, STEP_ERROR * allowed);
        fall += stepGain;
        // It shows how much the sweeps had left, which a guess at the next λ will hide from them.
        if (stepGain > gain) this.#rate = Math.max(this.#rate, Math.min(SLOWEST, 1 - gain / stepGain));
        if (stepGain + gain <= LAST_GAIN * allowed && this.#newton.outcome !== "clipped") return fall;
        [previous, slow] = [Infinity, 0];
        sweeps += SWEEPS_PER_STEP;
      }
    }
    this.converged = false;
    return fall;
  }
}
