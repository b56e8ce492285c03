import { writeCsv } from "@shrinkfit/tables/write";
import { printable } from "../io/escape.js";

export type NamedColumn = [name: string, cells: ArrayLike<number | string>];
type Blocks = AsyncIterable<NamedColumn[]>;

function rowsOf(columns: NamedColumn[]): (number | string)[][] {
  return Array.from(columns[0][1], (_, i) => columns.map(([, cells]) => cells[i]));
}

export async function* asCsv(blocks: Blocks): AsyncIterable<string> {
  let header: string | undefined;
  for await (const columns of blocks) {
    header ??= writeCsv([columns.map(([name]) => name)]);
    yield header + writeCsv(rowsOf(columns));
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
