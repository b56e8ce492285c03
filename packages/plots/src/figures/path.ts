import * as Plot from "@observablehq/plot";
import type { PathSummary } from "@shrinkfit/model";
import type { PathLine, PathLines } from "../digest/path.js";
import type { Figure } from "../figure.js";
import { formatNumber, shorten } from "../format.js";
import { colors, seriesColors } from "../theme.js";
import { lambdaAxis, marker, zeroLine } from "./marks.js";

/** Coefficients against λ. The first lines get a colour and a name. */
export function pathFigure({ lambdas, lines, total }: PathLines, chosen?: number): Figure {
  const [rule, ruleLegend] = marker("chosen λ", chosen, colors.ink);
  function line({ name, values }: PathLine, rank: number): Plot.Markish {
    const look = rank < seriesColors.length ? { stroke: seriesColors[rank], strokeWidth: 2 } : { strokeWidth: 1 };
    return Plot.line(values, { x: lambdas, y: values, z: null, stroke: colors.faint, title: () => name, ...look });
  }
  const cut = total > lines.length ? ` The largest ${lines.length} of ${formatNumber(total)} are drawn.` : "";
  return {
    title: "Coefficient paths",
    caption: `Each line is a coefficient times its feature's standard deviation.${cut}`,
    legend: [
      ...lines
        .slice(0, seriesColors.length)
        .map(({ name }, k) => ({ label: shorten(name, 28), color: seriesColors[k] })),
      ...ruleLegend,
    ],
    plot: () => ({
      x: { ...lambdaAxis, domain: [Math.min(...lambdas), Math.max(...lambdas)] },
      y: { label: "standardized coefficient" },
      marks: [zeroLine(), lines.map(line).reverse(), rule],
    }),
  };
}

/** The training loss and the penalty against λ, with a mark at the chosen one. */
export function objectiveFigure({ lambdas, loss, penalty }: PathSummary, chosen?: number): Figure {
  const points = lambdas.map((lambda, k) => ({ lambda, loss: loss[k], objective: loss[k] + penalty[k] }));
  const [rule, ruleLegend] = marker("chosen λ", chosen, colors.ink);
  return {
    title: "What is minimized",
    caption: "The objective is the training loss plus the penalty.",
    legend: [{ label: "training loss", color: colors.blue }, { label: "penalty", color: colors.orange }, ...ruleLegend],
    plot: () => ({
      x: lambdaAxis,
      y: { label: "objective" },
      marks: [
        Plot.areaY(points, { x: "lambda", y: "loss", fill: colors.blue, fillOpacity: 0.25 }),
        Plot.areaY(points, { x: "lambda", y1: "loss", y2: "objective", fill: colors.orange, fillOpacity: 0.4 }),
        Plot.line(points, { x: "lambda", y: "objective", stroke: colors.orange }),
        Plot.line(points, { x: "lambda", y: "loss", stroke: colors.blue }),
        rule,
      ],
    }),
  };
}

/** The effective degrees of freedom against λ, with a mark at the chosen one. */
export function complexityFigure({ lambdas, degreesOfFreedom }: PathSummary, chosen?: number): Figure {
  const [rule, legend] = marker("chosen λ", chosen, colors.ink);
  return {
    title: "Effective degrees of freedom",
    caption: "How many free parameters the model is worth, with its intercept.",
    legend,
    plot: () => ({
      x: lambdaAxis,
      y: { label: "degrees of freedom", zero: true },
      marks: [Plot.line(lambdas, { x: lambdas, y: degreesOfFreedom, stroke: colors.blue, strokeWidth: 2 }), rule],
    }),
  };
}
