import * as Plot from "@observablehq/plot";
import type { FitResult } from "@shrinkfit/model";
import { ticks } from "d3-array";
import type { Figure } from "../figure.js";
import { capitalized, firstOf, formatNumber } from "../format.js";
import { colors } from "../theme.js";
import { namedRows, position } from "./marks.js";

const MOST_ROWS = 14;
/** A ratio beyond this, or below its inverse, is drawn at the edge. */
const FARTHEST = 1000;

/** Round ratios on both sides of 1, as many as the range has room for. */
function ratioTicks(ratios: readonly number[]): number[] {
  const [low, high] = [Math.min(1, ...ratios), Math.max(1, ...ratios)];
  const ladders = [
    [0.001, 0.01, 0.1, 1, 10, 100, 1000],
    [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50],
  ].map((ladder) => ladder.filter((tick) => tick >= low && tick <= high));
  return ladders.find((ladder) => ladder.length >= 4) ?? ticks(low, high, 5);
}

/**
 * The odds, rate or hazard ratios of the most important terms, with their confidence intervals if the fit has them.
 * Nothing where a coefficient is no ratio.
 */
export function ratioFigure({
  about,
  effects,
  inference,
}: Pick<FitResult, "about" | "effects" | "inference">): Figure | undefined {
  const intervals = new Map(inference?.terms.map((term) => [term.name, term]));
  const ratio = (value: number): number => Math.min(FARTHEST, Math.max(1 / FARTHEST, Math.exp(value)));
  const all = effects
    .filter(({ columns }) => columns.length > 0)
    .map(({ name, coefficients: [own] }) => {
      const { estimate = own, lower = own, upper = own } = intervals.get(name) ?? {};
      return { name, x: ratio(estimate), x1: ratio(lower), x2: ratio(upper) };
    });
  if (!about.ratio || all.length === 0) return undefined;
  const rows = all.slice(0, MOST_ROWS);
  const bars = inference ? ` With ${formatNumber(100 * inference.level)}% intervals, by ${inference.method}.` : "";
  const color = ({ x }: { x: number }): string => (x < 1 ? colors.orange : colors.blue);
  return {
    title: `${capitalized(about.ratio)}s`,
    caption: `For one more unit of a number, or a level against its reference.${bars}${firstOf(rows.length, all.length)}`,
    plot: (width) => ({
      ...namedRows(
        rows.map(({ name }) => name),
        width,
      ),
      x: {
        type: "log",
        label: about.ratio,
        grid: true,
        inset: 8,
        ticks: ratioTicks(rows.flatMap(({ x1, x2 }) => [x1, x2])),
      },
      color: { type: "identity" },
      marks: [
        Plot.ruleX([1], { stroke: colors.muted }),
        Plot.ruleY(rows, { x1: "x1", x2: "x2", y: position, stroke: color, strokeWidth: 2 }),
        Plot.dot(rows, { x: "x", y: position, r: 4, fill: color, title: "name" }),
      ],
    }),
  };
}
