import { exceeding, type Workspace } from "@shrinkfit/linalg/internal";
import type { Smooth } from "../smooth/smooth.js";
import { leastLambda } from "./least-lambda.js";
import type { WorkingSet } from "./working-set.js";

// A feature is let in early when its gradient is within this share of its threshold, and let go below the second.
const NEAR = 0.93;
const FAR = 0.8;
// Where sweeps read the data, each of them pays for a feature that was let in for nothing.
const NEAR_WHEN_SWEPT = 0.98;
// A working set of up to this size is too small to prune, and may gain this many at once. A larger one may double.
const SMALL_SET = 64;
const LEAST_TALL_GROWTH = 24;
const WORTH_PRUNING = 0.25;

/**
 * Decides which coordinates belong in the working set. A coordinate's score is the size of its gradient over its
 * threshold at λ = 1, and the level is the same ratio of the thresholds at λ: 0 is optimal while the score is below it.
 */
export class Admission {
  readonly #smooth: Smooth;
  readonly #set: WorkingSet;
  /** One over each coordinate's threshold at λ = 1. */
  readonly #sensitivities: Float64Array;
  /** The same for one slope of a group, and 0 for the members of the working set. */
  readonly #scales: Float64Array;
  readonly #listed: Int32Array;
  readonly #scores: Float64Array;
  /** With far more rows than coordinates, each growth of the Hessian costs a pass, so it grows in large steps. */
  readonly #tall: boolean;

  constructor(space: Workspace, smooth: Smooth, set: WorkingSet) {
    const { size, multipliers, penalty, kinked } = set.terms;
    this.#smooth = smooth;
    this.#set = set;
    this.#sensitivities = new Float64Array(size);
    this.#scales = space.zeros(size);
    this.#listed = space.integers(size);
    this.#scores = space.scratch(size);
    this.#tall = smooth.rows >= 2 * size;
    const { variances } = smooth;
    const { meanCurvature } = smooth.hessian;
    for (let j = 0; j < size; j++) {
      if (multipliers[j] === 0 || multipliers[j] === Infinity) continue;
      const threshold = kinked ? (penalty.threshold?.(multipliers[j], variances[j] * meanCurvature) as number) : 1;
      this.#sensitivities[j] = 1 / threshold;
      this.#scales[j] = this.#scaleOutside(j);
    }
  }

  #scaleOutside(coordinate: number): number {
    const { jointPulls, terms } = this.#set;
    return this.#sensitivities[coordinate] / (jointPulls ? 1 : (terms.blockOf(coordinate)?.leastSlope ?? 1));
  }

  /** Thresholds at λ, as a multiple of those at 1. */
  #level(lambda: number): number {
    const { penalty } = this.#set.terms;
    return (penalty.threshold?.(lambda, 1) ?? 0) / (penalty.threshold?.(1, 1) || 1);
  }

  #score(coordinate: number): number {
    return this.#set.terms.pull(coordinate, this.#smooth.gradient) * this.#sensitivities[coordinate];
  }

  add(coordinate: number): void {
    const set = this.#set;
    const from = set.count;
    set.add(coordinate);
    for (let a = from; a < set.count; a++) this.#scales[set.members[a]] = 0;
  }

  /** Adds every coordinate that passes the test and is not left out. */
  addAll(test: (coordinate: number) => boolean = () => true): void {
    const { size, multipliers } = this.#set.terms;
    for (let j = 0; j < size; j++) if (multipliers[j] < Infinity && test(j)) this.add(j);
  }

  retain(keep: (a: number) => boolean): void {
    const { members, spans } = this.#set;
    this.#set.retain((a) => {
      if (keep(a)) return true;
      for (let b = a; b < a + spans[a]; b++) this.#scales[members[b]] = this.#scaleOutside(members[b]);
      return false;
    });
  }

  /** What `scales` applies to: each slope or, at the first output's coordinates, each joint block's norm. */
  #pulls(): Float64Array {
    const { gradient } = this.#smooth;
    return this.#set.jointPulls?.of(gradient) ?? gradient;
  }

  /** The outsiders whose score is above `level`. */
  #candidates(level: number): Int32Array {
    const { terms } = this.#set;
    const listed = this.#listed;
    const scores = this.#scores;
    const count = exceeding(this.#pulls(), this.#scales, 0, this.#scales, level, listed);
    this.#smooth.screening?.completeAt(terms.grouped ? terms.withGroups(listed, count) : listed.subarray(0, count));
    let kept = 0;
    for (let k = 0; k < count; k++) {
      const j = listed[k];
      scores[j] = this.#score(j);
      if (scores[j] > level) listed[kept++] = j;
    }
    return listed.subarray(0, kept);
  }

  /** Lets in the outsiders above `level`, the best first if there are too many. Returns whether it turned any away. */
  #admit(level: number): boolean {
    const set = this.#set;
    let candidates = this.#candidates(level);
    if (candidates.length === 0) return false;
    const due = candidates.length;
    let room = Math.max(SMALL_SET, set.count);
    if (this.#tall && this.#smooth.costs.suitsGram(set)) {
      room = Math.min(room, Math.max(2 * due, LEAST_TALL_GROWTH, set.count / 2));
      candidates = this.#candidates(0);
    }
    const scores = this.#scores;
    if (candidates.length > room) candidates.sort((a, b) => scores[b] - scores[a]);
    for (let k = 0; k < Math.min(room, candidates.length); k++) this.add(candidates[k]);
    return due > room;
  }

  /** Before solving at λ: lets in those that look close, and lets go of zeros that are far, once there are many. */
  anticipate(lambda: number): void {
    const set = this.#set;
    const level = this.#level(lambda);
    const idle = (a: number): boolean =>
      set.size(a) === 0 && set.earlier[a] === 0 && set.multipliers[a] > 0 && this.#score(set.members[a]) < FAR * level;
    const written = this.#smooth.costs.suitsGram(set);
    if (set.count > SMALL_SET && !(this.#tall && written)) {
      let spare = 0;
      for (let a = 0; a < set.count; a += set.spans[a]) if (idle(a)) spare += set.spans[a];
      if (spare > WORTH_PRUNING * set.count) this.retain((a) => !idle(a));
    }
    this.#admit((written ? NEAR : NEAR_WHEN_SWEPT) * level);
    this.arrange();
  }

  /** Puts the working set into an order that is quicker to visit, if there is one. */
  arrange(): void {
    const order = this.#smooth.costs.quickerOrder?.(this.#set);
    if (order) this.#set.rearrange(order);
  }

  /** After solving at λ: checks every outsider and lets the violators in. Returns what they stand to gain, roughly. */
  check(lambda: number): number {
    const set = this.#set;
    const smooth = this.#smooth;
    const level = this.#level(lambda);
    smooth.screening?.complete(set, this.#scales, level);
    const from = set.count;
    if (this.#admit(level)) return Infinity;
    let gain = 0;
    for (let a = from; a < set.count; a += set.spans[a]) {
      const j = set.members[a];
      const beyond = Math.max(0, this.#score(j) - level) / this.#sensitivities[j];
      gain += (beyond * beyond) / (2 * smooth.variances[j] * smooth.hessian.meanCurvature);
    }
    return gain;
  }

  /** Makes the whole gradient exact. */
  completeGradient(): void {
    this.#smooth.screening?.complete(this.#set, this.#scales, 0);
  }

  /** The least λ at which no outsider would enter, if any is pulled at all. */
  entryLambda(): number | undefined {
    this.completeGradient();
    const pulls = this.#pulls();
    const scales = this.#scales;
    let highest = 0;
    for (let j = 0; j < pulls.length; j++)
      if (Math.abs(pulls[j]) * scales[j] > highest) highest = Math.max(highest, this.#score(j));
    if (highest === 0) return undefined;
    const levelIsLambda = this.#level(highest) === highest;
    return levelIsLambda ? highest : leastLambda((lambda) => this.#level(lambda) >= highest * (1 + 1e-12));
  }
}
