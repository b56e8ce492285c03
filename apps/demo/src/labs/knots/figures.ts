import * as Plot from "@observablehq/plot";
import { colors, dashes, type Figure, type Point, zeroLine } from "@shrinkfit/plots";
import { dots, line } from "../common/marks.js";
import type { KnotsResult } from "./compute.js";

/** Each knot that is in use, with its weight. */
function usedKnots({ knots, model }: KnotsResult): Point[] {
  return knots.map((x, k) => ({ x, y: model.coefficients[k] })).filter(({ y }) => y !== 0);
}

export function fitFigure(result: KnotsResult): Figure {
  const { points, truth, fitted, untamed, knots } = result;
  const ticks = (at: number[], stroke: string): Plot.Markish =>
    Plot.ruleX(at, { y1: -2, y2: -1.85, stroke, strokeWidth: 2 });
  return {
    title: "The curve",
    caption: "The marks along the bottom are the knots. Those in use are coloured.",
    legend: [
      { label: "training points", color: colors.ink, shape: "dot" },
      { label: "fit", color: colors.blue },
      { label: "with no penalty", color: colors.faint },
      { label: "true function", color: colors.green, shape: "dashed" },
    ],
    plot: () => ({
      height: 320,
      x: { label: "x", domain: [-1, 1] },
      y: { label: "y", domain: [-2, 2] },
      marks: [
        ticks(knots, colors.line),
        ticks(
          usedKnots(result).map(({ x }) => x),
          colors.blue,
        ),
        line(untamed, colors.faint, { strokeWidth: 1.5 }),
        dots(points, colors.ink, { r: 2.5, stroke: "none", clip: true }),
        line(truth, colors.green, { strokeDasharray: dashes }),
        line(fitted, colors.blue, { strokeWidth: 2.5 }),
      ],
    }),
  };
}

export function weightFigure(result: KnotsResult): Figure {
  const used = usedKnots(result);
  const { piece, knots } = result.settings;
  const reach = Math.max(0.2, ...used.map(({ y }) => Math.abs(y)));
  return {
    title: "The weight at each knot",
    caption:
      used.length === knots
        ? "Every knot has a weight."
        : `The weight is exactly zero at ${knots - used.length} of the ${knots} knots.`,
    plot: () => ({
      height: 240,
      x: { label: "x", domain: [-1, 1] },
      y: {
        label: piece === "hinge" ? "change of slope" : "rise to the next knot",
        domain: [-reach, reach],
        nice: true,
      },
      marks: [
        zeroLine(),
        Plot.ruleX(used, { x: "x", y: "y", stroke: colors.blue }),
        dots(used, colors.blue, { r: 3.5 }),
      ],
    }),
  };
}
