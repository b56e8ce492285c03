import * as Plot from "@observablehq/plot";
import { colors, dashes, type Figure, formatNumber, type Point } from "@shrinkfit/plots";
import { contour, distance } from "../common/geometry.js";
import { arrow, axes, contours, dots, line, plane, rings } from "../common/marks.js";
import type { ConditioningResult, Equation } from "./compute.js";
import { STEPS } from "./controls.js";
import type { Step } from "./descent.js";

const CENTRE = { x: 1.8, y: 0.9 };
const REACH = 2.1;
const STEP_AXIS = { type: "log", label: "step", domain: [1, STEPS] } as const;

function graph([a, b, c]: Equation): Point[] {
  return [-10, 14].map((x) => ({ x, y: (c - a * x) / b }));
}

export function systemFigure({ equations, before, after }: ConditioningResult): Figure {
  const outside = distance(after, CENTRE) > 1.6 * REACH;
  return {
    title: "Two nearly parallel lines",
    caption: outside
      ? `The solution has jumped off the chart, to (${formatNumber(after.x)}, ${formatNumber(after.y)}).`
      : "Each equation is a line. Without a penalty, the solution is where they cross.",
    legend: [
      { label: "first", color: colors.blue },
      { label: "second", color: colors.orange, shape: "dashed" },
      { label: "nudged", color: colors.orange },
      { label: "before", color: colors.ink, shape: "ring" },
      { label: "after", color: colors.ink, shape: "dot" },
    ],
    plot: (width) => ({
      ...plane(width, CENTRE, REACH),
      marks: [
        axes(),
        line(graph(equations.first), colors.blue, { strokeWidth: 1.5 }),
        line(graph(equations.second), colors.orange, { strokeWidth: 1.5, strokeDasharray: dashes }),
        line(graph(equations.nudged), colors.orange, { strokeWidth: 1.5 }),
        distance(before, after) > 0.2 ? arrow(before, after, colors.ink, 1.5, 25) : null,
        rings([before], colors.ink),
        dots([after], colors.ink, { clip: true }),
      ],
    }),
  };
}

export function valleyFigure({ valley, descent, after, truth }: ConditioningResult): Figure {
  const path = descent.steps.map(({ at }) => at);
  return {
    title: "Gradient descent in the valley",
    caption: "From (0, 0) it drops to the floor at once, then crawls along it.",
    legend: [
      { label: "descent", color: colors.blue },
      { label: "early stop", color: colors.orange, shape: "dot" },
      { label: "minimum", color: colors.ink, shape: "dot" },
      { label: "truth", color: colors.green, shape: "ring" },
    ],
    plot: (width) => ({
      ...plane(width, CENTRE, REACH),
      marks: [
        axes(),
        contours([0.01, 0.1, 0.6, 2, 5, 10, 18].map((height) => contour(valley, height))),
        line(path, colors.blue),
        dots([path[0], path[path.length - 1]], colors.blue, { r: 4, clip: true }),
        dots([after], colors.ink, { clip: true }),
        rings([truth], colors.green, { r: 7 }),
        dots([descent.stop.at], colors.orange, { clip: true }),
      ],
    }),
  };
}

const FLOOR = 1e-6;

function series(steps: readonly Step[], name: Exclude<keyof Step, "at">): Point[] {
  return steps.slice(1).map((step) => ({ x: step.step, y: Math.max(step[name], FLOOR / 10) }));
}

export function rateFigure({ descent: { steps } }: ConditioningResult): Figure {
  return {
    title: "The rate of descent",
    caption: "The excess is caught between its two bounds. On the valley's floor it sits on the lower one.",
    legend: [
      { label: "descent", color: colors.blue },
      { label: "predicted rate", color: colors.orange, shape: "dashed" },
      { label: "quadratic lower bound", color: colors.green, shape: "dashed" },
    ],
    plot: () => ({
      height: 240,
      x: STEP_AXIS,
      y: { type: "log", label: "objective above its minimum", domain: [FLOOR, 100] },
      marks: [
        line(series(steps, "excess"), colors.blue, { strokeWidth: 4, strokeOpacity: 0.55 }),
        line(series(steps, "predicted"), colors.orange, { strokeDasharray: dashes }),
        line(series(steps, "lowerBound"), colors.green, { strokeDasharray: dashes }),
      ],
    }),
  };
}

export function stoppingFigure({ descent: { steps, stop } }: ConditioningResult): Figure {
  return {
    title: "Early stopping",
    caption: "Stopping where fresh measurements fit best keeps descent from chasing the nudge, much as λ does.",
    legend: [{ label: `early stop, at step ${formatNumber(stop.step)}`, color: colors.orange, shape: "dot" }],
    plot: () => ({
      height: 240,
      x: STEP_AXIS,
      y: { label: "validation error", zero: true, nice: true },
      marks: [
        Plot.line(series(steps, "validationError"), { x: "x", y: "y", stroke: colors.blue, strokeWidth: 2 }),
        dots([{ x: Math.max(stop.step, 1), y: stop.validationError }], colors.orange),
      ],
    }),
  };
}
