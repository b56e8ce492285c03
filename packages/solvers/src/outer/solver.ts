import { failure } from "@shrinkfit/core";
import { Slab, type Workspace } from "@shrinkfit/linalg/internal";
import type { Settings } from "../problem/settings.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import type { Evidence } from "../results.js";
import type { Smooth } from "../smooth/smooth.js";
import { Admission } from "./admission.js";
import { dualityGap, kktViolation } from "./evidence.js";
import { PenaltyLayout } from "./penalty-layout.js";
import { ENTRY_SHARE, singleSuffices } from "./precision.js";
import { type Accuracy, ProximalNewton } from "./proximal-newton.js";
import { SmoothedNewton } from "./smoothed-newton.js";
import { WorkingSet, type WorkingSetView } from "./working-set.js";

// What is left to gain is only estimated, so the solver aims this far below the tolerance.
const MARGIN = 0.3;
// A polished fit's excess, as a share of the null objective: its square root is about the error of a coefficient.
const POLISHED = 1e-24;
// Without a factor each further digit costs as much as the first.
const POLISHED_BY_SWEEPS = 1e-18;
const NULL_TOLERANCE = 1e-9;
// Up to this many coordinates, choosing a working set costs more than it saves.
const FEW = 40;
// Newcomers to the working set that stand to gain less than this share of what is sought need no further solve.
const NEGLIGIBLE_NEWCOMERS = 1e-4;
// A guess that goes further than this many times the last step is not worth making.
const LONGEST_GUESS = 2;

/**
 * Solves one problem at one λ after another, each from where the last ended. It starts at the model with no penalized
 * feature. Others read its state, and change it only through its methods.
 */
export class Solver {
  readonly terms: PenaltyLayout;
  /** For its solutions, which outlive the workspace. */
  readonly slab: Slab = new Slab(2 ** 14);
  /** The loss of an intercept alone. */
  readonly nullLoss: number;
  readonly #set: WorkingSet;
  readonly #admission: Admission;
  readonly #newton: ProximalNewton;
  #lambda = Infinity;
  #converged = true;
  #earlierLambda = Infinity;
  /** How far the last step went, per unit of log λ. */
  #pace = 0;
  #everyoneIn = false;
  /** The duality gap that `certify` found, until the point moves. */
  #gap: number | undefined;

  constructor(
    readonly space: Workspace,
    readonly smooth: Smooth,
    readonly settings: Settings,
    identityLink: boolean,
  ) {
    this.terms = new PenaltyLayout(settings, smooth.scaling, identityLink);
    this.#set = new WorkingSet(space, this.terms);
    this.#newton = smooth.smoothing
      ? new SmoothedNewton(space, smooth, this.#set, smooth.smoothing)
      : new ProximalNewton(space, smooth, this.#set);
    // A fold with one class has a null loss of 0, and no tolerance can be a share of that.
    this.nullLoss = this.#fitIntercepts(identityLink ? 1e-280 : 1e-15);
    this.#admission = new Admission(space, smooth, this.#set);
    this.#fitFreeFeatures();
    this.completeGradient();
  }

  /** Returns their loss, or `floor` if that is more. */
  #fitIntercepts(floor: number): number {
    const [set, newton, { smooth }] = [this.#set, this.#newton, this];
    const { features, classes, width } = smooth.scaling;
    for (let k = 0; width > features && k < classes; k++) {
      set.add(k * width + features);
      set.values[k] = smooth.start;
    }
    newton.evaluate();
    newton.schedule.refresh();
    if (!Number.isFinite(newton.loss)) {
      const message = "the loss is not finite even without features; look at the size of y and of the offset";
      throw failure("infinite-loss", message, RangeError);
    }
    for (let pass = 0; !smooth.exact && pass < 2; pass++) {
      const scale = Math.max(newton.loss, floor);
      newton.minimize(0, { allowed: NULL_TOLERANCE * scale, sought: POLISHED * scale });
      newton.schedule.refresh();
    }
    newton.schedule.nullCurvature = smooth.hessian.meanCurvature;
    return Math.max(this.loss, floor);
  }

  #fitFreeFeatures(): void {
    const [set, { terms }] = [this.#set, this];
    const intercepts = set.count;
    const excludesZero = (j: number): boolean => terms.bounded && (terms.lower(j) > 0 || terms.upper(j) < 0);
    this.#admission.addAll((j) => terms.multipliers[j] === 0 || excludesZero(j));
    if (set.count === intercepts) return;
    this.#newton.evaluate();
    // At so large a λ, a penalized coordinate whose bounds exclude 0 stays on the nearer one.
    const held = set.multipliers.subarray(0, set.count).some((multiplier) => multiplier > 0);
    if (!held) this.#newton.minimize(0, this.accuracy(true));
  }

  get set(): WorkingSetView {
    return this.#set;
  }

  /** The λ of the present point; Infinity before the first. */
  get lambda(): number {
    return this.#lambda;
  }

  get converged(): boolean {
    return this.#converged;
  }

  get loss(): number {
    return this.smooth.smoothing?.exact().loss ?? this.#newton.loss;
  }

  penalty(lambda: number): number {
    return this.#newton.penalty(lambda);
  }

  /** By position: a point that is a step better than the present one, if the last solve left one. It has no evidence. */
  valuesAhead(): Float64Array {
    return this.#newton.valuesAhead();
  }

  /** How far the columns in use are from depending on each other, from 0 to 1. */
  independence(): number {
    return this.#newton.independence();
  }

  accuracy(polish: boolean): Accuracy {
    const allowed = MARGIN * this.settings.tolerance * this.nullLoss;
    if (!polish) return { allowed, sought: allowed };
    const share = this.smooth.costs.suitsGram(this.#set) ? POLISHED : POLISHED_BY_SWEEPS;
    return { allowed, sought: Math.min(allowed / 2, share * this.nullLoss) };
  }

  /** The least λ at which no coordinate would join the working set, if there is one. The penalty must have a kink. */
  entryLambda(): number | undefined {
    return this.#admission.entryLambda();
  }

  /** Makes the gradient exact at every coordinate. */
  completeGradient(): void {
    this.#admission.completeGradient();
  }

  /** Takes the Hessian at the present point. */
  refreshHessian(): void {
    this.#newton.schedule.refresh();
  }

  /** Puts every coordinate into the working set. */
  admitAll(): void {
    if (this.#everyoneIn) return;
    this.#admission.addAll();
    this.#admission.arrange();
    this.#newton.evaluate();
    this.#everyoneIn = true;
  }

  /** The loss's quadratic model over every coordinate. */
  wholeModel(): Quadratic {
    this.admitAll();
    const { hessian, costs, penalty } = this.smooth;
    penalty?.setLambda(0);
    return hessian.model(this.#set, costs.suitsGram(this.#set));
  }

  /** Moves to these values, given by position. The gradient there may be known already. */
  moveTo(values: Float64Array, known?: Pick<Quadratic, "slope">): void {
    this.#set.values.set(values);
    this.#newton.evaluate(known);
    this.#earlierLambda = Infinity;
    this.#gap = undefined;
  }

  /** Takes the present point for the solution at λ, on the word of whoever found it by other means. */
  accept(lambda: number, converged: boolean): void {
    this.#lambda = lambda;
    this.#converged = converged;
  }

  /** Takes the present point for the solution at λ, and returns whether its duality gap shows it to be good enough. */
  certify(lambda: number): boolean {
    this.#lambda = lambda;
    this.#gap = this.#dualityGap();
    this.#converged = (this.#gap ?? Infinity) <= this.accuracy(false).allowed;
    return this.#converged;
  }

  /** Confines the solver to some coordinates, with these values, until the next `solve`. */
  confine(values: ReadonlyMap<number, number>): void {
    const set = this.#set;
    this.#admission.retain((a) => values.has(set.members[a]));
    for (const coordinate of values.keys()) this.#admission.add(coordinate);
    this.#everyoneIn = false;
    this.moveTo(Float64Array.from(set.members.subarray(0, set.count), (coordinate) => values.get(coordinate) ?? 0));
  }

  /** The working set's non-zero and free coordinates, with their values. */
  snapshot(): Map<number, number> {
    const { members, values, multipliers, count } = this.#set;
    const kept = new Map<number, number>();
    for (let a = 0; a < count; a++) if (values[a] !== 0 || multipliers[a] === 0) kept.set(members[a], values[a]);
    return kept;
  }

  /** Minimizes the loss alone, over the working set as it is. */
  refit(accuracy: Accuracy): void {
    this.accept(0, this.#newton.minimize(0, accuracy));
  }

  solve(lambda: number, polish = false): void {
    const { terms, smooth } = this;
    const newton = this.#newton;
    this.#gap = undefined;
    if (!terms.kinked || lambda === 0 || terms.size <= FEW) this.admitAll();
    const ratio = this.#nextStep(lambda);
    const worthGuessing = terms.convex && lambda > 0 && ratio > 0 && ratio < LONGEST_GUESS;
    newton.guess(worthGuessing ? ratio : 0);
    if (!this.#everyoneIn) this.#admission.anticipate(lambda);
    this.#earlierLambda = this.#lambda;
    this.#lambda = lambda;

    // Polishing is wasted on a working set that is still to grow, and on rounded data.
    const rough = this.accuracy(false);
    if (!polish || !this.#everyoneIn || smooth.rounding) this.#settle(rough);
    const { rounding } = smooth;
    const spoiled = rounding && !(this.#converged && singleSuffices(this, rounding, newton.schedule, rough.allowed));
    if (!polish && !spoiled) return;
    if (rounding) {
      rounding.refine();
      // Rounding can leave the Hessian of dependent columns indefinite, and steps on that lead anywhere.
      if (spoiled) newton.retreat();
      else newton.evaluate();
    }
    this.#settle(this.accuracy(polish));
  }

  /** The step to the solution at λ, as a multiple of the last one. */
  #nextStep(lambda: number): number {
    if (this.terms.kinked) return (this.#lambda - lambda) / (this.#earlierLambda - this.#lambda);
    if (this.smooth.penalty) return 0;
    // A ridge path speeds up and then slows down in log λ, so its last change of pace is carried on.
    // Free columns may depend on each other, and a drift among them would feed on its own pace.
    const { values, earlier, multipliers, count } = this.#set;
    let squares = 0;
    for (let a = 0; a < count; a++) if (multipliers[a] > 0) squares += (values[a] - earlier[a]) ** 2;
    const span = Math.log(this.#earlierLambda / this.#lambda);
    const before = this.#pace;
    this.#pace = Math.sqrt(squares) / span;
    return ((this.#pace / before) * Math.log(this.#lambda / lambda)) / span;
  }

  /** Minimizes over the working set, and again for as long as outsiders ask to come in. */
  #settle(accuracy: Accuracy): void {
    const negligible = this.terms.convex ? NEGLIGIBLE_NEWCOMERS * accuracy.sought : 0;
    do this.#converged = this.#newton.minimize(this.#lambda, accuracy);
    while (!this.#everyoneIn && this.#admission.check(this.#lambda) > negligible);
  }

  #dualityGap(): number | undefined {
    const gap = dualityGap(this.#set, this.smooth, this.#lambda, this.loss, this.nullLoss);
    if (gap === undefined) return gap;
    const { rounding, smoothing } = this.smooth;
    return (
      gap + (rounding?.entryNoise ? ENTRY_SHARE * this.accuracy(false).allowed : 0) + (smoothing?.exact().gap ?? 0)
    );
  }

  evidence(): Evidence {
    const { loss, smooth, terms } = this;
    const penalty = this.penalty(this.#lambda);
    // Where the loss has flattened out, a bound would cut the step short and hide its slope.
    const curvature = Math.max(smooth.hessian.meanCurvature, terms.bounded ? this.#newton.schedule.nullCurvature : 0);
    const violation = kktViolation(this.#set, smooth, this.#lambda, curvature);
    const converged = this.#converged && Number.isFinite(loss + penalty + violation);
    return { converged, kktViolation: violation, dualityGap: this.#gap ?? this.#dualityGap(), loss, penalty };
  }
}
