import * as Plot from "@observablehq/plot";
import { colors, dashes, type Figure, formatNumber, type Point } from "@shrinkfit/plots";
import { contour, distance } from "../common/geometry.js";
import { arrow, axes, contours, dots, line, plane, rings } from "../common/marks.js";
import type { ConditioningResult, Equation } from "./compute.js";
import { STEPS } from "./controls.js";
import type { Step } from "./descent.js";

const CENTRE = { x: 1.8, y: 0.9 };
const REACH = 2.1;
const NEAR = 0.1;
const FEW_STEPS = 10;
const STEP_AXIS = { type: "log", label: "step", domain: [1, STEPS] } as const;

function graph([a, b, c]: Equation): Point[] {
  return [-10, 14].map((x) => ({ x, y: (c - a * x) / b }));
}

export function systemFigure({ equations, before, after }: ConditioningResult): Figure {
  const far = Math.max(Math.abs(after.x - CENTRE.x), Math.abs(after.y - CENTRE.y)) > REACH;
  return {
    title: "Two nearly parallel lines",
    caption: far
      ? `The solution has jumped far, to (${formatNumber(after.x)}, ${formatNumber(after.y)}).`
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
  const arrival = descent.steps.find(({ at }) => distance(at, after) < NEAR)?.step ?? Infinity;
  return {
    title: "Gradient descent in the valley",
    caption:
      arrival <= FEW_STEPS
        ? `From (0, 0) it is near the minimum by step ${arrival}.`
        : "From (0, 0) it drops to the floor at once, then crawls along it.",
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

/** An excess below this is rounding. */
const ROUNDING = 1e-24;

function series(steps: readonly Step[], name: Exclude<keyof Step, "at">, floor = 0): Point[] {
  return steps.slice(1).map((step) => ({ x: step.step, y: Math.max(step[name], floor) }));
}

export function rateFigure({ descent: { steps } }: ConditioningResult): Figure {
  // The axis shows at least five decades of the descent, however low its first step lands.
  const floor = Math.min(Math.max(10 ** Math.floor(Math.log10(steps[1].excess) - 5), ROUNDING), 1e-6);
  const top = Math.max(100, steps[1].predicted);
  return {
    title: "The rate of descent",
    caption: "The excess is caught between its two bounds. What falls below the axis is drawn along it.",
    legend: [
      { label: "descent", color: colors.blue },
      { label: "predicted rate", color: colors.orange, shape: "dashed" },
      { label: "quadratic lower bound", color: colors.green, shape: "dashed" },
    ],
    plot: () => ({
      height: 240,
      x: STEP_AXIS,
      y: { type: "log", label: "objective above its minimum", domain: [floor, top] },
      insetBottom: 4,
      marks: [
        line(series(steps, "excess", floor), colors.blue, { strokeWidth: 4, strokeOpacity: 0.55 }),
        line(series(steps, "predicted", floor), colors.orange, { strokeDasharray: dashes }),
        line(series(steps, "lowerBound", floor), colors.green, { strokeDasharray: dashes }),
      ],
    }),
  };
}

export function stoppingFigure({ descent: { steps, stop } }: ConditioningResult): Figure {
  const helps = stop.validationError < 0.95 * steps[steps.length - 1].validationError;
  return {
    title: "Early stopping",
    caption: helps
      ? "Fresh measurements fit best before the end. Stopping there holds the weights back, much as λ does."
      : "Here fresh measurements fit about as well at the end, so stopping early gains little.",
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
