import { readTable } from "../src/index.js";
import { readable, writeDate } from "../src/internal.js";

/** A column as plain values: null for a missing cell, ISO text for a date. */
export function cells(column, rows) {
  const known = readable(column);
  if (known.type === "text") return Array.from(known.codes, (code) => known.levels[code] ?? null);
  if (known.type === "sparse") {
    return Array.from({ length: rows }, (_, row) => known.values[known.rowIndices.indexOf(row)] ?? 0);
  }
  return Array.from(known.values, (value) =>
    Number.isNaN(value) ? null : known.type === "date" ? writeDate(value) : value,
  );
}

export const plain = (table) =>
  Object.fromEntries(table.columns.map((column) => [column.name, cells(column, table.rows)]));

export const read = async (input, options = {}) => plain(await readTable(input, options));

/** The cells as the column `x` of a file with semicolons. */
export const columnText = (list) => `id;x\n${list.map((cell, i) => `r${i};${cell}`).join("\n")}\n`;

export const readCells = async (list, options = {}) => (await read(columnText(list), options)).x;

export async function* inPieces(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
