import { tidy } from "@shrinkfit/cells";
import type { Place } from "../place.js";
import { BIT, CLUES, type Clue, type Meaning } from "./classify.js";
import { mayBeGrouped, Shape, type StoredCells, textPosition } from "./shape.js";
import { spelling } from "./store.js";

/** A cell, and where it is, for a message. */
export interface Sighting extends Place {
  cell: string;
}

/** What some rows reveal about one column, as plain JSON. */
export interface Tally {
  name: string;
  /** Whether the file says that its cells are text. */
  declared: boolean;
  numbers: number;
  dates: number;
  texts: number;
  measures: number;
  /** The first cell that gave each clue. */
  seen: Partial<Record<Clue, Sighting>>;
  /** The first cell in each currency, and in each of the first few units. */
  currencies: Record<string, Sighting>;
  units: Record<string, Sighting>;
  /** Its first distinct numbers, up to one more than `FEW_VALUES`. */
  values: number[];
  /** Of the numbers with a decimal point and with a decimal comma, to recognize totals and means in text or a sheet. */
  sums: [number, number];
  squares: [number, number];
  nonZeros: number;
}

/** A column's cells, with the meaning of each of its `texts`. */
export interface Cells {
  name: string;
  declared: boolean;
  store: StoredCells;
  meanings: Meaning[];
}

export const FEW_VALUES = 12;
const ROWS_SEARCHED = 1000;
const MOST_UNITS = 4;

function cluesOfShape(shape: number): number {
  if (shape === Shape.number) return BIT.number;
  if (shape < Shape.comma || shape === Shape.longPoint) return BIT.number | BIT["."];
  if (shape <= Shape.longComma) return BIT.number | BIT[","];
  return shape === Shape.date ? BIT.date : shape === Shape.nested ? BIT.nested : 0;
}
const SHAPE_CLUES = Int32Array.from({ length: Shape.nested + 1 }, (_, shape) => cluesOfShape(shape));
/** The clues that must be known before a cell of each shape is only a number to add. Some shapes never are. */
const ROUTINE_AFTER = SHAPE_CLUES.map((clues, shape) => (clues & BIT.number && !mayBeGrouped(shape, 1) ? clues : -1));

/** Adds up plain numbers that reveal nothing new, as nearly all do, and returns the row of the next other cell. */
function addRoutine({ values, shapes }: StoredCells, start: number, end: number, known: number, into: Tally): number {
  const unknown = ~known;
  let sum = 0;
  let squares = 0;
  let zeros = 0;
  let i = start;
  for (; i < end; i++) {
    const value = values[i];
    if (ROUTINE_AFTER[shapes[i]] & unknown || !Number.isFinite(value)) break;
    sum += value;
    squares += value * value;
    zeros += Number(value === 0);
  }
  into.numbers += i - start;
  into.nonZeros += i - start - zeros;
  for (let way = 0; way < 2; way++) {
    into.sums[way] += sum;
    into.squares[way] += squares;
  }
  return i;
}

/** Whether values are sure to be finite. Their sum shows that in a fraction of the time that a test of each takes. */
function allFinite(values: Float64Array, start: number, end: number): boolean {
  let sum = 0;
  let i = start;
  for (; i + 4 <= end; i += 4) sum += values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
  for (; i < end; i++) sum += values[i];
  return Number.isFinite(sum);
}

function firstValues({ values, shapes, texts }: StoredCells, start: number, end: number): number[] {
  // The count matters only beside text, so rows without any give just a sample.
  const last = texts.length > 1 ? end : Math.min(end, start + ROWS_SEARCHED);
  const found: number[] = [];
  for (let i = start; i < last && found.length <= FEW_VALUES; i++) {
    if (shapes[i] < Shape.date && Number.isFinite(values[i]) && !found.includes(values[i])) found.push(values[i]);
  }
  return found;
}

/** Tallies the rows from `start` up to `end`. */
export function tally(cells: Cells, start: number, end: number, locate: (row: number) => Place): Tally {
  const { name, declared, store, meanings } = cells;
  const { values, shapes } = store;
  const found: Tally = {
    name,
    declared,
    numbers: 0,
    dates: 0,
    texts: 0,
    measures: 0,
    seen: {},
    currencies: {},
    units: {},
    values: firstValues(store, start, end),
    sums: [0, 0],
    squares: [0, 0],
    nonZeros: 0,
  };
  const { seen, currencies, units, sums, squares } = found;
  const sighting = (row: number): Sighting => {
    const place = locate(row);
    return { cell: tidy(spelling(store, row)), source: place.source, row: place.row };
  };
  if (store.typed === end && start < end && allFinite(values, start, end)) {
    return { ...found, numbers: end - start, seen: { number: sighting(start) } };
  }
  let known = 0;
  let unitCount = 0;
  for (let i = start; i < end; i++) {
    if (!(ROUTINE_AFTER[shapes[i]] & ~known)) i = addRoutine(store, i, end, known, found);
    if (i === end) break;
    const shape = shapes[i];
    let clues = SHAPE_CLUES[shape];
    let first = values[i];
    let second = first;
    if (shape === Shape.text) {
      const meaning = meanings[textPosition(first)];
      const { currency, unit } = meaning;
      ({ clues, first, second } = meaning);
      if (currency) currencies[currency] ??= sighting(i);
      if (unit && !Object.hasOwn(units, unit) && unitCount++ < MOST_UNITS) units[unit] = sighting(i);
    } else if (mayBeGrouped(shape, first)) {
      clues = BIT.number | (shape === 3 ? BIT["1.234"] : BIT["1,234"]);
      if (shape === 3) second *= 1000;
      else first *= 1000;
    } else if (shape === Shape.number && !Number.isFinite(first)) {
      clues = Number.isNaN(first) ? 0 : BIT.number | BIT.infinite;
    }
    if (clues & ~known) {
      const cell = sighting(i);
      for (let place = 0; place < CLUES.length; place++) if (clues & ~known & (1 << place)) seen[CLUES[place]] = cell;
      known |= clues;
    }
    if (clues & BIT.number) found.numbers++;
    else if (clues & BIT.measure) found.measures++;
    else {
      if (clues & BIT.date) found.dates++;
      else if (clues & BIT.text) found.texts++;
      continue;
    }
    if (clues & BIT.infinite) continue;
    found.nonZeros += Number(first !== 0);
    sums[0] += first;
    sums[1] += second;
    squares[0] += first * first;
    squares[1] += second * second;
  }
  return found;
}

/** The counts and sums of `a` with those of `b` added, or taken away if `sign` is -1. */
export function addCounts(a: Tally, b: Tally, sign: 1 | -1): Tally {
  return {
    ...a,
    numbers: a.numbers + sign * b.numbers,
    dates: a.dates + sign * b.dates,
    texts: a.texts + sign * b.texts,
    measures: a.measures + sign * b.measures,
    sums: [a.sums[0] + sign * b.sums[0], a.sums[1] + sign * b.sums[1]],
    squares: [a.squares[0] + sign * b.squares[0], a.squares[1] + sign * b.squares[1]],
    nonZeros: a.nonZeros + sign * b.nonZeros,
  };
}

/** The tally of both sets of rows. Messages will name the cells of `a` first. */
export function mergeTallies(a: Tally, b: Tally): Tally {
  const merged = addCounts(a, b, 1);
  merged.declared ||= b.declared;
  merged.seen = { ...b.seen, ...a.seen };
  merged.currencies = { ...b.currencies, ...a.currencies };
  merged.units = Object.fromEntries(Object.entries({ ...a.units, ...b.units, ...a.units }).slice(0, MOST_UNITS));
  if (a.values.length <= FEW_VALUES) merged.values = [...new Set([...a.values, ...b.values])].slice(0, FEW_VALUES + 1);
  return merged;
}

/** The cells that are not missing. */
export const filledCells = ({ numbers, dates, texts, measures }: Tally): number => numbers + dates + texts + measures;
