import * as Plot from "@observablehq/plot";
import type { ClassCurves, HeldOut, Residuals } from "../digest/held-out.js";
import type { Point } from "../digest/thin.js";
import type { Figure } from "../figure.js";
import { formatNumber, shorten } from "../format.js";
import { colors, seriesColors } from "../theme.js";
import { dashes, zeroLine } from "./marks.js";

/** Dots that grow smaller and fainter as they crowd. */
export function scatter(points: readonly Point[]): Plot.Markish {
  const look = points.length > 400 ? { r: 2, fillOpacity: 0.35 } : { r: 3, fillOpacity: 0.55 };
  return Plot.dot(points, { x: "x", y: "y", fill: colors.blue, ...look });
}

function residualFigure({ points, total }: Residuals): Figure {
  const cut = total > points.length ? ` A sample of the ${formatNumber(total)} rows, with the worst misses.` : "";
  return {
    title: "Out-of-fold residuals",
    caption: `Each row is predicted by a model that did not see it. A pattern here is something the model misses.${cut}`,
    plot: () => ({
      x: { label: "prediction", nice: true },
      y: { label: "observed − predicted", nice: true },
      marks: [zeroLine(), scatter(points)],
    }),
  };
}

function unitSquare(xLabel: string, yLabel: string, curves: Point[][], marker: boolean): Plot.PlotOptions {
  return {
    x: { label: xLabel, domain: [0, 1] },
    y: { label: yLabel, domain: [0, 1] },
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, stroke: colors.faint, strokeDasharray: dashes }),
      curves.map((curve, k) => Plot.line(curve, { x: "x", y: "y", stroke: seriesColors[k], strokeWidth: 2, marker })),
    ],
  };
}

/** A bare 0 or 1 would not read as a name. */
function className(label: string): string {
  return Number.isNaN(Number(label)) ? shorten(label, 28) : `class ${label}`;
}

function rocFigure(classes: readonly ClassCurves[]): Figure {
  const curves = classes.map(({ roc }) => roc);
  return {
    title: "Out-of-fold ROC",
    caption: "How well the probabilities rank a class above the rest. The diagonal is chance.",
    legend: classes.map(({ label, auc }, k) => ({
      label: `${className(label)}: AUC ${auc.toFixed(3)}`,
      color: seriesColors[k],
    })),
    plot: () => unitSquare("false positive rate", "true positive rate", curves, false),
  };
}

function calibrationFigure(classes: readonly ClassCurves[]): Figure {
  const curves = classes.map(({ calibration }) => calibration);
  return {
    title: "Out-of-fold calibration",
    caption: "Rows are grouped by predicted probability. On the diagonal, the probabilities are honest.",
    legend: classes.map(({ label }, k) => ({ label: className(label), color: seriesColors[k] })),
    plot: () => unitSquare("predicted probability", "observed share", curves, true),
  };
}

/** Residuals for a number, or ROC and calibration for classes; nothing when no row was held out. */
export function heldOutFigures({ residuals, classes }: HeldOut): Figure[] {
  if (residuals) return [residualFigure(residuals)];
  return classes?.length ? [rocFigure(classes), calibrationFigure(classes)] : [];
}
