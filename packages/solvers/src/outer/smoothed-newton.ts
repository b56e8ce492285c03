import type { Workspace } from "@shrinkfit/linalg/internal";
import type { Smoothing } from "../families/kind.js";
import type { Smooth } from "../smooth/smooth.js";
import { type Accuracy, ProximalNewton } from "./proximal-newton.js";
import type { WorkingSet } from "./working-set.js";

const MOST_ROUNDS = 100;
/** The first width is about this many times as many rows as there are coefficients to hold in place. */
const ROWS_PER_COEFFICIENT = 8;
const FEWEST_ROWS = 30;
const NARROWING = 0.5;
/** A round that leaves more than this share of the gap is followed by a narrower one. */
const SLOW = 0.25;
/** Each round is solved to this share of the last one's gap. */
const CLOSE = 0.03;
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

  constructor(space: Workspace, smooth: Smooth, set: WorkingSet, smoothing: Smoothing) {
    super(space, smooth, set);
    [this.#smooth, this.#set, this.#smoothing] = [smooth, set, smoothing];
  }

  #resmooth(width: number): void {
    if (this.#width > 0) this.#smoothing.recentre();
    this.#width = width;
    this.#smoothing.setWidth(width);
    this.evaluate();
    this.schedule.refresh();
  }

  #firstWidth(): number {
    const { values, count } = this.#set;
    const inUse = values.subarray(0, count).reduce((sum, value) => sum + Number(value !== 0), 0);
    const share = (FEWEST_ROWS + ROWS_PER_COEFFICIENT * inUse) / this.#smooth.rows;
    return 2.5 * this.#smoothing.spread() * Math.min(share, 1);
  }

  /** The gradient jumps about too much along the path to be carried on. */
  override guess(ratio: number): void {
    const { values, earlier, count } = this.#set;
    for (let a = 0; a < count; a++) {
      const value = values[a];
      values[a] = this.#set.stopShort(a, value + ratio * (value - earlier[a]));
      earlier[a] = value;
    }
  }

  override minimize(lambda: number, { allowed, sought }: Accuracy): boolean {
    let { loss, gap } = this.#smoothing.exact();
    const goal = Math.max(sought, Math.min(allowed, ROUNDING * loss));
    let width = this.#firstWidth();
    gap = 1e-3 * loss;
    for (let round = 0, before = Infinity; round < MOST_ROUNDS; round++) {
      this.#resmooth(width);
      const close = CLOSE * Math.max(gap, goal);
      const solved = super.minimize(lambda, { allowed: close, sought: close });
      const last = gap;
      ({ gap } = this.#smoothing.exact());
      if (gap <= goal && CLOSE * last <= goal) return solved;
      if (gap > SLOW * before) width *= NARROWING;
      before = gap;
    }
    return gap <= allowed;
  }
}
