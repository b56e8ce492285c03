import { type DateReading, type NumberReading, type Reading, type TextReading, tidy } from "@shrinkfit/cells";
import { findLevels } from "../labels.js";
import type { NumberColumn, ReadableColumn, TextColumn } from "../table.js";
import { BIT, type Meaning } from "./classify.js";
import { mayBeGrouped, Shape, textPosition } from "./shape.js";
import { MOST_INDEXED, spelling } from "./store.js";
import type { Cells, Tally } from "./tally.js";
import { fitsUnit } from "./units.js";

/** Whether `convert` leaves a store as it was. That of a column too varied for a category is overwritten, to save memory. */
export const survives = ({ store }: Cells): boolean => store.texts.length <= MOST_INDEXED;

/** The store's own values, unless some must change. */
function toNumbers(cells: Cells, rows: number, reading: NumberReading | DateReading, { seen }: Tally): NumberColumn {
  const { name, store, meanings } = cells;
  const isNumber = reading.type === "number";
  const second = isNumber ? reading.decimal === "," : reading.order === "mdy";
  const changes = store.texts.length > 1 || seen[second ? "1.234" : "1,234"] || (isNumber && reading.lenient);
  // Room that was never written to takes no memory, until the table is cloned.
  const wasteful = store.values.length > 2 * rows + 64;
  const values =
    wasteful || (changes && survives(cells)) ? store.values.slice(0, rows) : store.values.subarray(0, rows);
  const fits = ({ clues, unit }: Meaning): boolean =>
    !isNumber || (clues & BIT.number) !== 0 || (unit !== undefined && fitsUnit(unit, reading));
  const grouped = second ? 3 : Shape.comma + 3;
  for (let i = 0; changes && i < rows; i++) {
    const shape = store.shapes[i];
    if (shape === Shape.text) {
      const meaning = meanings[textPosition(values[i])];
      values[i] = !fits(meaning) ? Number.NaN : second ? meaning.second : meaning.first;
    } else if (shape === grouped && mayBeGrouped(shape, values[i])) values[i] = Math.round(values[i] * 1000);
    else if (isNumber && (shape === Shape.date || !Number.isFinite(values[i]))) values[i] = Number.NaN;
  }
  return { type: reading.type, name, reading, values };
}

function toText({ name, store, meanings }: Cells, rows: number, reading: TextReading): TextColumn {
  const { values, shapes } = store;
  const spellings: string[] = [];
  const counts: number[] = [];
  const add = (label: string): number => {
    counts.push(0);
    return spellings.push(label) - 1;
  };
  const ofText = new Int32Array(meanings.length).fill(-1);
  const ofNumber = new Map<string, number>();
  const codes = new Int32Array(rows).fill(-1);
  for (let i = 0; i < rows; i++) {
    if (shapes[i] === Shape.text) {
      const text = textPosition(values[i]);
      const { clues } = meanings[text];
      if (clues === 0 || (clues === BIT.NA && !reading.literal)) continue;
      if (ofText[text] < 0) ofText[text] = add(tidy(store.texts[text]).normalize());
      codes[i] = ofText[text];
    } else {
      if (Number.isNaN(values[i])) continue;
      const label = spelling(store, i);
      if (!ofNumber.has(label)) ofNumber.set(label, add(label));
      codes[i] = ofNumber.get(label) as number;
    }
    counts[codes[i]]++;
  }
  const { levels, levelOf } = findLevels(spellings, counts);
  for (let i = 0; i < rows; i++) if (codes[i] >= 0) codes[i] = levelOf[codes[i]];
  return { type: "text", name, reading, levels, codes };
}

/** The first `rows` cells under a reading that fits them all. The `tally` covers at least these rows. */
export function convert(cells: Cells, rows: number, reading: Reading, tally: Tally): ReadableColumn {
  return reading.type === "text" ? toText(cells, rows, reading) : toNumbers(cells, rows, reading, tally);
}
