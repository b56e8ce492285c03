import {
  type ColumnState,
  kindOf,
  mergeSpreads,
  NO_SPREAD,
  type Spread,
  spreadOf,
} from "@shrinkfit/transforms/internal";
import type { Observations } from "../data/observations.js";
import { rowsOf } from "../data/sample.js";
import { type Recipe, traitsOf } from "../fitting/recipe.js";

/** By position in the plan, the spread of each column whose fill value or range a fold learns for itself. */
export type Spreads = Map<number, Spread>;

export function spreadsIn({ plan, layout }: Recipe, data: Observations): Spreads {
  const rows = rowsOf(data);
  const spreads: Spreads = new Map();
  plan.columns.forEach((state, j) => {
    if (!layout.curved[j] && !layout.filled[j]) return;
    const [unfilled] = kindOf(state).encode({ ...state, fill: Number.NaN }, rows);
    spreads.set(j, spreadOf(unfilled, rows.count, rows.weights));
  });
  return spreads;
}

/** Takes the spreads of more rows into `spreads`. */
export function addSpreads(spreads: Spreads, more: Spreads): Spreads {
  for (const [j, spread] of more) spreads.set(j, mergeSpreads(spreads.get(j) ?? NO_SPREAD, spread));
  return spreads;
}

/** The plan's columns, with the fill values and ranges of the rows that have these spreads. */
export function learnColumns(recipe: Recipe, spreads: Spreads): ColumnState[] {
  const { plan, layout } = recipe;
  return plan.columns.map((state, j) => {
    const spread = spreads.get(j);
    if (!spread) return state;
    if (!layout.curved[j]) return { ...state, fill: spread.mean };
    const [low, high] = layout.ranges[j] ?? (spread.weight > 0 ? spread.range : [0, 0]);
    const reach = Math.max(-low, high);
    const range: Spread["range"] = traitsOf(recipe).symmetric ? [-reach, reach] : [low, high];
    return { ...state, fill: spread.mean, axis: { basis: layout.basis, range } };
  });
}
