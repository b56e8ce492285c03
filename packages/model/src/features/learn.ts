import { type Axis, meanOfPresent, totalWeight } from "@shrinkfit/transforms";
import type { Observations } from "../data/observations.js";
import { extentIn, vectorIn } from "../data/sample.js";
import type { Recipe } from "../fitting/recipe.js";
import type { LearnedColumn } from "../types/model.js";
import { levelVectors } from "./encode.js";

/** The range of column j's polynomials: the one that the options give, or else the extent of its training values. */
export function axisRange({ layout, setting }: Recipe, j: number, extent: () => Axis["range"]): Axis["range"] {
  const [low, high] = layout.ranges[j] ?? extent();
  const reach = Math.max(-low, high);
  // A penalty on odd powers needs a basis that is centred on 0.
  return setting.penalty === "odd-powers" ? [-reach, reach] : [low, high];
}

/**
 * The fill values and ranges of these training rows. `forNewFiles` adds what only they need: the fill of a column that
 * had no gap, and the shares of levels.
 */
export function learnColumns(recipe: Recipe, { sample, weights }: Observations, forNewFiles: boolean): LearnedColumn[] {
  const { plan, layout } = recipe;
  const total = totalWeight(sample.rows, weights);
  return plan.columns.map((column, j): LearnedColumn => {
    if (column.type === "category") {
      const indicators = forNewFiles ? levelVectors(sample, column).slice(0, -1) : [];
      return { ...column, shares: indicators.map((vector) => meanOfPresent(vector, total, weights)) };
    }
    const { name, type, indicator } = column;
    const fill = forNewFiles || indicator ? meanOfPresent(vectorIn(sample, name), total, weights) : 0;
    if (!layout.curved[j]) return { name, type, indicator, fill };
    const range = axisRange(recipe, j, () => extentIn(sample, name));
    return { name, type, indicator, fill, axis: { basis: layout.basis, range } };
  });
}
