import type { Factor, Model, ModelColumn } from "@shrinkfit/predict";
import { splitTargets } from "@shrinkfit/predict/internal";
import { type Sample, spacedRows, subsample } from "../data/sample.js";
import { tableScorer } from "./table.js";

const ROWS = 1000;

/** The mean of such a factor is not its value at the column's mean: the average hour is no typical one. */
const needsMean = (factor: Factor): boolean => factor.kind === "curve" || factor.kind === "word" || "part" in factor;

/** A model's columns, with the mean contribution of those that have a curve or words, over some of the training rows. */
export function withMeans(model: Model, all: Sample): ModelColumn[] {
  const curved = model.terms.filter(({ factors }) => factors.some(needsMean));
  const names = new Set(curved.flatMap(({ factors }) => factors.map(({ column }) => column)));
  if (names.size === 0) return model.columns;
  const sample = subsample(all, spacedRows(all.rows, ROWS));
  const byTarget = splitTargets(model).map((part) => {
    const width = part.intercepts.length + 1;
    const means = new Float64Array(model.columns.length * width);
    tableScorer(part, { reasons: 1 })(sample, ({ contributions }) => {
      for (let k = 0; k < means.length; k++) means[k] += contributions[k] / sample.rows;
    });
    return (j: number): number[] => [...means.subarray(j * width, (j + 1) * width - 1)];
  });
  return model.columns.map((column, j) =>
    names.has(column.name) ? { ...column, mean: byTarget.flatMap((of) => of(j)) } : column,
  );
}
