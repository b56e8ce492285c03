import { type Penalty, softThreshold } from "@shrinkfit/regularizers";

const MOST_ITERATIONS = 50;

/**
 * The size of a block of coordinates that are penalized as one: absolute·‖β‖₁ + euclidean·‖β‖₂. Its methods read a
 * block's values from `start` on.
 */
export class BlockNorm {
  constructor(
    readonly members: readonly number[],
    readonly absolute: number,
    readonly euclidean: number,
  ) {}

  /** ‖β‖₂ */
  length(values: Float64Array, start = 0): number {
    let squares = 0;
    for (let at = start, end = start + this.members.length; at < end; at++) squares += values[at] * values[at];
    return Math.sqrt(squares);
  }

  of(values: Float64Array, start = 0): number {
    let sum = 0;
    for (let m = 0; this.absolute > 0 && m < this.members.length; m++) sum += Math.abs(values[start + m]);
    return this.absolute * sum + this.euclidean * this.length(values, start);
  }

  /** Where the dual norm is 1, some member's slope is at least this steep. */
  get leastSlope(): number {
    return this.absolute + this.euclidean / Math.sqrt(this.members.length);
  }

  /**
   * The dual norm of a gradient that is given by coordinate: the t at which ‖softThreshold(gradient, absolute·t)‖₂ equals
   * euclidean·t. Their difference is convex and falls, so Newton's method climbs to it from 0.
   */
  dual(gradient: Float64Array): number {
    const { members, absolute, euclidean } = this;
    let t = 0;
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      let sum = 0;
      let squares = 0;
      for (let m = 0; m < members.length; m++) {
        const beyond = Math.abs(gradient[members[m]]) - absolute * t;
        if (beyond <= 0) continue;
        sum += beyond;
        squares += beyond * beyond;
      }
      const length = Math.sqrt(squares);
      if (absolute === 0) return length / euclidean;
      const next = t + (length - euclidean * t) / (euclidean + (absolute * sum) / length);
      if (!(next > t)) break;
      t = next;
    }
    return t;
  }

  /** The proximal step of the penalty on this norm, in place. */
  prox(point: Float64Array, penalty: Penalty, step: number, lambda: number): void {
    const { members, absolute, euclidean } = this;
    for (let m = 0; absolute > 0 && m < members.length; m++)
      point[m] = softThreshold(point[m], step * lambda * absolute);
    const length = this.length(point);
    if (length === 0) return;
    const shrink = penalty.prox(length, step, lambda * euclidean) / length;
    for (let m = 0; m < members.length; m++) point[m] = shrink === 0 ? 0 : shrink * point[m];
  }
}
