import { defineFamily, type FamilyMaker, type Pilot, POSITIVE } from "./kind.js";
import { robustSpread } from "./order-statistics.js";

/** Huber's constant for 95% efficiency under normal noise. */
const EFFICIENT = 1.345;

export interface HuberParameters {
  /** Where the loss turns linear. By default, 1.345 robust standard deviations of the residuals of a pilot fit. */
  delta: number;
}

/** From the residuals of a robust lasso, whose own delta and λ follow their spread until it settles. */
function learn({ y, weights, offset, noiseLevel, links }: Pilot<HuberParameters>): HuberParameters {
  const spreadAbout = (link?: Float64Array): number =>
    robustSpread(link ? y.map((value, i) => value - link[i]) : y, weights);
  const initial = spreadAbout(offset) || 1;
  let spread = initial;
  for (let round = 0; round < 10; round++) {
    const next = Math.max(spreadAbout(links({ delta: EFFICIENT * spread }, spread * noiseLevel)), 1e-6 * initial);
    const settled = next > 0.9 * spread;
    spread = next;
    if (settled) break;
  }
  return { delta: EFFICIENT * spread };
}

/**
 * Huber's loss (1964): r²/2 for a residual r within `delta`, and delta·(|r| − delta/2) beyond.
 *
 * @example
 * fit(x, y, { family: huber({ delta: 2 }), lambda: 0.1 });
 */
export const huber: FamilyMaker<"huber", HuberParameters> = defineFamily({
  name: "huber",
  help: "a number with outliers",
  target: { type: "number" },
  link: "identity",
  traits: { dispersed: true, robust: true },
  predicts: "mean",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {
    delta: {
      option: "huberDelta",
      range: POSITIVE,
      help: "where huber's loss turns linear (default: from a robust pilot fit)",
    },
  },
  learn,
  bind: ({ y, link, loss, slope, curvature }, { delta }) => ({
    evaluate() {
      for (let i = 0; i < y.length; i++) {
        const error = link[i] - y[i];
        const size = Math.abs(error);
        const inside = size <= delta;
        loss[i] = inside ? 0.5 * error * error : delta * (size - 0.5 * delta);
        slope[i] = inside ? error : Math.sign(error) * delta;
        // The true 0 would leave a Newton step unbounded when few rows are inside.
        curvature[i] = inside ? 1 : (1e-3 * delta) / size;
      }
    },
  }),
});
