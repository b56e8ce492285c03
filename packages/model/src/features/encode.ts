import { labelKey } from "@shrinkfit/tables";
import {
  type Axis,
  denseValues,
  fillMissing,
  indicatorVectors,
  levelSlots,
  missingIndicator,
  type PolynomialTerm,
  termVectors,
  type Vector,
} from "@shrinkfit/transforms";
import { labelsIn, type Sample, vectorIn } from "../data/sample.js";
import type { LearnedColumn, PlannedCategory } from "../types/model.js";
import type { Feature } from "./features.js";

/** All that turns rows into terms. */
export interface Encoding {
  columns: readonly LearnedColumn[];
  features: readonly Feature[];
  terms: readonly PolynomialTerm[];
  extrapolate: boolean;
}

const slotsByKey = new WeakMap<PlannedCategory["levels"], Map<string, number>>();

/** The slot after a category's indicators, which marks the levels that it has not seen. */
export function unseenSlot({ levels, pooled, indicator }: PlannedCategory): number {
  return levels.length + Math.sign(pooled.length) + Number(indicator);
}

/** The slot of a missing cell, then that of each of a table's levels. */
export function slotsOfLevels(column: PlannedCategory, levels: readonly string[]): Int32Array {
  const known =
    slotsByKey.get(column.levels) ?? new Map([...levelSlots(column)].map(([level, slot]) => [labelKey(level), slot]));
  slotsByKey.set(column.levels, known);
  const unseen = unseenSlot(column);
  const ofLevels = levels.map((level) => known.get(labelKey(level)) ?? unseen);
  return Int32Array.from([column.indicator ? unseen - 1 : unseen].concat(ofLevels));
}

/** A category's indicators, and last that of unseen levels. */
export function levelVectors(sample: Sample, column: PlannedCategory): Vector[] {
  const { levels, codes } = labelsIn(sample, column.name);
  const slotOf = slotsOfLevels(column, levels);
  const slots = new Int32Array(codes.length);
  for (let row = 0; row < slots.length; row++) slots[row] = slotOf[codes[row] + 1];
  return indicatorVectors(slots, unseenSlot(column) + 1);
}

export function axesOf({ columns, features }: Pick<Encoding, "columns" | "features">): (Axis | null)[] {
  return features.map(({ column, slot }) => {
    const learned = columns[column];
    return (slot === 0 && learned.type !== "category" && learned.axis) || null;
  });
}

/** The values of each term in turn, for `assemble` or for a sum. */
export function encodeTerms(sample: Sample, encoding: Encoding): Iterable<Vector> {
  const categories = new Map<number, Vector[]>();
  const read = (feature: number): Vector => {
    const { column: at, slot } = encoding.features[feature];
    const column = encoding.columns[at];
    if (column.type !== "category") {
      const vector = vectorIn(sample, column.name);
      return slot === 0 ? fillMissing(vector, column.fill) : missingIndicator(vector);
    }
    const vectors = categories.get(at) ?? levelVectors(sample, column);
    categories.set(at, vectors);
    return vectors[slot];
  };
  return termVectors(read, sample.rows, { ...encoding, axes: axesOf(encoding) });
}

/** The rows with a value beyond the range of its column's polynomial. */
export function rowsBeyond(sample: Sample, columns: readonly LearnedColumn[]): number[] {
  const beyond = new Uint8Array(sample.rows);
  for (const column of columns) {
    if (column.type === "category" || !column.axis) continue;
    const [low, high] = column.axis.range;
    const values = denseValues(vectorIn(sample, column.name), sample.rows);
    for (let row = 0; row < values.length; row++) if (values[row] < low || values[row] > high) beyond[row] = 1;
  }
  const rows = [];
  for (let row = 0; row < beyond.length; row++) if (beyond[row]) rows.push(row);
  return rows;
}
