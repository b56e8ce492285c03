import type { Column, Table } from "@shrinkfit/tables";
import { compareLabels } from "@shrinkfit/tables/internal";
import { shuffle } from "@shrinkfit/validation/stream";
import { type Observations, observe } from "../data/observations.js";
import { responseColumns } from "../data/roles.js";
import { labelsIn, numbersIn, subsample, wholeTable } from "../data/sample.js";
import { inputsOf } from "../features/plan.js";
import type { Encoding, Slice } from "./rows.js";

const MOST_ROWS = 10_000;
const MOST_CELLS = 1_000_000;
// The folds of classes take the low streams of the same seed.
const STREAM = -1;

/** One of the rows that are kept whole, for what sums cannot give: residuals, plots, and the search for a leak. */
export interface KeptRow {
  position: number;
  fold: number;
  /** Not a typed array: thousands of small, lasting buffers keep the room of large, dead ones from being used again. */
  numbers: number[];
  labels: (string | undefined)[];
}

/** Which columns are kept, of about how many rows. */
export interface Wanted {
  columns: string[];
  size: number;
}

function usuallyWanted({ recipe: { plan } }: Encoding): Wanted {
  const size = Math.min(MOST_ROWS, MOST_CELLS / plan.columns.length);
  return { columns: [...responseColumns(plan.roles), ...inputsOf(plan)], size };
}

function keptColumns(
  selection: Encoding["selection"],
  names: readonly string[],
): { numbers: string[]; labels: string[] } {
  const isText = (name: string): boolean => selection.readings.get(name)?.type === "text";
  return { numbers: names.filter((name) => !isText(name)), labels: names.filter(isText) };
}

/** The rows of a slice that belong to a seeded sample of all rows, which is the same however they are sharded. */
export function rowsToKeep(
  encoding: Encoding,
  slice: Slice,
  { columns, size }: Wanted = usuallyWanted(encoding),
): KeptRow[] {
  const { rows, seed } = encoding.division;
  const placeOf = shuffle(rows, seed, STREAM);
  const chosen: number[] = [];
  for (let row = 0; row < slice.sample.rows; row++) if (placeOf(slice.position + row) < size) chosen.push(row);
  if (chosen.length === 0) return [];
  const sample = subsample(slice.sample, Int32Array.from(chosen));
  const names = keptColumns(encoding.selection, columns);
  const numbers = names.numbers.map((name) => numbersIn(sample, name));
  const labels = names.labels.map((name) => labelsIn(sample, name));
  return chosen.map((row, at) => ({
    position: slice.position + row,
    fold: slice.foldOfRow[row],
    numbers: numbers.map((values) => values[at]),
    labels: labels.map(({ levels, codes }) => levels[codes[at]]),
  }));
}

/** The kept rows as a table of their own. */
export function keptTable(
  selection: Encoding["selection"],
  columns: readonly string[],
  rows: readonly KeptRow[],
): Table {
  const { numbers, labels } = keptColumns(selection, columns);
  const numberColumns = numbers.map((name, j): Column => {
    const type = selection.readings.get(name)?.type === "date" ? "date" : "number";
    return { type, name, reading: { type }, values: Float64Array.from(rows, (row) => row.numbers[j]) };
  });
  const textColumns = labels.map((name, j): Column => {
    const cells = rows.map((row) => row.labels[j]);
    const levels = [...new Set(cells)].filter((cell) => cell !== undefined).sort(compareLabels);
    const codeOf = new Map<string | undefined, number>(levels.map((level, code) => [level, code]));
    return {
      type: "text",
      name,
      reading: { type: "text" },
      levels,
      codes: Int32Array.from(cells, (cell) => codeOf.get(cell) ?? -1),
    };
  });
  return { rows: rows.length, columns: [...numberColumns, ...textColumns], notes: [] };
}

export function observeKept(encoding: Encoding, rows: readonly KeptRow[]): Observations {
  const table = keptTable(encoding.selection, usuallyWanted(encoding).columns, rows);
  const { target, roles } = encoding.recipe.plan;
  return observe(wholeTable(table), target, roles);
}
