import { writeCsv } from "@shrinkfit/tables/write";
import { printable } from "../io/escape.js";

export type NamedColumn = [name: string, cells: ArrayLike<number | string>];
type Blocks = AsyncIterable<NamedColumn[]> | Iterable<NamedColumn[]>;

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
