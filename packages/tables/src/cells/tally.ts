import { tidy } from "@shrinkfit/cells";
import { BIT, CLUES, type Clue, type Meaning } from "./classify.js";
import { type CellStore, mayBeGrouped, Shape } from "./store.js";

/** A cell, and where it is, for a message. */
export interface Sighting {
  cell: string;
  where: string;
}

/** What some rows reveal about one column, as plain JSON. */
export interface Tally {
  name: string;
  numbers: number;
  dates: number;
  texts: number;
  /** The first cell that gave each clue. */
  seen: Partial<Record<Clue, Sighting>>;
  /** The first cell in each currency. */
  currencies: Record<string, Sighting>;
  /** The sum of the numbers with a decimal point and with a decimal comma, to recognize a row of totals. */
  sums: [number, number];
  nonZeros: number;
}

/** A column's cells, with the meaning of each of its `texts`. */
export interface Cells {
  name: string;
  store: CellStore;
  meanings: Meaning[];
}

function cluesOfShape(shape: number): number {
  if (shape === 0 || shape === Shape.number) return BIT.number;
  if (shape < Shape.comma || shape === Shape.longPoint) return BIT.number | BIT["."];
  if (shape <= Shape.longComma) return BIT.number | BIT[","];
  return shape === Shape.date ? BIT.date : shape === Shape.nested ? BIT.nested : 0;
}
const SHAPE_CLUES = Int32Array.from({ length: Shape.missing + 1 }, (_, shape) => cluesOfShape(shape));

/** Tallies the rows from `start` up to `end`. */
export function tally(
  { name, store, meanings }: Cells,
  start: number,
  end: number,
  locate: (row: number) => string,
): Tally {
  const { values, shapes } = store;
  const { number: NUMBER, date: DATE, text: TEXT, infinite: INFINITE } = BIT;
  const seen: Tally["seen"] = {};
  const currencies: Tally["currencies"] = {};
  const sighting = (row: number): Sighting => ({ cell: tidy(store.spelling(row)), where: locate(row) });
  let [known, numbers, dates, texts, nonZeros, pointSum, commaSum] = [0, 0, 0, 0, 0, 0, 0];
  for (let i = start; i < end; i++) {
    const shape = shapes[i];
    let clues = SHAPE_CLUES[shape];
    let first = values[i];
    let second = first;
    if (shape === Shape.text) {
      const meaning = meanings[first];
      ({ clues, first, second } = meaning);
      if (meaning.currency) currencies[meaning.currency] ??= sighting(i);
    } else if (mayBeGrouped(shape, first)) {
      clues = NUMBER | (shape === 3 ? BIT["1.234"] : BIT["1,234"]);
      if (shape === 3) second *= 1000;
      else first *= 1000;
    }
    if (clues & ~known) {
      for (const clue of CLUES) if (clues & ~known & BIT[clue]) seen[clue] = sighting(i);
      known |= clues;
    }
    if (clues & NUMBER) {
      numbers++;
      if (clues & INFINITE || first === 0) continue;
      nonZeros++;
      pointSum += first;
      commaSum += second;
    } else if (clues & DATE) dates++;
    else if (clues & TEXT) texts++;
  }
  return { name, numbers, dates, texts, seen, currencies, sums: [pointSum, commaSum], nonZeros };
}

/** The tally of both sets of rows. Messages will name the cells of `a` first. */
export function mergeTallies(a: Tally, b: Tally): Tally {
  return {
    name: a.name,
    numbers: a.numbers + b.numbers,
    dates: a.dates + b.dates,
    texts: a.texts + b.texts,
    seen: { ...b.seen, ...a.seen },
    currencies: { ...b.currencies, ...a.currencies },
    sums: [a.sums[0] + b.sums[0], a.sums[1] + b.sums[1]],
    nonZeros: a.nonZeros + b.nonZeros,
  };
}
