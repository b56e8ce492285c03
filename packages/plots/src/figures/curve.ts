import * as Plot from "@observablehq/plot";
import type { FitResult, FittedCurve } from "@shrinkfit/model";
import { range } from "d3-array";
import { MOST_DOTS, thin } from "../digest/thin.js";
import type { Figure } from "../figure.js";
import { shorten } from "../format.js";
import { colors } from "../theme.js";
import { scatter } from "./marks.js";

const DAY = 86_400_000;

/** The data and the fit, for a model of one column. */
export function curveFigure(
  { column, x, fitted, points }: FittedCurve,
  { target, labels, columns }: Pick<FitResult, "target" | "labels" | "columns">,
): Figure {
  const dated = columns.some(({ name, type }) => name === column && type === "date");
  const unit = dated ? DAY : 1;
  const dots = thin(range(points.x.length), MOST_DOTS).map((i) => ({ x: points.x[i] * unit, y: points.y[i] }));
  return {
    title: "Fitted curve",
    legend: [
      { label: dots.length < points.x.length ? "a sample of the rows" : "rows", color: colors.blue, shape: "dot" },
      { label: "fit", color: colors.orange },
    ],
    plot: () => ({
      x: { label: shorten(column, 40), ...(dated && { type: "utc", tickFormat: undefined, labelOffset: 39 }) },
      y: { label: shorten(labels ? `probability of ${labels[1]}` : target, 40), nice: true },
      marks: [
        scatter(dots),
        Plot.line(x, { x: x.map((value) => value * unit), y: fitted, stroke: colors.orange, strokeWidth: 2.5 }),
      ],
    }),
  };
}

/** The objective after each step of a gradient method. */
export function descentFigure({ method, objectives, stoppedEarly }: NonNullable<FitResult["descent"]>): Figure {
  const points = thin(range(objectives.length), 400).map((step) => [step + 1, objectives[step]]);
  return {
    title: "Descent",
    caption: `The objective after each step of ${method}${stoppedEarly ? ", which stopped early" : ""}.`,
    plot: () => ({
      x: { label: "step" },
      y: { label: "objective", nice: true },
      marks: [Plot.line(points, { stroke: colors.blue, strokeWidth: 2 })],
    }),
  };
}
