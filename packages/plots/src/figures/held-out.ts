import * as Plot from "@observablehq/plot";
import type { HeldOut, Residuals } from "../digest/held-out.js";
import type { RiskGroup } from "../digest/survival.js";
import type { Point } from "../digest/thin.js";
import type { Figure } from "../figure.js";
import { formatNumber, formatPercent, shorten } from "../format.js";
import { colors } from "../theme.js";
import { classFigures } from "./classes.js";
import { scatter, zeroLine } from "./marks.js";

function residualFigure({ points, total, target }: Residuals & { target?: string }): Figure {
  const cut = total > points.length ? ` A sample of the ${formatNumber(total)} rows, with the worst misses.` : "";
  return {
    title: `Out-of-fold residuals${target === undefined ? "" : ` of ${shorten(target, 40)}`}`,
    caption: `Each row is predicted by a model that did not see it. A pattern here is something the model misses.${cut}`,
    plot: () => ({
      x: { label: "prediction", nice: true },
      y: { label: "observed − predicted", nice: true },
      marks: [zeroLine(), scatter(points)],
    }),
  };
}

function tenthsFigure(tenths: readonly Point[]): Figure {
  const x = tenths.map((_, k) => k + 1);
  return {
    title: "Actual against expected",
    caption:
      "Held-out rows, by tenth of their prediction. The lines should agree, and the steeper they are the better.",
    legend: [
      { label: "actual", color: colors.blue, shape: "dot" },
      { label: "expected", color: colors.orange },
    ],
    plot: () => ({
      x: { label: "tenth, from the lowest prediction to the highest", ticks: x },
      y: { label: "mean", zero: true, nice: true },
      marks: [
        Plot.line(tenths, { x, y: "x", stroke: colors.orange, strokeWidth: 2 }),
        Plot.line(tenths, { x, y: "y", stroke: colors.blue, strokeWidth: 1.5, marker: true }),
      ],
    }),
  };
}

function survivalFigure(groups: readonly RiskGroup[]): Figure {
  const middle = [colors.green, colors.gold];
  const looks = groups.map((_, k): [name: string, color: string] => {
    if (groups.length === 1) return ["all rows", colors.blue];
    if (k === 0) return ["lowest risk", colors.blue];
    return k === groups.length - 1 ? ["highest risk", colors.orange] : [["second", "third"][k - 1], middle[k - 1]];
  });
  return {
    title: "Out-of-fold survival, by risk",
    caption:
      "Kaplan–Meier curves of equal groups, by the risk from a model that did not see the row. Wide apart is good.",
    legend: groups.map(({ events }, k) => ({
      label: `${looks[k][0]}: ${formatNumber(events)} events`,
      color: looks[k][1],
    })),
    plot: () => ({
      x: { label: "time" },
      y: { label: "share without an event", domain: [0, 1], tickFormat: formatPercent },
      marks: groups.map(({ survival }, k) =>
        Plot.line(survival, { x: "x", y: "y", curve: "step-after", stroke: looks[k][1], strokeWidth: 2 }),
      ),
    }),
  };
}

/**
 * Residuals for a number, and actual against expected if it has a link; ROC, calibration, precision and lift for classes;
 * survival by risk for a time to an event. Nothing when no row was held out.
 */
export function heldOutFigures({
  residuals,
  targets = [],
  tenths,
  classes = [],
  cutoff,
  riskGroups,
}: HeldOut): Figure[] {
  return [
    tenths && tenthsFigure(tenths),
    residuals && residualFigure(residuals),
    ...targets.map(residualFigure),
    ...classFigures(classes, cutoff),
    riskGroups && survivalFigure(riskGroups),
  ].filter((figure) => figure !== undefined);
}
