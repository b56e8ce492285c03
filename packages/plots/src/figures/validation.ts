import * as Plot from "@observablehq/plot";
import type { Validation } from "@shrinkfit/model";
import type { Figure } from "../figure.js";
import { measureName } from "../measures.js";
import { colors } from "../theme.js";
import { lambdaAxis, marker } from "./marks.js";

/** The score against λ (or the subset's size), with its standard error and both of the usual choices. */
export function validationFigure(validation: Validation): Figure {
  const { grid, mean, standardError, baseline, criterion, description } = validation;
  const bySize = validation.parameter === "size";
  const name = bySize ? "size" : "λ";
  const hasErrors = standardError.some((error) => error > 0);
  const [best, bestLegend] = marker(`best ${name}`, grid[validation.indexMin], colors.orange);
  const [simplest, simplestLegend] = marker(
    `1-SE ${name}`,
    hasErrors ? grid[validation.index1se] : undefined,
    colors.green,
  );
  const points = grid
    .map((x, k) => ({ x, y: mean[k], low: mean[k] - standardError[k], high: mean[k] + standardError[k] }))
    .filter(({ x }) => bySize || x > 0);
  const band = " The band is one standard error; the 1-SE choice is the simplest model within it of the best.";
  return {
    title: criterion === "cv" ? "Cross-validation curve" : "Selection curve",
    caption: `By ${description}.${hasErrors ? band : ""}`,
    legend: [...bestLegend, ...simplestLegend, { label: "intercept alone", color: colors.faint }],
    plot: () => ({
      x: bySize ? { label: "number of features", interval: 1 } : lambdaAxis,
      y: { label: measureName(validation.measure), nice: true },
      marks: [
        Plot.ruleY([baseline.mean], { stroke: colors.faint, strokeWidth: 2 }),
        Plot.areaY(points, { x: "x", y1: "low", y2: "high", fill: colors.blue, fillOpacity: 0.16 }),
        Plot.line(points, { x: "x", y: "y", stroke: colors.blue, strokeWidth: 2, marker: points.length < 20 }),
        simplest,
        best,
      ],
    }),
  };
}
