import { failure } from "@shrinkfit/core";
import { writeCsv } from "@shrinkfit/tables/write";
import { printable } from "../io/escape.js";

export type NamedColumn = [name: string, cells: ArrayLike<number | string>];
export type Blocks = AsyncIterable<NamedColumn[]> | Iterable<NamedColumn[]>;

function rowsOf(columns: NamedColumn[]): (number | string)[][] {
  const cells = columns.map((column) => column[1]);
  const rows = [];
  for (let i = 0; i < cells[0].length; i++) rows.push(cells.map((column) => column[i]));
  return rows;
}

export async function* asCsv(blocks: Blocks, escapeFormulas: boolean): AsyncIterable<string> {
  let header: string | undefined;
  for await (const columns of blocks) {
    header ??= writeCsv([columns.map(([name]) => name)], { escapeFormulas });
    yield header + writeCsv(rowsOf(columns), { escapeFormulas });
    header = "";
  }
}

/** One array, with an object for each row on a line of its own. */
export async function* asJson(blocks: Blocks): AsyncIterable<string> {
  let before = "[\n";
  for await (const columns of blocks) {
    const keys = columns.map(([name]) => `${JSON.stringify(name)}:`);
    const lines = rowsOf(columns).map((row) => printable(`{${row.map((cell, j) => keys[j] + JSON.stringify(cell))}}`));
    if (lines.length === 0) continue;
    yield before + lines.join(",\n");
    before = ",\n";
  }
  yield before === "[\n" ? "[]\n" : "\n]\n";
}

/** A workbook is made in memory, at about 500 bytes for each cell. */
const MOST_CELLS = 1_000_000;

/** One sheet. Text is stored as text, so none of it can run as a formula. */
export async function* asWorkbook(blocks: Blocks): AsyncIterable<Uint8Array> {
  const rows: (number | string | null)[][] = [];
  for await (const columns of blocks) {
    if (rows.length === 0) rows.push(columns.map(([name]) => name));
    for (const row of rowsOf(columns)) {
      rows.push(row.map((cell) => (typeof cell === "string" || Number.isFinite(cell) ? cell : null)));
    }
    if (rows.length * columns.length > MOST_CELLS) {
      throw failure("too-large", "a workbook is written with at most 1,000,000 cells; write these rows to a .csv file");
    }
  }
  const { default: writeWorkbook } = await import("write-excel-file/node");
  yield await writeWorkbook(rows).toBuffer();
}
