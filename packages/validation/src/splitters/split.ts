import { failure, show } from "@shrinkfit/core";

/** Row numbers, in rising order. */
export interface Split {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** Divides rows 0 … rows − 1. Only stratified splitters read `y`. */
export type Splitter = (rows: number, y: Float64Array) => Split[];

/** The fold of a row that is in every training set. */
export const NEVER_HELD_OUT = -1;

function rowsOutside(foldOfRow: Int32Array, fold: number, count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let i = 0, at = 0; at < count; i++) if (foldOfRow[i] !== fold) rows[at++] = i;
  return rows;
}

/** One split for each of the folds 0 … folds − 1. */
export function splitByFold(foldOfRow: Int32Array, folds: number): Split[] {
  const tests = Array.from({ length: folds }, (): number[] => []);
  for (let i = 0; i < foldOfRow.length; i++) if (foldOfRow[i] !== NEVER_HELD_OUT) tests[foldOfRow[i]].push(i);
  // Training rows are listed on demand, since those of leave-one-out would take n² of memory together.
  let latest: { fold: number; train: Int32Array } | undefined;
  return tests.map((test, fold) => ({
    get train(): Int32Array {
      if (latest?.fold !== fold) latest = { fold, train: rowsOutside(foldOfRow, fold, foldOfRow.length - test.length) };
      return latest.train;
    },
    test: Int32Array.from(test),
  }));
}

/** The rows of each distinct label, in order of first appearance. */
export function rowsByLabel<Label>(labels: ArrayLike<Label>, name: string): Map<Label, number[]> {
  const rowsOf = new Map<Label, number[]>();
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (label === null || label === undefined || Number.isNaN(label)) {
      throw failure(
        "bad-option",
        `${name} must be given for every row, but row ${i} (counting from 0) is ${show(label)}`,
        RangeError,
      );
    }
    const rows = rowsOf.get(label);
    if (rows) rows.push(i);
    else rowsOf.set(label, [i]);
  }
  return rowsOf;
}

export function checkEnough(count: number, unit: string, folds: number): void {
  if (count < folds)
    throw failure("too-few-rows", `${folds} folds need at least ${folds} ${unit}, but there are ${count}`, RangeError);
}
