import * as Plot from "@observablehq/plot";
import type { Explanation, Term } from "@shrinkfit/model";
import { max } from "d3-array";
import type { Ranking } from "../digest/importance.js";
import type { Figure } from "../figure.js";
import { formatNumber, shorten } from "../format.js";
import { colors } from "../theme.js";

const LETTER_WIDTH = 7;
const ROWS_HEIGHT = 230;
const TALLEST_ROW = 46;

/** One row per name. Rows are keyed by position, since two names may shorten to the same text. */
function namedRows(names: string[], width: number): Plot.PlotOptions {
  const labels = names.map((name) => shorten(name, Math.floor((width * 0.4) / LETTER_WIDTH)));
  return {
    insetBottom: Math.max(0, ROWS_HEIGHT - names.length * TALLEST_ROW),
    marginTop: 10,
    marginLeft: 12 + LETTER_WIDTH * (max(labels, (label) => label.length) ?? 0),
    y: { type: "band", domain: [...names.keys()], tickFormat: (k: number) => labels[k], grid: false, padding: 0.3 },
  };
}

function position(_: unknown, index: number): number {
  return index;
}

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
