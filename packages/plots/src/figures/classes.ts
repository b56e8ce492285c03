import * as Plot from "@observablehq/plot";
import { type ClassCurves, type Outcomes, precisionOf, recallOf } from "../digest/classes.js";
import type { Point } from "../digest/thin.js";
import type { Figure, LegendEntry } from "../figure.js";
import { formatNumber, formatPercent, shorten } from "../format.js";
import { colors, seriesColors } from "../theme.js";
import { dashes } from "./marks.js";

/** A share of so few rows is mostly noise. */
const FEWEST_FLAGGED = 0.01;
const CHANCE = { stroke: colors.faint, strokeDasharray: dashes };

function lines(curves: readonly Point[][], marker = false): Plot.Markish {
  return curves.map((curve, k) =>
    Plot.line(curve, { x: "x", y: "y", stroke: seriesColors[k], strokeWidth: 2, marker }),
  );
}

function diagonal(top: number): Plot.Markish {
  return Plot.line([0, top], { x: Plot.identity, y: Plot.identity, ...CHANCE });
}

/** A bare 0 or 1 would not read as a name. */
function className(label: string): string {
  return Number.isNaN(Number(label)) ? shorten(label, 28) : `class ${label}`;
}

function legendOf(classes: readonly ClassCurves[], more?: (curves: ClassCurves) => string): LegendEntry[] {
  return classes.map((curves, k) => ({
    label: className(curves.label) + (more?.(curves) ?? ""),
    color: seriesColors[k],
  }));
}

function flagged({ truePositives, falsePositives, falseNegatives, trueNegatives }: Outcomes): number {
  return (truePositives + falsePositives) / (truePositives + falsePositives + falseNegatives + trueNegatives);
}

/** The share of all rows that have the class. */
function prevalence({ outcomes }: ClassCurves): number {
  return precisionOf(outcomes[outcomes.length - 1]);
}

function rocFigure(classes: readonly ClassCurves[]): Figure {
  return {
    title: "Out-of-fold ROC",
    caption: "How well the probabilities rank a class above the rest. The diagonal is chance.",
    legend: legendOf(classes, ({ auc }) => `: AUC ${auc.toFixed(3)}`),
    plot: () => ({
      x: { label: "false positive rate", domain: [0, 1] },
      y: { label: "true positive rate", domain: [0, 1] },
      marks: [diagonal(1), lines(classes.map(({ roc }) => roc))],
    }),
  };
}

function calibrationFigure(classes: readonly ClassCurves[]): Figure {
  const curves = classes.map(({ calibration }) => calibration);
  // A rare class would be a speck in the unit square.
  const top = Math.min(1, 1.1 * Math.max(...curves.flat().flatMap(({ x, y }) => [x, y])));
  return {
    title: "Out-of-fold calibration",
    caption: "Rows are grouped by predicted probability. On the diagonal, the probabilities are honest.",
    legend: legendOf(classes),
    plot: () => ({
      x: { label: "predicted probability", domain: [0, top] },
      y: { label: "observed share", domain: [0, top] },
      marks: [diagonal(top), lines(curves, true)],
    }),
  };
}

function precisionFigure(classes: readonly ClassCurves[], cutoff = 0.5): Figure {
  const point = (at: Outcomes): Point => ({ x: recallOf(at), y: precisionOf(at) });
  const curves = classes.map(({ outcomes }) => outcomes.filter((at) => at.truePositives > 0).map(point));
  const own = classes.length === 1 ? classes[0].outcomes.findLast((at) => at.cutoff >= cutoff) : undefined;
  const ring: LegendEntry = { label: `cutoff ${formatNumber(cutoff)}`, color: colors.orange, shape: "ring" };
  return {
    title: "Out-of-fold precision and recall",
    caption: "A lower cutoff finds more of a class, and more of what it finds is wrong. The dashed line is chance.",
    legend: [...legendOf(classes), ...(own ? [ring] : [])],
    plot: () => ({
      x: { label: "recall (share of the class that is found)", domain: [0, 1] },
      y: { label: "precision", zero: true, nice: true },
      marks: [
        Plot.ruleY(classes.map(prevalence), CHANCE),
        lines(curves),
        own && Plot.dot([point(own)], { x: "x", y: "y", r: 5, stroke: colors.orange, strokeWidth: 2.5 }),
      ],
    }),
  };
}

function liftFigure(classes: readonly ClassCurves[]): Figure {
  const curves = classes.map((one) =>
    one.outcomes
      .map((at) => ({ x: flagged(at), y: precisionOf(at) / prevalence(one) }))
      .filter(({ x }) => x >= FEWEST_FLAGGED),
  );
  return {
    title: "Out-of-fold lift",
    caption: "How many times as common a class is among the rows with the highest probabilities as among all.",
    legend: legendOf(classes),
    plot: () => ({
      x: { label: "share of the rows, the likeliest first", domain: [0, 1], tickFormat: formatPercent },
      y: { label: "lift", zero: true, nice: true },
      marks: [Plot.ruleY([1], CHANCE), lines(curves)],
    }),
  };
}

export function classFigures(classes: readonly ClassCurves[], cutoff?: number): Figure[] {
  if (classes.length === 0) return [];
  return [rocFigure(classes), calibrationFigure(classes), precisionFigure(classes, cutoff), liftFigure(classes)];
}
