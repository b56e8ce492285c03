import { tidy } from "@shrinkfit/cells";
import { findLevels } from "../labels.js";
import type { NumberColumn, ReadableColumn, Reading, TextColumn } from "../table.js";
import { mayBeGrouped, Shape } from "./store.js";
import type { Cells } from "./tally.js";

/** Overwrites the store's values, since a second copy of a large table is what memory is short of. */
function toNumbers(
  { name, store, meanings }: Cells,
  rows: number,
  reading: Reading & { type: "number" | "date" },
): NumberColumn {
  const { values, shapes } = store;
  const second = reading.type === "number" ? reading.decimal === "," : reading.order === "mdy";
  const grouped = second ? 3 : Shape.comma + 3;
  for (let i = 0; i < rows; i++) {
    const shape = shapes[i];
    if (shape === Shape.text) values[i] = second ? meanings[values[i]].second : meanings[values[i]].first;
    else if (shape === grouped && mayBeGrouped(shape, values[i])) values[i] = Math.round(values[i] * 1000);
  }
  const wasteful = values.length > 1.25 * rows + 1;
  return { type: reading.type, name, reading, values: wasteful ? values.slice(0, rows) : values.subarray(0, rows) };
}

function toText({ name, store, meanings }: Cells, rows: number): TextColumn {
  const { values, shapes } = store;
  const spellings: string[] = [];
  const counts: number[] = [];
  const add = (spelling: string): number => {
    counts.push(0);
    return spellings.push(spelling) - 1;
  };
  const ofText = new Int32Array(meanings.length).fill(-1);
  const ofNumber = new Map<string, number>();
  const codes = new Int32Array(rows).fill(-1);
  for (let i = 0; i < rows; i++) {
    if (shapes[i] === Shape.missing) continue;
    if (shapes[i] === Shape.text) {
      const text = values[i];
      if (meanings[text].clues === 0) continue;
      if (ofText[text] < 0) ofText[text] = add(tidy(store.texts[text]).normalize());
      codes[i] = ofText[text];
    } else {
      const spelling = store.spelling(i);
      if (!ofNumber.has(spelling)) ofNumber.set(spelling, add(spelling));
      codes[i] = ofNumber.get(spelling) as number;
    }
    counts[codes[i]]++;
  }
  const { levels, levelOf } = findLevels(spellings, counts);
  for (let i = 0; i < rows; i++) if (codes[i] >= 0) codes[i] = levelOf[codes[i]];
  return { type: "text", name, reading: { type: "text" }, levels, codes };
}

/** The first `rows` cells under a reading that fits them all. */
export function convert(cells: Cells, rows: number, reading: Reading): ReadableColumn {
  return reading.type === "text" ? toText(cells, rows) : toNumbers(cells, rows, reading);
}
