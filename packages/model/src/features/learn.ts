import { extent, meanOfPresent, totalWeight } from "@shrinkfit/transforms";
import type { Observations } from "../data/observations.js";
import { vectorIn } from "../data/sample.js";
import type { LearnedColumn, PlannedColumn } from "../types/model.js";
import { levelVectors } from "./encode.js";
import type { Layout } from "./layout.js";

export interface Learning {
  /** Makes each range symmetric about 0, as a penalty on odd powers needs. */
  symmetric: boolean;
  /** Also learns what only new files need: the fill of a column that had no gap, and the shares of levels. */
  forNewFiles: boolean;
}

/** The fill values, ranges and shares of these training rows. */
export function learnColumns(
  columns: readonly PlannedColumn[],
  { curved, basis }: Layout,
  { sample, weights }: Observations,
  { symmetric, forNewFiles }: Learning,
): LearnedColumn[] {
  const total = totalWeight(sample.rows, weights);
  return columns.map((column, j): LearnedColumn => {
    if (column.type === "category") {
      const indicators = forNewFiles ? levelVectors(sample, column).slice(0, -1) : [];
      return { ...column, shares: indicators.map((vector) => meanOfPresent(vector, total, weights)) };
    }
    if (!forNewFiles && !column.indicator && !curved[j]) return { ...column, fill: 0 };
    const vector = vectorIn(sample, column.name);
    const fill = meanOfPresent(vector, total, weights);
    if (!curved[j]) return { ...column, fill };
    const [low, high] = extent(vector, sample.rows);
    const reach = Math.max(-low, high);
    return { ...column, fill, axis: { basis, range: symmetric ? [-reach, reach] : [low, high] } };
  });
}
