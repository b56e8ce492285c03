import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import type { Point } from "../digest/thin.js";
import type { LegendEntry } from "../figure.js";
import { formatNumber, shorten } from "../format.js";
import { colors } from "../theme.js";

/** λ falls to the right, so that the model grows more complex in the reading direction. */
export const lambdaAxis: Plot.ScaleOptions = { type: "log", reverse: true, label: "λ (weaker penalty to the right)" };

/** The dash pattern of reference lines. */
export const dashes = "4 4";

/** A faint level line at 0. */
export function zeroLine(): Plot.Markish {
  return Plot.ruleY([0], { stroke: colors.faint });
}

/** A dashed upright line with its entry in the legend; neither, where a log axis has no place for it. */
export function marker(label: string, at: number | undefined, color: string): [Plot.Markish, LegendEntry[]] {
  if (at === undefined || at <= 0) return [null, []];
  return [
    Plot.ruleX([at], { stroke: color, strokeWidth: 1.5, strokeDasharray: dashes }),
    [{ label: `${label} ${formatNumber(at)}`, color, shape: "dashed" }],
  ];
}

/** Dots that grow smaller and fainter as they crowd. */
export function scatter(points: readonly Point[]): Plot.Markish {
  const look = points.length > 400 ? { r: 2, fillOpacity: 0.35 } : { r: 3, fillOpacity: 0.55 };
  return Plot.dot(points, { x: "x", y: "y", fill: colors.blue, ...look });
}

const LETTER_WIDTH = 7;
const ROWS_HEIGHT = 230;
const TALLEST_ROW = 46;

/** One row per name. Rows are keyed by position, since two names may shorten to the same text. */
export function namedRows(names: readonly string[], width: number): Plot.PlotOptions {
  const labels = names.map((name) => shorten(name, Math.floor((width * 0.4) / LETTER_WIDTH)));
  return {
    insetBottom: Math.max(0, ROWS_HEIGHT - names.length * TALLEST_ROW),
    marginTop: 10,
    marginLeft: 12 + LETTER_WIDTH * (max(labels, (label) => label.length) ?? 0),
    y: { type: "band", domain: [...names.keys()], tickFormat: (k: number) => labels[k], grid: false, padding: 0.3 },
  };
}

export function position(_: unknown, index: number): number {
  return index;
}
