import { labelKey } from "@shrinkfit/cells";
import { counted, note, quote, text } from "@shrinkfit/core";
import type { Factor } from "@shrinkfit/predict";
import { chooseLevels, indicatorVectors, type Levels } from "../one-hot.js";
import { addAt, type Vector } from "../vector.js";
import { type ColumnKind, type ColumnState, leftOut } from "./kind.js";
import { noteOn } from "./notes.js";
import { addTotals } from "./statistics.js";

/** It holds no rare label, since one may be somebody's name or address. */
export interface CategoryState extends ColumnState {
  kind: "category";
  type: "category";
  /** Each of these has an indicator. */
  levels: string[];
  /** The first of two levels, which has none. */
  baseline: string[];
  /** Whether all other labels share an indicator, `other`. If not, they count as the `shares`. */
  pools: boolean;
  /** Whether a missing cell has an indicator. */
  indicator: boolean;
  /** The training mean of each indicator. */
  shares: number[];
}

const [BASELINE, AVERAGE] = [-1, -2];
const slotsByKey = new WeakMap<readonly string[], Map<string, number>>();

/** The indicator of a missing cell, and then that of each of these labels. */
function slotsOf({ levels, baseline, pools, indicator, shares }: CategoryState, labels: readonly string[]): Int32Array {
  const known =
    slotsByKey.get(levels) ??
    new Map([...baseline, ...levels].map((level, at) => [labelKey(level), Math.max(at - baseline.length, BASELINE)]));
  slotsByKey.set(levels, known);
  const other = pools ? levels.length : AVERAGE;
  const slots = labels.map((label) => known.get(labelKey(label)) ?? other);
  return Int32Array.from([indicator ? shares.length - 1 : AVERAGE].concat(slots));
}

const hasIndicator = ({ levels, pooled }: Levels<string>): boolean => levels.length + pooled.length > 0;

/** One indicator for each common level, one for the rare ones together, and one for a missing cell. */
export const CATEGORY: ColumnKind<CategoryState> = {
  name: "category",
  defaultFor: ["category"],

  learn({ rows, weight, statistics: [{ name, missing, counts, weights = counts }], settings }) {
    const filled = rows - missing;
    if (filled === 0) return leftOut("empty");
    const insists = settings.keep || settings.categorical;
    if (!insists && counts.length === filled) return leftOut("text that is all distinct");
    if (!insists && counts.length > 20 && filled < 3 * counts.length)
      return leftOut("text with under 3 rows per level");
    const needsRare = settings.keep && counts.length > 1 && !hasIndicator(chooseLevels(counts, settings.minRows));
    const minRows = needsRare ? 1 : settings.minRows;
    const { levels, pooled, baseline: unmarked } = chooseLevels(counts, minRows);
    const [rowsOf, weightOf] = [counts, weights].map((totals) => addTotals(totals));
    const total = (labels: readonly string[], of: Map<string, number>): number =>
      labels.reduce((sum, label) => sum + (of.get(label) ?? 0), 0);
    const isRare = (label: string): boolean => total([label], rowsOf) < minRows;
    const [rare, baseline] = [unmarked.filter(isRare), unmarked.filter((label) => !isRare(label))];
    const groups = levels.map((level): [string, string[]] => [level, [level]]);
    if (pooled.length > 0) groups.push(["other", pooled]);
    const slots = groups.map(([label, labels]) => ({
      label,
      rows: total(labels, rowsOf),
      weight: total(labels, weightOf),
    }));
    if (missing > 0)
      slots.push({ label: "missing", rows: missing, weight: weight - total([...weightOf.keys()], weightOf) });
    if (slots.length === 0) return leftOut(`text with fewer than two levels of ${counted(Math.ceil(minRows), "row")}`);
    const known = weight - total(rare, weightOf);
    const shares = slots.map((slot) => slot.weight / known);
    const details = [
      counted(counts.length, "level"),
      pooled.length > 0 && `${pooled.length} rare ones pooled as other`,
      rare.length > 0 && `${counted(rare.length, "rare one")} taken as the average of the rest`,
      baseline.length > 0 && `no indicator for ${quote(baseline[0])}`,
      missing > 0 && `an indicator for ${counted(missing, "missing cell")}`,
    ];
    return {
      state: {
        kind: "category",
        name,
        type: "category",
        levels,
        baseline,
        pools: pooled.length > 0,
        indicator: missing > 0,
        shares,
      },
      features: slots.map((slot) => ({ name: `${name}=${slot.label}`, density: slot.rows / rows, interacts: true })),
      detail: details.filter(Boolean).join("; "),
      notices: needsRare
        ? [
            note(
              "rare-levels-saved",
              text`${{ column: name }} has too few common levels, so ${{ option: "keep" }} gives each level a term. The model holds all its labels.`,
            ),
          ]
        : [],
    };
  },

  encode(state, rows): Vector[] {
    const { levels, codes } = rows.labels(state.name);
    const slotOf = slotsOf(state, levels);
    const slots = new Int32Array(codes.length);
    const averaged: number[] = [];
    for (let row = 0; row < slots.length; row++) {
      slots[row] = slotOf[codes[row] + 1];
      if (slots[row] === AVERAGE) averaged.push(row);
    }
    const indicators = indicatorVectors(slots, state.shares.length);
    return averaged.length > 0
      ? indicators.map((vector, slot) => addAt(vector, averaged, state.shares[slot]))
      : indicators;
  },

  express({ name: column, levels, baseline, pools, indicator, shares }) {
    const factors = levels.map((level): Factor => ({ kind: "level", column, labels: [level] }));
    if (pools) factors.push({ kind: "other", column });
    if (indicator) factors.push({ kind: "missing", column });
    return {
      columns: [{ name: column, type: "category", indicator, levels: [...baseline, ...levels], pools }],
      features: factors.map((factor, slot) => ({ factors: [{ ...factor, share: shares[slot] }] })),
    };
  },

  notices: (used) =>
    noteOn(
      used.filter(({ state }) => state.pools),
      "pooled",
      (names) => text`Rare levels of ${names} are pooled, and share one term.`,
    ),
};
