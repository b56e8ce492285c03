import { writeCsv } from "@shrinkfit/tables/write";

export type NamedColumn = [name: string, cells: ArrayLike<number | string>];

const ROWS_PER_PART = 10_000;

/** The cells of some rows, row by row. */
export function rowsOf(columns: readonly NamedColumn[], first: number, most: number): (number | string)[][] {
  const length = Math.min(most, columns[0][1].length - first);
  return Array.from({ length }, (_, i) => columns.map(([, cells]) => cells[first + i]));
}

export function csvFile(columns: readonly NamedColumn[]): Blob {
  const parts = [writeCsv([columns.map(([name]) => name)])];
  for (let first = 0; first < columns[0][1].length; first += ROWS_PER_PART) {
    parts.push(writeCsv(rowsOf(columns, first, ROWS_PER_PART)));
  }
  return new Blob(parts, { type: "text/csv" });
}
