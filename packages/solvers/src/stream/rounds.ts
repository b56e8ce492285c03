import { failure } from "@shrinkfit/core";
import { Moments } from "@shrinkfit/linalg";
import type { Family } from "../families/family.js";
import type { Label } from "../options.js";
import type { PathRequest } from "../path/request.js";
import type { Settings } from "../problem/settings.js";
import type { PathData } from "../results.js";
import { type Band, Bandwidths } from "./bandwidth.js";
import { Descent, type Evaluation, type HessianAt, localModel } from "./descent.js";
import { Frame, type TrainingSet } from "./frame.js";
import { addInto, type PartSums } from "./parts.js";
import { hessianOf, type Probe, type ProbeRequest, type ProbeSums } from "./probes.js";

const MOST_ROUNDS = 60;
// The size of a last step, as a share of the null loss, after which a coefficient holds to well below 1e-6.
const POLISHED = 1e-14;
// The same for a loss with a kink, as a share of what rounding the kink costs.
const ROUNDED = { path: 0.05, polished: 1e-3 };
// A fit whose step is above this share of the null loss has yet to reach the curvature of its solution.
const FAR = 1e-4;
// The Hessians of a pass may cost about what its gradients do, or this many multiplications if that is more...
const FREE_WORK = 4e9;
const GRADIENTS_PER_FEATURE = 1 / 8;
const FEWEST_HESSIANS = 4;
// ...and they hold at most this many numbers, unless two alone are more.
const HESSIAN_NUMBERS = 2 ** 21;
// Where the loss has no minimum, each Newton step gains a fixed share, 1 − 1/e, of what is left.
const ENDLESS = { contraction: 0.2, size: 1e-9 };

/** Rows that have been summarized, and can be gone over again. */
export interface Summarized {
  family: Family;
  labels?: Label[];
  parts: readonly PartSums[];
  /** Makes one pass. */
  probe(request: ProbeRequest): Promise<ProbeSums[]>;
}

interface Start {
  from: Evaluation;
  curvature: HessianAt;
}

/** Refuses what Newton steps over a stream cannot be trusted to solve as a fit in memory does. */
export function checkStreamable({ name }: Family, { penalty }: Settings, { budget, blends = [] }: PathRequest): void {
  const asked =
    (penalty.concavity && "a penalty that is not convex") ||
    (budget !== undefined && "a budget") ||
    (blends.some((blend) => blend < 1) && "the relaxed lasso");
  if (asked)
    throw failure("bad-input", `${asked} can be streamed only with the gaussian family, not with ${name}`, RangeError);
}

/**
 * Fits any family but the gaussian in passes over the rows. A pass tries one Newton step for every λ and fold that is
 * not yet done, with an exact gradient for each and a few Hessians that they share.
 */
export class NewtonRounds {
  readonly #data: Summarized;
  readonly #settings: Settings;
  readonly #whole: Frame;
  readonly #centres: Float64Array;
  readonly #variances: Float64Array;
  readonly #rows: number;
  /** Each part's sums at the points that were probed on all rows. They give every fold its first step without a pass. */
  readonly #byPart = new WeakMap<Float64Array, Float64Array[]>();
  /** The fits on all rows so far. */
  readonly #finished: Descent[] = [];
  readonly #bandwidths: Bandwidths | undefined;
  #origin: Promise<Start> | undefined;
  #nullLoss = 0;

  constructor(data: Summarized, whole: TrainingSet) {
    const size = data.parts[0].moments.means.length;
    const all = data.parts.reduce((merged, { moments }) => merged.merge(moments), new Moments(size));
    this.#data = data;
    this.#settings = whole.settings;
    this.#centres = all.means.slice(0, -1);
    this.#variances = all.means.map((_, j) => (j < size - 1 ? all.covariance(j, j) : 1));
    this.#rows = all.rows;
    this.#whole = new Frame(whole, data.family, this.#centres);
    const spread = Math.sqrt(all.covariance(size - 1, size - 1)) || 1;
    this.#bandwidths = data.family.traits.curved ? undefined : new Bandwidths(spread, size / all.rows);
  }

  /** The path on all rows, on an automatic grid if the request has none. */
  async fitAll({ lambdas, polish }: PathRequest): Promise<PathData> {
    const origin = await this.#start();
    const model = localModel(origin.from, origin.curvature.hessian);
    const grid = lambdas ?? this.#whole.minimize(model, {}).map(({ lambda }) => lambda);
    const descents = grid.map((lambda) => new Descent(this.#whole, lambda, origin));
    this.#shareBest(descents, this.#finished);
    await this.#run(descents, polish ? POLISHED : this.#settings.tolerance);
    this.#finished.push(...descents);
    return this.#path(descents);
  }

  /** A path for each training set, all in the same passes. Each starts from the fit on all rows with the nearest λ. */
  async fitSets(sets: readonly { set: TrainingSet; lambdas: readonly number[] }[]): Promise<PathData[]> {
    const origin = await this.#start();
    const paths = sets.map(({ set, lambdas }) => {
      const frame = new Frame(set, this.#data.family, this.#centres);
      return lambdas.map((lambda) => {
        const { from, curvature } = this.#finished.find((descent) => descent.lambda === lambda) ?? origin;
        const own = this.#evaluation(
          frame,
          from.point,
          this.#byPart.get(from.point) as Float64Array[],
          from.band?.width,
        );
        // The point is copied, since a Hessian counts as a fit's own when it was taken at the very same one.
        return new Descent(frame, lambda, { from: { ...own, point: from.point.slice() }, curvature });
      });
    });
    await this.#run(paths.flat(), this.#settings.tolerance);
    return paths.map((descents) => this.#path(descents));
  }

  #path(descents: readonly Descent[]): PathData {
    const { family, labels } = this.#data;
    const solutions = descents.map((descent) => descent.solution());
    return { family: family.spec ?? family, labels, features: descents[0].frame.features, solutions };
  }

  /** The best model without a penalized feature. */
  #start(): Promise<Start> {
    this.#origin ??= (async (): Promise<Start> => {
      const point = this.#guess();
      const [sums] = await this.#probe([{ point, heldOut: -1, hessian: true, smoothing: this.#bandwidths?.first }]);
      const from = this.#evaluation(this.#whole, point, sums.slopes, this.#bandwidths?.first);
      if (!Number.isFinite(from.loss)) {
        throw failure(
          "bad-input",
          "the loss is not finite even without features; look at the size of y and of the offset",
          RangeError,
        );
      }
      // Bounds that exclude 0 rule the guess out, so it must not count as a point to fall back on.
      const { lower, upper } = this.#settings;
      const feasible = !lower?.some((bound) => bound > 0) && !upper?.some((bound) => bound < 0);
      const start = {
        from: { ...from, unitPenalty: feasible ? 0 : undefined },
        curvature: this.#curvature(this.#whole, point, sums),
      };
      const descent = new Descent(this.#whole, Infinity, start);
      this.#nullLoss = from.loss;
      await this.#run([descent], POLISHED);
      this.#nullLoss = descent.from.loss;
      return { from: { ...descent.from, unitPenalty: start.from.unitPenalty }, curvature: descent.curvature };
    })();
    return this.#origin;
  }

  /** The intercepts that are best when there is no offset. */
  #guess(): Float64Array {
    const { family, parts } = this.#data;
    const { classes, identityLink } = family;
    const width = this.#centres.length + 1;
    const totals = new Float64Array(classes + 1);
    for (const part of parts) addInto(totals, part.totals);
    const means = totals.map((total) => total / this.#whole.weight);
    if (family.link === "log" && means[0] === 0) {
      throw failure("bad-input", `y is 0 in every row, so a ${family.name} model has no finite solution`, RangeError);
    }
    const point = new Float64Array(classes * width);
    for (let k = 0; this.#settings.intercept && k < classes; k++) {
      const level = classes > 1 ? Math.log(means[k]) : identityLink ? means[0] : family.start(means[0]);
      if (!Number.isFinite(level))
        throw failure("bad-input", "every row of a class has weight 0, so it cannot be fitted", RangeError);
      point[(k + 1) * width - 1] = level - means[classes];
    }
    return point;
  }

  async #probe(probes: Probe[]): Promise<ProbeSums[]> {
    const sums = await this.#data.probe({ centres: this.#centres, parts: this.#data.parts.length, probes });
    probes.forEach(({ point, heldOut }, at) => {
      if (heldOut < 0) this.#byPart.set(point, sums[at].slopes);
    });
    return sums;
  }

  /** From one array of sums, or from one for each part. */
  #evaluation(
    { heldOut, weight }: Frame,
    point: Float64Array,
    slopes: readonly Float64Array[],
    width?: number,
  ): Evaluation {
    const total = new Float64Array(point.length + 2);
    for (const [part, sums] of slopes.entries()) if (slopes.length === 1 || part !== heldOut) addInto(total, sums);
    const [loss, curvature] = total.slice(-2).map((sum) => sum / weight);
    const band = width === undefined ? undefined : { width, share: width * curvature };
    return { point, loss, gradient: total.slice(0, -2).map((sum) => sum / weight), band };
  }

  #curvature({ weight }: Frame, point: Float64Array, sums: ProbeSums): HessianAt {
    return { point, hessian: hessianOf(sums, this.#centres, this.#data.family.classes, weight) };
  }

  #slack({ from: { band } }: Descent): number {
    return (band && this.#bandwidths?.excess(band)) ?? 0;
  }

  /** Plans a step of a loss with a kink, which is not done before its width has settled. */
  #planRounded(descent: Descent, band: Band, tolerance: number): void {
    const settled = this.#bandwidths?.after(band) === band.width;
    const share = tolerance === POLISHED ? ROUNDED.polished : ROUNDED.path;
    descent.plan(settled ? share * this.#slack(descent) : -1);
  }

  /** Only a built-in penalty is known to be proportional to λ. */
  #shareBest(descents: readonly Descent[], others: readonly Descent[]): void {
    if (!this.#settings.penalty.spec) return;
    for (const descent of descents) {
      for (const other of others) if (other.frame === descent.frame) descent.consider(other, 2 * this.#slack(descent));
    }
  }

  /** The fits at whose trials this round takes Hessians. They are evenly spread, and move on from round to round. */
  #anchors(active: readonly Descent[], round: number): Set<Descent> {
    const size = active[0].trial.length;
    const free = FREE_WORK / (this.#rows * size * size);
    const wanting = active.filter(
      (descent) =>
        free >= active.length ||
        descent.frame === this.#whole ||
        descent.lagging ||
        descent.size > FAR * this.#nullLoss,
    );
    const affordable = Math.max(free, active.length / (GRADIENTS_PER_FEATURE * size), FEWEST_HESSIANS);
    const stride = Math.ceil(wanting.length / Math.min(affordable, Math.max(2, HESSIAN_NUMBERS / size ** 2)));
    const first = (Math.floor(stride / 2) * (round + 1) + round) % stride;
    return new Set(wanting.filter((_, at) => at % stride === first));
  }

  /** About the mean square of the difference in η. */
  #distance(a: Float64Array, b: Float64Array): number {
    const variances = this.#variances;
    let sum = 0;
    for (let at = 0; at < a.length; at++) sum += variances[at % variances.length] * (a[at] - b[at]) ** 2;
    return sum;
  }

  async #round(active: readonly Descent[], round: number): Promise<void> {
    const anchors = this.#anchors(active, round);
    const widths = active.map(({ from: { band } }) => band && this.#bandwidths?.after(band));
    const sums = await this.#probe(
      active.map((descent, at) => ({
        smoothing: widths[at],
        point: descent.trial,
        heldOut: descent.frame.heldOut,
        hessian: anchors.has(descent),
      })),
    );
    const fresh = active.filter((descent, at) => {
      const { frame, trial } = descent;
      const found = this.#evaluation(frame, trial, sums[at].slopes, widths[at]);
      if (!descent.receive(found, this.#slack(descent)) || !anchors.has(descent)) return false;
      descent.curvature = this.#curvature(frame, trial, sums[at]);
      return true;
    });
    const offers = fresh.map(({ frame, curvature }) => ({ frame, curvature }));
    this.#shareBest(active, active);
    for (const descent of active) {
      let nearest = this.#distance(descent.from.point, descent.curvature.point);
      for (const { frame, curvature } of offers) {
        const distance = frame === descent.frame ? this.#distance(descent.from.point, curvature.point) : Infinity;
        if (distance < nearest) [nearest, descent.curvature] = [distance, curvature];
      }
    }
  }

  #refuseEndless({ lambda, frame, size, contraction, from, curvature }: Descent): void {
    const { family, labels } = this.#data;
    if (lambda !== 0 || frame !== this.#whole || !family.mayDiverge) return;
    if (from.point !== curvature.point || size > ENDLESS.size * this.#nullLoss || !(contraction > ENDLESS.contraction))
      return;
    const cause = labels ? "the classes are separable" : "some features separate the rows where y is 0 from the rest";
    throw failure(
      "no-finite-fit",
      `${cause}, so at lambda = 0 the coefficients grow without end; use a lambda above 0`,
      RangeError,
    );
  }

  async #run(descents: readonly Descent[], tolerance: number): Promise<void> {
    const allowed = Math.max(tolerance, POLISHED) * this.#nullLoss;
    let active = descents;
    for (let round = 0; ; round++) {
      for (const descent of active) {
        if (descent.from.band) this.#planRounded(descent, descent.from.band, tolerance);
        else descent.plan(descent.lambda === 0 ? POLISHED * this.#nullLoss : allowed);
        this.#refuseEndless(descent);
      }
      active = active.filter(({ done }) => !done);
      if (active.length === 0 || round === MOST_ROUNDS) return;
      await this.#round(active, round);
    }
  }
}
