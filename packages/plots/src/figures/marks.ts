import * as Plot from "@observablehq/plot";
import type { LegendEntry } from "../figure.js";
import { formatNumber } from "../format.js";
import { colors } from "../theme.js";

/** λ falls to the right, so that the model grows more complex in the reading direction. */
export const lambdaAxis: Plot.ScaleOptions = { type: "log", reverse: true, label: "λ (weaker penalty to the right)" };

export const dashes = "4 4";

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
