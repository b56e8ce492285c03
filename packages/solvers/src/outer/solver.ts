import { Slab, type Workspace } from "@shrinkfit/linalg";
import type { Settings } from "../problem/settings.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import type { Evidence } from "../results.js";
import type { Smooth } from "../smooth/smooth.js";
import { Admission } from "./admission.js";
import { dualityGap, kktViolation } from "./evidence.js";
import { ENTRY_SHARE, singleSuffices } from "./precision.js";
import { type Accuracy, ProximalNewton } from "./proximal-newton.js";
import { Terms } from "./terms.js";
import { WorkingSet } from "./working-set.js";

// What is left to gain is only estimated, so the solver aims this far below the tolerance.
const MARGIN = 0.3;
// A polished fit's excess, as a share of the null objective: its square root is about the error of a coefficient.
const POLISHED = 1e-24;
// Without a factor each further digit costs as much as the first.
const POLISHED_BY_SWEEPS = 1e-18;
// Up to this many coordinates, choosing a working set costs more than it saves.
const FEW = 40;

/** Solves one problem at one λ after another, each from where the last ended. It starts at the model with no penalized feature. */
export class Solver {
  readonly terms: Terms;
  readonly set: WorkingSet;
  readonly admission: Admission;
  readonly newton: ProximalNewton;
  /** For its solutions, which outlive the workspace. */
  readonly slab: Slab = new Slab(2 ** 14);
  /** The loss of an intercept alone. */
  readonly nullLoss: number;
  /** The λ of the present point; Infinity before the first. */
  lambda: number = Infinity;
  converged: boolean = true;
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
    const { features, classes, width } = smooth.scaling;
    const terms = new Terms(settings, smooth.scaling, identityLink);
    const set = new WorkingSet(space, terms);
    const newton = new ProximalNewton(space, smooth, set);
    [this.terms, this.set, this.newton] = [terms, set, newton];

    for (let k = 0; width > features && k < classes; k++) {
      set.add(k * width + features);
      set.values[k] = smooth.start;
    }
    newton.evaluate();
    newton.curvature.refresh();
    if (!Number.isFinite(newton.loss))
      throw new RangeError("the loss is not finite even without features; look at the size of y and of the offset");
    // A fold with one class has a null loss of 0, and no tolerance can be a share of that.
    const floor = identityLink ? 1e-280 : 1e-15;
    for (let pass = 0; !smooth.exact && pass < 2; pass++) {
      const scale = Math.max(newton.loss, floor);
      newton.minimize(0, { allowed: 1e-9 * scale, sought: POLISHED * scale });
      newton.curvature.refresh();
    }
    this.nullLoss = Math.max(newton.loss, floor);
    newton.curvature.nullMean = smooth.meanCurvature;

    this.admission = new Admission(space, smooth, set);
    const intercepts = set.count;
    this.admission.addAll(
      (j) => terms.multipliers[j] === 0 || (terms.bounded && (terms.lower(j) > 0 || terms.upper(j) < 0)),
    );
    if (set.count > intercepts) {
      newton.evaluate();
      // At so large a λ, a penalized coordinate whose bounds exclude 0 stays on the nearer one.
      const held = set.multipliers.subarray(0, set.count).some((multiplier) => multiplier > 0);
      if (!held) newton.minimize(0, this.accuracy(true));
    }
    this.admission.sharpenAll();
  }

  accuracy(polish: boolean): Accuracy {
    const allowed = MARGIN * this.settings.tolerance * this.nullLoss;
    if (!polish) return { allowed, sought: allowed };
    const share = this.smooth.suitsGram(this.set) ? POLISHED : POLISHED_BY_SWEEPS;
    return { allowed, sought: Math.min(allowed / 2, share * this.nullLoss) };
  }

  /** Puts every coordinate into the working set. */
  admitAll(): void {
    if (this.#everyoneIn) return;
    this.admission.addAll();
    this.smooth.arrange?.(this.set);
    this.newton.evaluate();
    this.#everyoneIn = true;
  }

  /** Takes the working set's values, after the caller has changed them. */
  jump(known?: Pick<Quadratic, "slope">): void {
    this.newton.evaluate(known);
    this.#earlierLambda = Infinity;
    this.#gap = undefined;
  }

  /** Takes the present point for the solution at λ, and returns whether its duality gap shows it to be good enough. */
  certify(lambda: number): boolean {
    this.lambda = lambda;
    this.#gap = this.#dualityGap();
    this.converged = (this.#gap ?? Infinity) <= this.accuracy(false).allowed;
    return this.converged;
  }

  /** Confines the solver to some coordinates, with these values, until the next `solve`. */
  confine(values: ReadonlyMap<number, number>): void {
    const { set, admission } = this;
    admission.retain((a) => values.has(set.members[a]));
    for (const coordinate of values.keys()) admission.add(coordinate);
    for (let a = 0; a < set.count; a++) set.values[a] = values.get(set.members[a]) ?? 0;
    this.#everyoneIn = false;
    this.jump();
  }

  /** The working set's non-zero and free coordinates, with their values. */
  snapshot(): Map<number, number> {
    const { members, values, multipliers, count } = this.set;
    const kept = new Map<number, number>();
    for (let a = 0; a < count; a++) if (values[a] !== 0 || multipliers[a] === 0) kept.set(members[a], values[a]);
    return kept;
  }

  solve(lambda: number, polish = false): void {
    const { terms, admission, newton, smooth } = this;
    this.#gap = undefined;
    if (!terms.kinked || lambda === 0 || terms.size <= FEW) this.admitAll();
    const ratio = this.#nextStep(lambda);
    newton.guess(terms.convex && lambda > 0 && ratio > 0 && ratio < 2 ? ratio : 0);
    if (!this.#everyoneIn) admission.anticipate(lambda);
    this.#earlierLambda = this.lambda;
    this.lambda = lambda;

    // Polishing is wasted on a working set that is still to grow, and on rounded data.
    const rough = this.accuracy(false);
    if (!polish || !this.#everyoneIn || smooth.rounded) this.#settle(rough);
    const spoiled = smooth.rounded && !(this.converged && singleSuffices(this, rough.allowed));
    if (!polish && !spoiled) return;
    if (smooth.rounded) {
      smooth.refine?.();
      newton.evaluate();
      if (spoiled) newton.curvature.refresh();
    }
    this.#settle(this.accuracy(polish));
  }

  /** The step to the solution at λ, as a multiple of the last one. */
  #nextStep(lambda: number): number {
    if (this.terms.kinked) return (this.lambda - lambda) / (this.#earlierLambda - this.lambda);
    if (this.smooth.weigh) return 0;
    // A ridge path speeds up and then slows down in log λ, so its last change of pace is carried on.
    const { values, earlier, count } = this.set;
    let squares = 0;
    for (let a = 0; a < count; a++) squares += (values[a] - earlier[a]) ** 2;
    const span = Math.log(this.#earlierLambda / this.lambda);
    const before = this.#pace;
    this.#pace = Math.sqrt(squares) / span;
    return ((this.#pace / before) * Math.log(this.lambda / lambda)) / span;
  }

  /** Minimizes over the working set, and again for as long as outsiders ask to come in. */
  #settle(accuracy: Accuracy): void {
    const { terms, admission, newton, lambda } = this;
    do this.converged = newton.minimize(lambda, accuracy);
    while (!this.#everyoneIn && admission.check(lambda) > (terms.convex ? 1e-4 * accuracy.sought : 0));
  }

  #dualityGap(): number | undefined {
    const gap = dualityGap(this.set, this.smooth, this.lambda, this.newton.loss, this.nullLoss);
    return gap !== undefined && this.smooth.entryNoise ? gap + ENTRY_SHARE * this.accuracy(false).allowed : gap;
  }

  evidence(): Evidence {
    const { loss } = this.newton;
    const penalty = this.newton.penalty(this.lambda);
    // Where the loss has flattened out, a bound would cut the step short and hide its slope.
    const curvature = Math.max(this.smooth.meanCurvature, this.terms.bounded ? this.newton.curvature.nullMean : 0);
    const violation = kktViolation(this.set, this.smooth, this.lambda, curvature);
    const converged = this.converged && Number.isFinite(loss + penalty + violation);
    return { converged, kktViolation: violation, dualityGap: this.#gap ?? this.#dualityGap(), loss, penalty };
  }
}
