import type { MomentsData } from "@shrinkfit/linalg";
import { numbersIn } from "../data/sample.js";
import { axisRange } from "../features/learn.js";
import type { Learned } from "../fitting/prepare.js";
import type { Recipe } from "../fitting/recipe.js";
import type { LearnedColumn } from "../types/model.js";
import type { Slice } from "./rows.js";
import type { Findings } from "./survey.js";

/** The cells of a column that are not missing, in some rows. */
export interface Spread {
  weight: number;
  mean: number;
  low: number;
  high: number;
}

const NOTHING: Spread = { weight: 0, mean: 0, low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY };

/** For each column whose fill value or range a fold learns for itself, its spread in each part. */
export type Spreads = Map<number, Spread[]>;

export function emptySpreads({ plan, layout }: Recipe, parts: number): Spreads {
  const learning = plan.columns.flatMap(({ type, indicator }, j) =>
    type !== "category" && (indicator || layout.curved[j]) ? [j] : [],
  );
  return new Map(learning.map((j) => [j, new Array(parts).fill(NOTHING)]));
}

function mergeSpread(a: Spread, b: Spread): Spread {
  if (b.weight === 0) return a;
  const weight = a.weight + b.weight;
  const mean = a.mean + (b.mean - a.mean) * (b.weight / weight);
  return { weight, mean, low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) };
}

function spreadOf(values: Float64Array, rows: Int32Array, weights: Float64Array | undefined): Spread {
  let { weight, low, high } = NOTHING;
  let [origin, sum] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (Number.isNaN(value)) continue;
    if (weight === 0) origin = value;
    const own = weights ? weights[rows[at]] : 1;
    weight += own;
    sum += own * (value - origin);
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return { weight, mean: origin + sum / weight, low, high };
}

export function addSpreads(spreads: Spreads, { plan }: Recipe, { sample, parts, weights }: Slice): void {
  for (const [j, ofParts] of spreads) {
    const values = numbersIn(sample, plan.columns[j].name);
    for (const [part, rows] of parts.entries())
      ofParts[part] = mergeSpread(ofParts[part], spreadOf(values, rows, weights));
  }
}

export function mergeSpreads(spreads: Spreads, more: Spreads): Spreads {
  for (const [j, ofParts] of more) {
    spreads.set(
      j,
      ofParts.map((spread, part) => mergeSpread(spreads.get(j)?.[part] ?? NOTHING, spread)),
    );
  }
  return spreads;
}

const everyTerm = ({ layout }: Recipe): number[] => layout.terms.map((_, k) => k);

/** The encoding in which the rows are summarized: a typical value in each gap, and the range of all rows. */
export function provisional(recipe: Recipe, { typical }: Findings): Learned {
  const { plan, layout } = recipe;
  const columns = plan.columns.map((column, j): LearnedColumn => {
    if (column.type === "category") return { ...column, shares: [] };
    const range = plan.used[j].statistics.numbers?.range ?? [0, 0];
    const fill = Math.min(Math.max(typical.get(column.name)?.mean ?? range[0], range[0]), range[1]);
    return layout.curved[j]
      ? { ...column, fill, axis: { basis: layout.basis, range: layout.ranges[j] ?? range } }
      : { ...column, fill };
  });
  return { columns, kept: everyTerm(recipe) };
}

/** What `learnColumns` finds in the rows of every part but one. */
export function learnFromSpreads(recipe: Recipe, base: Learned, spreads: Spreads, heldOut: number): Learned {
  const columns = base.columns.map((column, j): LearnedColumn => {
    const ofParts = spreads.get(j);
    if (!ofParts || column.type === "category") return column;
    const { weight, mean, low, high } = ofParts.filter((_, part) => part !== heldOut).reduce(mergeSpread, NOTHING);
    if (!column.axis) return { ...column, fill: mean };
    const range = axisRange(recipe, j, () => (weight > 0 ? [low, high] : [0, 0]));
    return { ...column, fill: mean, axis: { ...column.axis, range } };
  });
  return { ...base, columns };
}

/** Adds what only new files need, from the means of the terms over all rows. */
export function forNewFiles(
  { plan, layout }: Recipe,
  learned: Learned,
  spreads: Spreads,
  { means }: MomentsData,
): Learned {
  const meansOf = plan.columns.map((): number[] => []);
  layout.terms.forEach(([[feature], another], k) => {
    if (!another) meansOf[plan.features[feature].column].push(means[k]);
  });
  const columns = learned.columns.map((column, j): LearnedColumn => {
    if (column.type === "category") return { ...column, shares: meansOf[j] };
    return spreads.has(j) ? column : { ...column, fill: meansOf[j][0] };
  });
  return { ...learned, columns };
}
