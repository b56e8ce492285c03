import type { Smooth } from "../smooth/smooth.js";
import type { WorkingSet } from "./working-set.js";

// Curvature that is too high hides what is left to gain, so no slow step would show it. It is looked for every so many λ.
const AUDIT_EVERY = 5;
const FIRST_DAMPING = 0.016;
const LEAST_DAMPING = 1e-3;
const DAMPING_STEP = 4;
const MOST_DOUBT = 2;

/** How a step under the present Hessian went. */
export interface StepReport {
  /** The share of the step that the line search took. */
  taken: number;
  /** It promised more than is allowed to be left. */
  large: boolean;
  /** It was not much shorter than the last. */
  stalled: boolean;
  /** The Hessian was that of the point where the step began. */
  fresh: boolean;
  /** How many iterations' work a fresh Hessian might have spared. */
  waste: number;
  /** The objective was convex along it. */
  convex: boolean;
}

/**
 * Decides when the Hessian is taken afresh, and how far it is raised after steps that overshoot, as in the method of
 * Levenberg and Marquardt. It is kept until the iterations that it wastes add up to its cost.
 */
export class HessianSchedule {
  /** The Hessian is that of the present point. */
  fresh: boolean = false;
  /** It was taken while the data were in single precision. */
  rounded: boolean = false;
  /** The factor on all of it. */
  inflation: number = 1;
  /** The share of the mean curvature that every row is given on top of its own. */
  damping: number = 0;
  /** The mean curvature under an intercept alone. */
  nullCurvature: number = 1;
  readonly #smooth: Smooth;
  readonly #set: WorkingSet;
  #wasted = 0;
  #age = 0;
  /** The first λ that this Hessian served, and the present one. */
  #firstLambda = 0;
  #lambda = 0;

  constructor(smooth: Smooth, set: WorkingSet) {
    this.#smooth = smooth;
    this.#set = set;
  }

  refresh(inflation = 1, damping = 0): void {
    this.#smooth.hessian.refresh(inflation, damping);
    this.inflation = inflation;
    this.damping = damping;
    this.#wasted = this.#age = this.#firstLambda = 0;
    this.fresh = true;
    this.rounded = Boolean(this.#smooth.rounding);
  }

  setLambda(lambda: number): void {
    this.#firstLambda ||= lambda;
    this.#lambda = lambda;
  }

  /** By what factor the Hessian may understate what is left to gain. Where rows are separated, curvature falls with λ. */
  get doubt(): number {
    return this.#firstLambda > this.#lambda ? Math.min(MOST_DOUBT, this.#firstLambda / this.#lambda) : 1;
  }

  beforeLambda(): void {
    const { exact, costs, hessian } = this.#smooth;
    if (exact) return;
    const cost = costs.refreshCost(this.#set);
    // An audit sees only single columns, and the loss may have flattened along a mixture of them.
    const due = cost < 1 || ++this.#age >= AUDIT_EVERY * cost;
    if (due || (this.#age % AUDIT_EVERY === 0 && hessian.outdated?.(this.#set))) this.refresh();
  }

  afterStep({ taken, large, stalled, fresh, waste, convex }: StepReport): void {
    const { damping, inflation } = this;
    const overshot = taken < 1;
    const overshotFar = taken < 0.5 && fresh && large;
    if (overshot && !convex) this.refresh(fresh ? this.#restrain(taken) : 1);
    else if (overshotFar) this.refresh(1, Math.min(1, Math.max(DAMPING_STEP * damping, FIRST_DAMPING)));
    else if (overshot) this.refresh(1, large ? damping : 0);
    else if (damping > 0) this.refresh(1, large && damping > LEAST_DAMPING ? damping / DAMPING_STEP : 0);
    else if (stalled || inflation > 1) this.refresh(Math.max(1, inflation / 2));
    else if (waste > 0) {
      this.#wasted += waste;
      if (this.#wasted > this.#smooth.costs.refreshCost(this.#set)) this.refresh();
    }
  }

  /**
   * Where the loss has flattened out, its model promises that dropping a feature costs nothing. Such moves are from now
   * on judged by the curvature of the model without features. Returns the inflation for the next model.
   */
  #restrain(taken: number): number {
    if (this.#set.floors) return taken > 0 ? this.inflation : DAMPING_STEP * this.inflation;
    this.#set.floors = this.#smooth.variances.map((variance) => variance * this.nullCurvature);
    return 1;
  }
}
