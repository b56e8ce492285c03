import type { Smooth } from "../smooth/smooth.js";
import type { WorkingSet } from "./working-set.js";

// Curvature that is too high hides what is left to gain, so no slow step would show it. It is looked for every so many λ.
const AUDIT = 5;
const FIRST_LIFT = 0.016;
const LEAST_LIFT = 1e-3;

/** How a step under the present curvature went. */
export interface StepReport {
  /** The share of the step that the line search took. */
  taken: number;
  /** It promised more than is allowed to be left. */
  large: boolean;
  /** It was not much shorter than the last. */
  stalled: boolean;
  /** The curvature was that of the point where the step began. */
  fresh: boolean;
  /** How many iterations' work a fresh curvature might have spared. */
  waste: number;
  /** The objective was convex along it. */
  convex: boolean;
}

/**
 * Decides when the loss's curvature is taken afresh, and how far it is raised after steps that overshoot. It is kept
 * until the iterations that it wastes add up to its cost.
 */
export class Curvature {
  /** It is that of the present point. */
  fresh: boolean = false;
  /** It was taken while the data were in single precision. */
  rough: boolean = false;
  /** The factor on all of it. */
  stiffness: number = 1;
  /** The share of its mean that every row is given on top of its own. */
  lift: number = 0;
  /** Its mean under an intercept alone. */
  nullMean: number = 1;
  readonly #smooth: Smooth;
  readonly #set: WorkingSet;
  #wasted = 0;
  #age = 0;

  constructor(smooth: Smooth, set: WorkingSet) {
    this.#smooth = smooth;
    this.#set = set;
  }

  refresh(stiffness = 1, lift = 0): void {
    this.#smooth.refresh(stiffness, lift);
    this.stiffness = stiffness;
    this.lift = lift;
    this.#wasted = this.#age = 0;
    this.fresh = true;
    this.rough = this.#smooth.rounded;
  }

  beforeLambda(): void {
    const smooth = this.#smooth;
    if (smooth.exact) return;
    if (smooth.refreshCost(this.#set) < 1 || (++this.#age % AUDIT === 0 && smooth.outdated?.(this.#set)))
      this.refresh();
  }

  afterStep({ taken, large, stalled, fresh, waste, convex }: StepReport): void {
    const { lift, stiffness } = this;
    if (taken < 1 && !convex) this.refresh(fresh ? this.#restrain(taken) : 1);
    else if (taken < 0.5 && fresh && large) this.refresh(1, Math.min(1, Math.max(4 * lift, FIRST_LIFT)));
    else if (taken < 1) this.refresh(1, large ? lift : 0);
    else if (lift > 0) this.refresh(1, large && lift > LEAST_LIFT ? lift / 4 : 0);
    else if (stalled || stiffness > 1) this.refresh(Math.max(1, stiffness / 2));
    else if (waste > 0) {
      this.#wasted += waste;
      if (this.#wasted > this.#smooth.refreshCost(this.#set)) this.refresh();
    }
  }

  /**
   * Where the loss has flattened out, its model promises that dropping a feature costs nothing. Such moves are from now
   * on judged by the curvature of the model without features. Returns the stiffness for the next model.
   */
  #restrain(taken: number): number {
    if (this.#set.floors) return taken > 0 ? this.stiffness : 4 * this.stiffness;
    this.#set.floors = this.#smooth.variances.map((variance) => variance * this.nullMean);
    return 1;
  }
}
