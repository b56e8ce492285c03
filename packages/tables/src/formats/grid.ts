import { cellText } from "@shrinkfit/cells";
import { failure, type Notice, note, quote, text } from "@shrinkfit/core";
import { peek } from "../bytes/stream.js";
import { checkColumns } from "../limits.js";
import { distinctNames } from "../names.js";
import { at } from "../place.js";
import type { Batch, Context } from "./batch.js";
import { Footnotes, type Numbered } from "./footnotes.js";
import { type Dialect, headerCells } from "./header.js";
import { findLayout, isEmpty, type Layout, type Row } from "./layout.js";

/** Rows of cells as they stand in a file; `first` is the number of the first. */
export interface Rows {
  first: number;
  rows: readonly Row[];
}

const SAMPLE_ROWS = 40;

/** The rows numbered `from` or later, without blank ones and, among wider rows, comments and code fences. */
function withoutBlanks(
  blocks: readonly Rows[],
  isWide: boolean,
  from: number,
  most = Number.POSITIVE_INFINITY,
): Numbered {
  const kept: Numbered = { rows: [], rowNumbers: [] };
  for (const { first, rows } of blocks) {
    for (let i = Math.max(0, from - first); i < rows.length && kept.rows.length < most; i++) {
      const row = rows[i];
      if (row.every(isEmpty) || (row.length === 1 && isWide && /^(#|```)/.test(String(row[0])))) continue;
      kept.rows.push(row);
      kept.rowNumbers.push(first + i);
    }
  }
  return kept;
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

function* explain(
  layout: Layout,
  { rows, rowNumbers }: Numbered,
  width: number,
  { options }: Context,
): Iterable<Notice> {
  const { title, header, subheads, doubtful } = layout;
  if (title > 0) {
    const [row, first] = [rowNumbers[title], quote(cellText(rows[0].find((cell) => !isEmpty(cell))))];
    yield note("title", text`The table starts in ${{ row }}; what is above it, from ${first}, is passed over.`);
  }
  for (const row of rowNumbers.slice(title + 1, title + 1 + subheads)) {
    yield note("subhead", `Row ${row} holds text unlike the cells below it, like a row of units, and is left out.`);
  }
  if (width === 1 && !options.readings) {
    const advice = text`${{ option: "skip" }} passes over lines above a table, and ${{ option: "separator" }} names the separator`;
    yield note("one-column", text`Only one column was found. ${advice}.`);
  }
  if (options.header !== undefined) return;
  if (!header) {
    const advice = text`${{ option: "header" }} makes it the header`;
    yield note("no-header", text`The first row holds data, so the columns are named 1, 2, …; ${advice}.`);
  } else if (doubtful && !options.readings) {
    const advice = text`${{ option: "header", value: "false" }} makes it data`;
    yield note(
      "header-in-doubt",
      text`The first row is read as the header, although it is like the others; ${advice}.`,
    );
  }
}

/** The table among the rows of a sheet or text. It finds the header in the first rows, and checks each row's width. */
export class Grid {
  readonly names: string[];
  readonly firstDataRow: number;
  readonly #context: Context;
  readonly #isWide: boolean;
  /** The cells that every row must have, and the row that shows it. */
  readonly #needed: number;
  readonly #top: { row: number; isHeader: boolean; sampleEnd: number };
  readonly #footnotes = new Footnotes();
  #previous: number | undefined;

  constructor(head: readonly Rows[], context: Context, dialect: Dialect = {}) {
    const { options, source, notices } = context;
    this.#context = context;
    this.#isWide = head.some(({ rows }) => rows.some((row) => row.length > 1));
    const sample = withoutBlanks(head, this.#isWide, Number.NEGATIVE_INFINITY, SAMPLE_ROWS);
    const { rows, rowNumbers } = sample;
    if (rows.length === 0)
      throw failure("no-rows", `${source} is empty${options.skip ? " after the skipped lines" : ""}`);
    const layout = findLayout(rows, options);
    const { title, header, subheads } = layout;
    checkColumns(rows[title].length, source);
    const cells = header ? headerCells(rows, layout, dialect) : rows[title].map((_, j) => String(j + 1));
    this.names = distinctNames(cells, notices);
    this.#needed = (header ? cells : rows[title]).findLastIndex((cell) => !isEmpty(cell)) + 1;
    this.firstDataRow = rowNumbers[title + subheads] + Number(header);
    this.#top = { row: rowNumbers[title], isHeader: header, sampleEnd: rowNumbers[rows.length - 1] };
    notices.push(...explain(layout, sample, this.names.length, context));
  }

  /** Whether a full row with this number would be the next row of data. Such rows need not be given to `take`. */
  expectsData(row: number): boolean {
    return row >= this.firstDataRow && this.#footnotes.held.rows.length === 0;
  }

  /** Tells of the last of some rows that were not given to `take`. */
  passed(row: Row, number: number): void {
    this.#footnotes.above = { row, number };
  }

  take(block: Rows): Batch {
    const rows = withoutBlanks([block], this.#isWide, this.firstDataRow);
    if (this.names.length > 1) return this.#checked(this.#footnotes.take(rows));
    const filled = withGaps(rows, this.#previous);
    this.#previous = rows.rowNumbers.at(-1) ?? this.#previous;
    return this.#checked(filled);
  }

  /** The rows that were held back. Only the end of the file can have footnotes. */
  end(endsFile = true): Batch {
    return this.#checked(endsFile ? this.#footnotes.end(this.#context.notices) : this.#footnotes.held);
  }

  #checked({ rows, rowNumbers }: Numbered): Batch {
    const { length } = this.names;
    const odd = rows.findIndex(
      (row) =>
        row.length !== length && row.length > 0 && (row.length < this.#needed || !row.slice(length).every(isEmpty)),
    );
    if (odd < 0) return { names: this.names, rows, rowNumbers };
    const { row, isHeader, sampleEnd } = this.#top;
    const place = at({ source: this.#context.source, row: rowNumbers[odd] });
    const found = `${rows[odd].length} cell${rows[odd].length === 1 ? "" : "s"}`;
    const advice = text`. If the table starts further down, ${{ option: "skip" }} passes over the lines above it`;
    const top = text`${isHeader ? "the header" : "the first row"} (${{ row }})`;
    throw failure(
      "bad-row",
      text`${place} has ${found}, but ${top} has ${length}${rowNumbers[odd] <= sampleEnd ? advice : ""}`,
    );
  }
}

/** The batches of a sheet, or of any other rows of cells. */
export async function* gridBatches(
  blocks: AsyncIterable<Rows> | Iterable<Rows>,
  context: Context,
): AsyncIterable<Batch> {
  const { head, all } = await peek(blocks, SAMPLE_ROWS, ({ rows }) => rows.length);
  const grid = new Grid(head, context);
  for await (const block of all) yield grid.take(block);
  yield grid.end();
}
