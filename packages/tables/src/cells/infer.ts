import type { Reading } from "@shrinkfit/cells";
import { type Message, quote, text } from "@shrinkfit/core";
import { describe, locate } from "./conventions.js";
import { FEW_VALUES, filledCells, type Sighting, type Tally } from "./tally.js";
import { hasOneUnit, writtenUnit } from "./units.js";

/** A column's reading, apart from its decimal mark or date order, and why it is not what the user may expect. */
export interface Inference {
  reading: Reading;
  note?: Message;
}

/** A column this full of numbers, or of dates, is not a category: its other cells are mistakes. */
const MOSTLY = 0.9;
/** `3+`, `<1`, `5 or more` */
const OPEN_ENDED = /^[<>≤≥]=? ?\d|^\d+ ?\+$|^\d+ \p{L}+ \p{L}+$/u;
const NUMERIC = { option: "numeric" };

/** Whether a few numbers and some text are the steps of one scale, like 0, 1, 2 and `3+`. */
function isScale({ values, texts, measures }: Tally, stray: Sighting): boolean {
  return values.length <= FEW_VALUES && (OPEN_ENDED.test(stray.cell) || texts + measures >= 3);
}

function inferDeclared(tally: Tally): Inference {
  const { name, seen, numbers, dates } = tally;
  const filled = filledCells(tally);
  const isIso = seen.date && /^\d{4}-\d\d-\d\d/.test(seen.date.cell);
  if (isIso && dates === filled) return { reading: { type: "date" } };
  const reading = { type: "text", literal: true } as const;
  if (numbers === 0 || numbers < MOSTLY * filled) return { reading };
  return { reading, note: text`The file stores ${{ column: name }} as text; ${NUMERIC} reads it as numbers.` };
}

function inferText(tally: Tally): Inference {
  const { name, numbers, dates, texts, measures, seen, units } = tally;
  const reading = { type: "text" } as const;
  const stray = seen.text ?? seen.measure;
  if (!stray) return { reading };
  const mostly = numbers > texts + measures ? "numbers" : dates > texts + measures ? "dates" : undefined;
  if (mostly) {
    const note = text`${locate(name, stray)} holds text, so the column is a category, although it holds mostly ${mostly}.`;
    return { reading, note };
  }
  const [one, other] = Object.values(units);
  if (!other || !/[ :]/.test(other.cell) || measures < MOSTLY * filledCells(tally)) return { reading };
  const note = text`${locate(name, other)} has another unit than ${{ row: one.row }}, so the column is a category.`;
  return { reading, note };
}

/** Whether `NA` stands among codes such as `EU` and `AS`, and is one of them. */
export function isNaCode({ seen, numbers, dates, texts }: Tally): boolean {
  return seen.NA !== undefined && texts > 0 && !seen.word && numbers + dates === 0;
}

/** The reading that all of a column's cells point to. */
export function infer(tally: Tally): Inference {
  if (tally.declared) return inferDeclared(tally);
  const { name, numbers, dates, measures, seen } = tally;
  const filled = filledCells(tally);
  if (filled === 0) return { reading: { type: seen.placeholder ? "text" : "number" } };
  if (hasOneUnit(tally) && numbers + measures >= MOSTLY * filled) {
    const unit = writtenUnit(tally);
    const how = unit ? `numbers of ${quote(unit)}` : "times, in seconds";
    const note = text`Cells of ${{ column: name }} are read as ${how}.`;
    return { reading: { type: "number", ...(unit && { unit }) }, note };
  }
  if (numbers >= MOSTLY * filled) {
    if (seen.padded) return { reading: { type: "text" } };
    if (seen.long && !seen["."] && !seen[","]) {
      const note = text`${locate(name, seen.long)} has more digits than a number holds, so the column is text; ${NUMERIC} rounds it.`;
      return { reading: { type: "text" }, note };
    }
    const stray = seen.text ?? seen.measure;
    if (!stray || !isScale(tally, stray)) return { reading: { type: "number" } };
  }
  if (dates >= MOSTLY * filled) return { reading: { type: "date" } };
  if (!isNaCode(tally)) return inferText(tally);
  const note = text`${describe(name, seen.NA as Sighting)} is read as a code like the others; ${{ option: "na", value: "NA" }} makes it missing.`;
  return { reading: { type: "text", literal: true }, note };
}
