import type { Workspace } from "@shrinkfit/linalg/internal";
import type { Smoothing } from "../families/kind.js";
import { NORMAL_DENSITY } from "../families/order-statistics.js";
import type { Smooth } from "../smooth/smooth.js";
import { type Accuracy, ProximalNewton } from "./proximal-newton.js";
import type { WorkingSet } from "./working-set.js";

const MOST_ROUNDS = 100;
/** The first width covers about this many rows for each coefficient, and so many more, if the residuals are normal. */
const ROWS_PER_COEFFICIENT = 8;
const FEWEST_ROWS = 30;
/** About the gap that it leaves, as a share of their spread. */
const FIRST_GAP = 5e-4;
const NARROWING = 0.5;
/** A round that leaves more than this share of the gap is followed by a narrower one. */
const SLOW = 0.25;
/** Each round is solved to this share of the last one's gap. */
const CLOSE = 0.01;
/** After so many rounds few rows are on the rounded part, and steps understate what is left. They then go this much further. */
const LATE = { round: 3, share: 1e-3 };
/** What is sought leaves a margin for a mere estimate. A gap needs less. */
const LESS_MARGIN = 2;
/** A Hessian still serves a width within this share of its own. */
const SIMILAR = 0.3;
/** A gap below this share of the loss is rounding. */
const ROUNDING = 1e-11;

/**
 * For a loss with a kink: the method of multipliers. Each round minimizes a smoothed loss, and then moves the smoothing
 * towards the slopes that it found, until those prove the point good enough for the exact loss.
 */
export class SmoothedNewton extends ProximalNewton {
  readonly #smooth: Smooth;
  readonly #set: WorkingSet;
  readonly #smoothing: Smoothing;
  #width = 0;
  #widthOfHessian = 0;
  #nullLoss = 0;

  constructor(space: Workspace, smooth: Smooth, set: WorkingSet, smoothing: Smoothing) {
    super(space, smooth, set);
    [this.#smooth, this.#set, this.#smoothing] = [smooth, set, smoothing];
  }

  #resmooth(width: number): void {
    if (this.#width > 0) this.#smoothing.recentre();
    this.#width = width;
    this.#smoothing.setWidth(width);
    this.evaluate();
    if (Math.abs(width / this.#widthOfHessian - 1) < SIMILAR) return;
    this.#widthOfHessian = width;
    this.schedule.refresh();
  }

  #firstWidth(spread: number): number {
    const { values, count } = this.#set;
    const inUse = values.subarray(0, count).reduce((sum, value) => sum + Number(value !== 0), 0);
    const share = (FEWEST_ROWS + ROWS_PER_COEFFICIENT * inUse) / this.#smooth.rows;
    return (spread / NORMAL_DENSITY) * Math.min(share, 1);
  }

  /** Only the values are carried on along the path, since the gradient jumps about. */
  override guess(ratio: number): void {
    const { values, earlier, count } = this.#set;
    for (let a = 0; a < count; a++) {
      const value = values[a];
      values[a] = this.#set.stopShort(a, value + ratio * (value - earlier[a]));
      earlier[a] = value;
    }
  }

  override minimize(lambda: number, { allowed, sought }: Accuracy): boolean {
    const spread = this.#smoothing.spread();
    const { loss } = this.#smoothing.exact();
    this.#nullLoss ||= loss;
    // A few wild rows, or a strong signal, make a share of the null loss far too much beside the residuals.
    const wanted = LESS_MARGIN * sought * Math.min(1, spread / this.#nullLoss);
    const goal = Math.max(wanted, Math.min(allowed, ROUNDING * loss));
    let width = this.#firstWidth(spread);
    let gap = FIRST_GAP * spread;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.#resmooth(width);
      const before = gap;
      const close = CLOSE * Math.max(before, goal);
      const solved = super.minimize(lambda, {
        allowed: close,
        sought: round < LATE.round ? close : LATE.share * close,
      });
      ({ gap } = this.#smoothing.exact());
      if (gap <= goal && close <= goal) return solved;
      if (round > 0 && gap > SLOW * before) width *= NARROWING;
    }
    return gap <= allowed;
  }
}
