import { pick, type Workspace } from "@shrinkfit/linalg/internal";
import type { BlockNorm } from "./block-norm.js";
import { JointPulls } from "./joint-pulls.js";
import type { PenaltyLayout } from "./penalty-layout.js";

/** What code outside the solver may see of its working set. */
export interface WorkingSetView {
  readonly count: number;
  readonly members: ArrayLike<number>;
  readonly positions: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  readonly multipliers: ArrayLike<number>;
  /** A copy of the values. */
  point(): Float64Array;
}

/** The coordinates that may be non-zero, with their values. Arrays are indexed by position, and a group stays together. */
export class WorkingSet {
  count: number = 0;
  /** Changes whenever the members do. */
  revision: number = 0;
  /** By coordinate: the least curvature to step with, once a concave penalty has made a step overshoot. */
  floors: Float64Array | undefined;
  readonly members: Int32Array;
  /** By coordinate; −1 outside the set. */
  readonly positions: Int32Array;
  readonly values: Float64Array;
  /** The values at the λ before. */
  readonly earlier: Float64Array;
  readonly multipliers: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The size of its group, which is 1 for a coordinate on its own, and its place within that. */
  readonly spans: Int32Array;
  readonly places: Int32Array;
  /** Room for the values of any one group. */
  readonly blockScratch: Float64Array;
  /** Present if each block is one feature in every output. */
  readonly jointPulls: JointPulls | undefined;

  constructor(
    space: Workspace,
    readonly terms: PenaltyLayout,
  ) {
    const { size } = terms;
    this.members = space.integers(size);
    this.positions = new Int32Array(size).fill(-1);
    this.spans = space.integers(size);
    this.places = space.integers(size);
    this.jointPulls = terms.grouped && !terms.penalty.groups ? new JointPulls(space, terms.width) : undefined;
    this.blockScratch = space.scratch(terms.grouped ? size : 0);
    [this.values, this.earlier, this.multipliers, this.lower, this.upper] = Array.from({ length: 5 }, () =>
      space.scratch(size),
    );
  }

  /** Adds a coordinate and the rest of its group, each as near to 0 as its bounds allow. */
  add(coordinate: number): void {
    if (this.positions[coordinate] >= 0) return;
    const group = this.terms.groupOf(coordinate);
    if (group) for (let m = 0; m < group.length; m++) this.#append(group[m], group.length, m);
    else this.#append(coordinate, 1, 0);
    this.revision++;
  }

  #append(coordinate: number, span: number, place: number): void {
    const a = this.count++;
    this.members[a] = coordinate;
    this.positions[coordinate] = a;
    this.spans[a] = span;
    this.places[a] = place;
    this.multipliers[a] = this.terms.multipliers[coordinate];
    this.lower[a] = this.terms.lower(coordinate);
    this.upper[a] = this.terms.upper(coordinate);
    this.values[a] = this.earlier[a] = this.clamp(a, 0);
  }

  /** Keeps the groups, given by their first position, that pass the test. Their order stays. */
  retain(keep: (a: number) => boolean): void {
    const kept: number[] = [];
    for (let a = 0; a < this.count; a += this.spans[a]) {
      if (keep(a)) for (let b = a; b < a + this.spans[a]; b++) kept.push(b);
    }
    if (kept.length < this.count) this.rearrange(Int32Array.from(kept));
  }

  /** Keeps the listed positions, in that order. */
  rearrange(order: Int32Array): void {
    const { members, positions, spans, places, values, earlier, multipliers, lower, upper } = this;
    for (let a = 0; a < this.count; a++) positions[members[a]] = -1;
    for (const array of [members, spans, places, values, earlier, multipliers, lower, upper])
      array.set(pick(array, order));
    this.count = order.length;
    for (let a = 0; a < this.count; a++) positions[members[a]] = a;
    this.revision++;
  }

  point(): Float64Array {
    return this.values.slice(0, this.count);
  }

  clamp(a: number, value: number): number {
    return Math.min(Math.max(value, this.lower[a]), this.upper[a]);
  }

  /** Where a move toward `target` meets a bound, or a kink at 0. */
  stopShort(a: number, target: number): number {
    const kink = this.terms.kinked && this.multipliers[a] > 0 && target * this.values[a] <= 0;
    return this.clamp(a, kink ? 0 : target);
  }

  /** What the penalty sees at a position: the value, or its group's norm. */
  size(a: number): number {
    return this.spans[a] === 1 ? this.values[a] : this.block(a).of(this.values, a);
  }

  /** For a position whose span is above 1. */
  block(a: number): BlockNorm {
    return this.terms.blockOf(this.members[a]) as BlockNorm;
  }

  penalty(lambda: number): number {
    const { multipliers, spans, count } = this;
    const { penalty } = this.terms;
    let sum = 0;
    for (let a = 0; lambda > 0 && a < count; a += spans[a]) {
      if (multipliers[a] > 0) sum += penalty.value(this.size(a), lambda * multipliers[a]);
    }
    return sum;
  }
}
