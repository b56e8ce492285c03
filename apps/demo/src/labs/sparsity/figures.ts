import * as Plot from "@observablehq/plot";
import { colors, type Figure, type Point, thresholdFigure, zeroLine } from "@shrinkfit/plots";
import { contour, evenly, point } from "../common/geometry.js";
import { arrow, axes, contours, dots, line, plane } from "../common/marks.js";
import type { SparsityResult } from "./compute.js";
import { SINKING_STEPS } from "./controls.js";

function ball({ settings: { norm, budget } }: SparsityResult): Point[] {
  const [radius, corners] = norm === "l1" ? [budget, 5] : [Math.sqrt(budget), 97];
  return evenly(0, 2 * Math.PI, corners).map((angle) => point([radius * Math.cos(angle), radius * Math.sin(angle)]));
}

function along(from: Point, direction: Point, length: number): Point {
  const scale = length / Math.hypot(direction.x, direction.y);
  return { x: from.x + scale * direction.x, y: from.y + scale * direction.y };
}

/** The outward normal of the ball at the solution, or at a corner the two that bound its fan of normals. */
function normals({ solution, settings }: SparsityResult): Point[] {
  if (settings.norm === "l2") return [solution];
  const sides = (weight: number): number[] => (weight === 0 ? [-1, 1] : [Math.sign(weight)]);
  return sides(solution.x).flatMap((x) => sides(solution.y).map((y) => ({ x, y })));
}

function forces(result: SparsityResult): Plot.Markish {
  const { solution, lambda, explanations } = result;
  if (lambda === 0) return null;
  const tips = normals(result).map((normal) => along(solution, normal, 1.15));
  const downhill = point(explanations.map(({ covariance }) => covariance));
  return [
    tips.length === 2 ? line([solution, ...tips], "none", { fill: colors.green, fillOpacity: 0.14 }) : null,
    tips.map((tip) => arrow(solution, tip, colors.green)),
    arrow(solution, along(solution, downhill, 0.75), colors.orange, 2.5),
  ];
}

export function geometryFigure(result: SparsityResult): Figure {
  const { loss, height, solution, lambda } = result;
  const verdict =
    lambda === 0
      ? "The ball holds the unpenalized fit, so nothing pushes on it."
      : "At the solution, downhill is an outward normal of the ball.";
  return {
    title: "Contours meet the ball",
    caption: `${verdict} Drag the unpenalized fit to see where it comes to rest.`,
    legend: [
      { label: "solution", color: colors.blue, shape: "dot" },
      { label: "unpenalized", color: colors.ink, shape: "dot" },
      { label: "−gradient", color: colors.orange },
      { label: "normal", color: colors.green },
    ],
    plot: (width) => ({
      ...plane(width, { x: 0, y: 0 }, 2.2, 340),
      marks: [
        axes(),
        contours([0.05, 0.2, 0.8, 1.8, 3.2].map((level) => contour(loss, level))),
        line(contour(loss, height), colors.ink, { strokeWidth: 1.5 }),
        line(ball(result), colors.blue, { fill: colors.blue, fillOpacity: 0.16 }),
        forces(result),
        dots([solution], colors.blue, { r: 6 }),
      ],
    }),
  };
}

export function covarianceFigure({ explanations, settings }: SparsityResult): Figure {
  const reach = Math.ceil(
    Math.max(Math.abs(settings.w1), Math.abs(settings.w2), 0.5) * (1 + Math.abs(settings.correlation)),
  );
  const figure = thresholdFigure(explanations, reach);
  const caption =
    settings.norm === "l1" ? figure.caption : "L2 has no band: any covariance at all moves a weight off zero.";
  return { ...figure, caption, plot: (width) => ({ ...figure.plot(width), height: 112, insetBottom: 0 }) };
}

function sinkingCaption({ sinking, lambda }: SparsityResult): string {
  if (lambda === 0) return "At λ = 0, neither penalty moves it.";
  const landing = sinking.l1.find(({ y }) => y === 0);
  const l1 = landing
    ? `L1 is at exactly zero from step ${landing.x}`
    : `L1 needs over ${SINKING_STEPS} steps to reach zero`;
  return `With no pull from the data, at this λ. ${l1}; L2 can only come near.`;
}

export function sinkingFigure(result: SparsityResult): Figure {
  const { sinking } = result;
  return {
    title: "One weight sinking",
    caption: sinkingCaption(result),
    legend: [
      { label: "L1: the same amount each step", color: colors.blue },
      { label: "L2: the same share", color: colors.orange },
    ],
    plot: () => ({
      height: 186,
      x: { label: "step", domain: [0, SINKING_STEPS] },
      y: { label: "weight", domain: [-0.05, 1.05] },
      marks: [zeroLine(), line(sinking.l2, colors.orange), line(sinking.l1, colors.blue)],
    }),
  };
}

export function priceFigure({ prices }: SparsityResult): Figure {
  return {
    title: "Each budget has its λ",
    caption: "λ is the price of the budget. It is 0 once the ball holds the unpenalized fit. Drag across to set C.",
    plot: () => ({
      height: 200,
      x: { label: "budget C", domain: [0.05, 4] },
      y: { label: "λ", zero: true, nice: true },
      marks: [Plot.line(prices, { x: "x", y: "y", stroke: colors.blue, strokeWidth: 2 })],
    }),
  };
}
