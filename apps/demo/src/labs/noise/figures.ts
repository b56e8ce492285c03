import { colors, dashes, type Figure, type Point, seriesColors } from "@shrinkfit/plots";
import { dots, line } from "../common/marks.js";
import type { Expectation } from "./expectation.js";
import type { NoiseSample } from "./sample.js";

export function sampleFigure({ points, truth, fitted }: NoiseSample): Figure {
  return {
    title: "One trial",
    caption: "30 points from a random target, and the degree-15 fit to them.",
    legend: [
      { label: "points", color: colors.ink, shape: "dot" },
      { label: "fit", color: colors.blue },
      { label: "target", color: colors.green, shape: "dashed" },
    ],
    plot: () => ({
      height: 260,
      x: { label: "x", domain: [-1, 1] },
      y: { label: "y", domain: [-4, 4] },
      marks: [
        line(truth, colors.green, { strokeDasharray: dashes, strokeWidth: 1.5 }),
        line(fitted, colors.blue),
        dots(points, colors.ink, { r: 3.5, clip: true }),
      ],
    }),
  };
}

export function setupName({ variance, complexity }: Expectation): string {
  return `σ² = ${variance}, Qf = ${complexity}`;
}

export function expectationFigure(
  title: string,
  caption: string,
  setups: readonly Expectation[],
  lastLambda = 2,
): Figure {
  const highest = Math.max(1, ...setups.map(({ best }) => Math.ceil(best.y * 2.6) / 2));
  // At λ = 0 the error can be enormous. Even clipped, a line of that height stalls accessibility tools.
  const capped = (curve: Point[]): Point[] => curve.map(({ x, y }) => ({ x, y: Math.min(y, 30 * highest) }));
  return {
    title,
    caption,
    legend: setups.map((setup, k) => ({ label: setupName(setup), color: seriesColors[k] })),
    plot: () => ({
      height: 260,
      x: { label: "λ", domain: [0, lastLambda] },
      y: { label: "expected error", domain: [0, highest] },
      marks: setups.map(({ curve, best }, k) => [line(capped(curve), seriesColors[k]), dots([best], seriesColors[k])]),
    }),
  };
}
