import { defineFamily, type FamilyMaker, type FamilyRows, type Loss, type Smoothing } from "./kind.js";
import { NORMAL_DENSITY, robustSpread } from "./order-statistics.js";

export interface QuantileParameters {
  /** The share of the targets that should lie below the prediction. 0.5, the median, by default. */
  tau: number;
}

/** The true curvature of 0 would leave a Newton step unbounded when few rows are on the rounded part. */
const STAND_IN = 1e-2;
/** The spread of the residuals is taken from about this many. */
const SAMPLE = 200;
/** A fit that passes through its rows has no spread left to go by. */
const LEAST_SPREAD = 1e-2;

/**
 * The pinball loss, or with a `width` its augmented Lagrangian: the kink is rounded over that width, about a point that
 * depends on the row's last slope. Moving those points reaches the exact optimum while the width stays well above 0
 * (Rockafellar, 1976).
 */
class Pinball implements Loss, Smoothing {
  readonly smoothing: Smoothing = this;
  readonly #rows: FamilyRows;
  readonly #tau: number;
  /** Each row's multiplier, from τ − 1 to τ. Midway, the kink is rounded evenly on both sides. */
  readonly #multipliers: Float64Array;
  #width = 0;
  #firstSpread = 0;

  constructor(rows: FamilyRows, tau: number) {
    this.#rows = rows;
    this.#tau = tau;
    this.#multipliers = new Float64Array(rows.y.length).fill(tau - 0.5);
  }

  evaluate(): void {
    const { y, link, loss, slope, curvature } = this.#rows;
    const [tau, width, multipliers] = [this.#tau, this.#width, this.#multipliers];
    const inverse = 1 / (width || Number.MIN_VALUE ** 0.5);
    for (let i = 0; i < y.length; i++) {
      const residual = y[i] - link[i] + width * multipliers[i];
      const free = residual * inverse;
      const held = Math.min(Math.max(free, tau - 1), tau);
      loss[i] = held * (residual - 0.5 * width * held);
      slope[i] = -held;
      curvature[i] = held === free ? inverse : (STAND_IN * inverse) / (0.5 + Math.abs(free - held));
    }
    // The exact loss has no curvature, but its mean over many rows has: the density of the residuals at 0.
    if (width === 0) curvature.fill(NORMAL_DENSITY / this.spread());
  }

  spread(): number {
    const { y, link } = this.#rows;
    const stride = Math.ceil(y.length / SAMPLE);
    const some = Float64Array.from(
      { length: Math.ceil(y.length / stride) },
      (_, k) => y[k * stride] - link[k * stride],
    );
    const spread =
      robustSpread(some, undefined) ||
      robustSpread(
        y.map((value, i) => value - link[i]),
        undefined,
      );
    this.#firstSpread ||= spread || 1;
    return Math.max(spread, LEAST_SPREAD * this.#firstSpread);
  }

  setWidth(width: number): void {
    this.#width = width;
  }

  recentre(): void {
    const { y, link } = this.#rows;
    const [tau, multipliers] = [this.#tau, this.#multipliers];
    for (let i = 0; i < y.length; i++) {
      multipliers[i] = Math.min(Math.max(multipliers[i] + (y[i] - link[i]) / this.#width, tau - 1), tau);
    }
  }

  exact(): { loss: number; gap: number } {
    const { y, link, weights } = this.#rows;
    const [tau, multipliers] = [this.#tau, this.#multipliers];
    let [loss, gap] = [0, 0];
    for (let i = 0; i < y.length; i++) {
      const residual = y[i] - link[i];
      const side = residual < 0 ? tau - 1 : tau;
      const held = Math.min(Math.max(multipliers[i] + residual / (this.#width || 1), tau - 1), tau);
      const share = weights ? weights[i] : 1 / y.length;
      loss += share * side * residual;
      gap += share * (side - held) * residual;
    }
    return { loss, gap };
  }
}

/**
 * r·(τ − [r < 0]) for the residual r = y − η: the pinball loss, whose minimum is the τ-quantile of y (Koenker and
 * Bassett, 1978). A path's default tolerance is 1e-4; a single fit is exact.
 *
 * @example
 * fit(x, y, { family: quantile({ tau: 0.9 }), lambda: 0.01 });
 */
export const quantile: FamilyMaker<"quantile", QuantileParameters> = defineFamily({
  name: "quantile",
  help: "the median, or another quantile",
  target: { type: "number" },
  link: "identity",
  traits: { dispersed: true, robust: true, curved: false },
  predicts: "quantile",
  measures: ["pinball", "mae"],
  tolerance: 1e-4,
  parameters: {
    tau: {
      default: 0.5,
      range: { description: "above 0 and below 1", includes: (tau) => tau > 0 && tau < 1 },
      help: "The share of the targets that should lie below the prediction.",
    },
  },
  bind: (rows, { tau }) => new Pinball(rows, tau),
});
