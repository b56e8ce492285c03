import * as Plot from "@observablehq/plot";
import type { ColumnImportance, Explanation, Term } from "@shrinkfit/model";
import type { ColumnRanking, Ranking } from "../digest/importance.js";
import type { Figure } from "../figure.js";
import { formatNumber } from "../format.js";
import { colors } from "../theme.js";
import { namedRows, position } from "./marks.js";

/** How much worse the model gets without each column and pair. It takes what `importantColumns` gives. */
export function columnImportanceFigure({ columns, total, measure }: ColumnRanking): Figure {
  const cut = total > columns.length ? ` The top ${columns.length} of ${formatNumber(total)}.` : "";
  const twinned = columns.some(({ twin }) => twin !== undefined);
  const fill = ({ columns: own, twin }: ColumnImportance): string =>
    twin !== undefined ? colors.gold : own.length > 1 ? colors.sky : colors.blue;
  return {
    title: "Importance",
    caption: total
      ? `About how much worse the model gets when it is refitted without each column.${cut}`
      : "No feature is in the model.",
    legend: twinned ? [{ label: "has a near twin, which stands in for it", color: colors.gold, shape: "dot" }] : [],
    plot: (width) => ({
      ...namedRows(
        columns.map(({ name }) => name),
        width,
      ),
      x: { label: `rise in the ${measure}`, grid: true },
      color: { type: "identity" },
      marks: [Plot.barX(columns, { x: "importance", y: position, fill, title: "name", rx: 2 })],
    }),
  };
}

/** The largest standardized coefficients. It takes what `importantTerms` gives. */
export function importanceFigure({ terms: shown, total }: Ranking): Figure {
  // With several classes, a term raises some and lowers others.
  const signed = !shown.some((term) => term.byClass);
  const cut = total > shown.length ? ` The top ${shown.length} of ${formatNumber(total)}.` : "";
  return {
    title: "Importance",
    caption: total
      ? `The size of each coefficient times its feature's standard deviation.${cut}`
      : "No feature is in the model.",
    legend: signed
      ? [
          { label: "positive coefficient", color: colors.blue, shape: "dot" },
          { label: "negative coefficient", color: colors.orange, shape: "dot" },
        ]
      : [],
    plot: (width) => ({
      ...namedRows(
        shown.map(({ name }) => name),
        width,
      ),
      x: { label: "importance", grid: true },
      color: { type: "identity" },
      marks: [
        Plot.barX(shown, {
          x: "importance",
          y: position,
          fill: ({ coefficient }: Term) => (signed && coefficient < 0 ? colors.orange : colors.blue),
          title: "name",
          rx: 2,
        }),
      ],
    }),
  };
}

/** Each feature's covariance with the residual, over the band inside which an L1 penalty holds it at zero. */
export function thresholdFigure(explanations: readonly Explanation[], reach?: number): Figure {
  const low = ({ threshold }: Explanation): number => -threshold;
  return {
    title: "Covariance against the threshold",
    caption: "A feature stays at zero while its covariance is inside the band.",
    legend: [
      { label: "in the model", color: colors.blue, shape: "dot" },
      { label: "at zero", color: colors.orange, shape: "ring" },
      { label: "threshold", color: colors.faint },
    ],
    plot: (width) => ({
      ...namedRows(
        explanations.map(({ name }) => name),
        width,
      ),
      x: { label: "covariance with the residual", ...(reach && { domain: [-reach, reach], clamp: true }) },
      color: { type: "identity" },
      marks: [
        Plot.barX(explanations, {
          x1: low,
          x2: "threshold",
          y: position,
          fill: colors.faint,
          fillOpacity: 0.45,
          rx: 2,
        }),
        Plot.ruleX([0], { stroke: colors.faint }),
        Plot.ruleY(explanations, { x: "covariance", y: position, stroke: colors.muted }),
        Plot.dot(explanations, {
          x: "covariance",
          y: position,
          r: 5,
          strokeWidth: 2,
          stroke: ({ kept }: Explanation) => (kept ? colors.blue : colors.orange),
          fill: ({ kept }: Explanation) => (kept ? colors.blue : colors.surface),
        }),
      ],
    }),
  };
}
