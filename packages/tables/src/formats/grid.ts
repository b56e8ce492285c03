import { cellText } from "@shrinkfit/cells";
import { peek } from "../bytes/stream.js";
import { checkColumns } from "../limits.js";
import { distinctNames, quote } from "../names.js";
import type { Batch, Context } from "./batch.js";
import { type Numbered, withoutFootnotes } from "./footnotes.js";
import { findLayout, isEmpty, type Row } from "./layout.js";

/** Rows of cells as they stand in a file; `first` is the number of the first. */
export interface Rows {
  first: number;
  rows: readonly Row[];
}

const SAMPLE_ROWS = 40;

/** Drops blank rows, and the lines of a comment or a code fence among wider rows. */
async function* withoutBlanks(blocks: AsyncIterable<Rows> | Iterable<Rows>): AsyncIterable<Numbered> {
  let widest = 0;
  for await (const { first, rows } of blocks) {
    for (const row of rows) widest = Math.max(widest, row.length);
    const kept: Numbered = { rows: [], rowNumbers: [] };
    for (const [i, row] of rows.entries()) {
      if (row.every(isEmpty) || (row.length === 1 && widest > 1 && /^(#|```)/.test(String(row[0])))) continue;
      kept.rows.push(row);
      kept.rowNumbers.push(first + i);
    }
    yield kept;
  }
}

/** In a table of one column, a blank row between two others is how a missing cell is written. */
function withGaps({ rows, rowNumbers }: Numbered, previous: number | undefined): Numbered {
  const filled: Numbered = { rows: [], rowNumbers: [] };
  let next = previous === undefined ? rowNumbers[0] : previous + 1;
  for (const [i, row] of rows.entries()) {
    for (; next <= rowNumbers[i]; next++) {
      filled.rows.push(next === rowNumbers[i] ? row : []);
      filled.rowNumbers.push(next);
    }
  }
  return filled;
}

/** The header's cells, mended where a program writes one fewer or one more than it has columns. */
function headerCells(header: Row, body: readonly Row[], spaced: boolean): string[] {
  const cells = header.map(cellText);
  if (body.length === 0) return cells;
  // R's write.table puts nothing above the row names. Between commas, one more cell may as well be an unquoted decimal
  // comma, so there the names must be R's own: 1, 2, 3.
  const named = spaced || (body.length > 2 && body.every((row, i) => row[0] === String(i + 1)));
  if (named && body.every((row) => row.length === cells.length + 1 && !isEmpty(row.at(-1)))) return ["", ...cells];
  // NumPy's savetxt starts the header with "#".
  return spaced && /^#$|:$/.test(cells[0]) && body.every((row) => row.length === cells.length - 1)
    ? cells.slice(1)
    : cells;
}

/** Finds the header among the rows of a sheet or text, and checks each row's width. `spaced` is for tabs and spaces. */
export async function* gridBatches(
  blocks: AsyncIterable<Rows> | Iterable<Rows>,
  { options, source, notes }: Context,
  spaced = false,
): AsyncIterable<Batch> {
  const { head, all } = await peek(withoutBlanks(blocks), SAMPLE_ROWS, ({ rows }) => rows.length);
  const sample = head.flatMap(({ rows }) => rows.slice(0, SAMPLE_ROWS)).slice(0, SAMPLE_ROWS);
  const numbers = head.flatMap(({ rowNumbers }) => rowNumbers.slice(0, SAMPLE_ROWS));
  if (sample.length === 0) throw new Error(`${source} is empty${options.skip ? " after the skipped lines" : ""}`);
  const { title, header, units } = findLayout(sample, options);
  checkColumns(sample[title].length, source);

  let toPass = title + Number(header) + Number(units);
  const cells = header
    ? headerCells(sample[title], sample.slice(toPass), spaced)
    : sample[title].map((_, j) => String(j + 1));
  const names = distinctNames(cells, notes);
  const needed =
    (header ? cells.findLastIndex((cell) => !isEmpty(cell)) : sample[title].findLastIndex((cell) => !isEmpty(cell))) +
    1;
  if (title > 0)
    notes.push(
      `The table starts in row ${numbers[title]}; what is above it, from ${quote(cellText(sample[0].find((cell) => !isEmpty(cell))))}, is passed over.`,
    );
  if (units) notes.push(`Row ${numbers[title + 1]} holds text above numbers, like a row of units, and is left out.`);
  if (names.length === 1 && !options.readings) {
    notes.push(
      "Only one column was found. `skip` passes over lines above a table, and `separator` names the separator.",
    );
  }
  if (!header && options.header === undefined) {
    notes.push("The first row holds data, so the columns are named 1, 2, …; `header` makes it the header.");
  }

  let previous: number | undefined;
  for await (const block of names.length > 1 ? withoutFootnotes(all, notes) : all) {
    const [rows, rowNumbers] = [block.rows.slice(toPass), block.rowNumbers.slice(toPass)];
    toPass -= block.rows.length - rows.length;
    const odd = rows.findIndex(
      (row) => row.length !== names.length && (row.length < needed || !row.slice(names.length).every(isEmpty)),
    );
    if (odd >= 0) {
      const found = `${rows[odd].length} cell${rows[odd].length === 1 ? "" : "s"}`;
      const hint =
        rowNumbers[odd] <= (numbers.at(-1) ?? 0)
          ? ". If the table starts further down, `skip` passes over the lines above it"
          : "";
      throw new Error(
        `${source}, row ${rowNumbers[odd]} has ${found}, but ${header ? "the header" : "the first row"} (row ${numbers[title]}) has ${names.length}${hint}`,
      );
    }
    yield { names, ...(names.length === 1 ? withGaps({ rows, rowNumbers }, previous) : { rows, rowNumbers }) };
    previous = rowNumbers.at(-1) ?? previous;
  }
}
