import * as Plot from "@observablehq/plot";
import { colors, dashes, type Figure, zeroLine } from "@shrinkfit/plots";
import { contour } from "../common/geometry.js";
import { dots, line, plane, rings } from "../common/marks.js";
import type { BoundaryResult } from "./boundary.js";
import type { CurveResult } from "./curve.js";

export function fitFigure({ truth, fitted }: CurveResult): Figure {
  return {
    title: "The fit",
    caption: "Drag a point, or focus it and use the arrow keys. On a phone, tap it first.",
    legend: [
      { label: "training points", color: colors.ink, shape: "dot" },
      { label: "fit", color: colors.blue },
      { label: "true function", color: colors.green, shape: "dashed" },
    ],
    plot: () => ({
      height: 320,
      x: { label: "x", domain: [-1, 1] },
      y: { label: "y", domain: [-2, 2] },
      marks: [line(truth, colors.green, { strokeDasharray: dashes }), line(fitted, colors.blue, { strokeWidth: 2.5 })],
    }),
  };
}

export function boundaryFigure({ points, odds, radius }: BoundaryResult): Figure {
  const side = Math.sqrt(odds.length);
  const circle = contour({ centre: { x: 0, y: 0 }, curvatures: [2, 2], axis: { x: 1, y: 0 } }, radius ** 2);
  const grid = { width: side, height: side, x1: -1, y1: -1, x2: 1, y2: 1, thresholds: [0] };
  return {
    title: "The boundary",
    caption: "Logistic regression on every product of powers of x₁ and x₂.",
    legend: [
      { label: "inside", color: colors.blue, shape: "dot" },
      { label: "outside", color: colors.orange, shape: "ring" },
      { label: "fit", color: colors.blue },
      { label: "truth", color: colors.green, shape: "dashed" },
    ],
    plot: (width) => ({
      height: plane(width, { x: 0, y: 0 }, 1).height,
      x: { label: "x₁", domain: [-1, 1] },
      y: { label: "x₂", domain: [-1, 1], grid: false },
      marks: [
        Plot.contour(odds, { ...grid, fill: colors.blue, fillOpacity: 0.12, stroke: colors.blue, strokeWidth: 2 }),
        line(circle, colors.green, { strokeDasharray: dashes }),
        dots(
          points.filter(({ inside }) => inside),
          colors.blue,
          { r: 4.5 },
        ),
        rings(
          points.filter(({ inside }) => !inside),
          colors.orange,
          { r: 3.5 },
        ),
      ],
    }),
  };
}

export function weightFigure({ model, settings }: CurveResult): Figure {
  const weights = Array.from(model.coefficients, (weight, j) => ({ power: j + 1, weight }));
  const free = ({ power }: { power: number }): boolean => settings.powers === "odd" && power % 2 === 0;
  const reach = Math.max(0.5, ...weights.map(({ weight }) => Math.abs(weight)));
  return {
    title: "Weights",
    caption:
      settings.basis === "legendre"
        ? "Legendre terms are orthogonal, so each weight is the size of one wiggle."
        : "Monomials overlap, so a weight says little of the size of the curve.",
    legend: [
      { label: "penalized", color: colors.blue, shape: "dot" },
      ...(settings.powers === "odd" ? [{ label: "free", color: colors.gold, shape: "dot" } as const] : []),
    ],
    plot: () => ({
      height: 240,
      x: { type: "band", label: "degree of the term", padding: 0.3 },
      y: { label: "weight", domain: [-reach, reach], nice: true },
      color: { type: "identity" },
      marks: [
        zeroLine(),
        Plot.barY(weights, {
          x: "power",
          y: "weight",
          fill: (term) => (free(term) ? colors.gold : colors.blue),
          rx: 2,
        }),
      ],
    }),
  };
}
