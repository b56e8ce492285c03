import { failure, text } from "@shrinkfit/core";
import { type Bytes, blocksOf, peek } from "../bytes/stream.js";
import { spelling } from "../cells/store.js";
import { nameIndex } from "../names.js";
import type { ByteSource } from "../options.js";
import { at } from "../place.js";
import { type Batch, type Context, countFrom } from "./batch.js";
import { Grid, type Rows } from "./grid.js";
import { checkRowLength, LF, lineBytes, linesText, wholeLines } from "./lines.js";
import { PlainRows } from "./plain-rows.js";
import { findSeparator, splitRows } from "./split.js";

/** The layout is found from this many lines. Wide rows give enough evidence in fewer. */
export const SAMPLE_LINES = 50;
const SAMPLE_LENGTH = 100_000;
const FEWEST_LINES = 8;
/** A row of totals has its label among its first cells. */
const LABEL_COLUMNS = 20;

function firstLines(lines: string): string {
  let end = 0;
  for (let line = 0; line < SAMPLE_LINES && end < lines.length && (end < SAMPLE_LENGTH || line < 4); line++) {
    end = lines.indexOf("\n", end) + 1;
  }
  return lines.slice(0, end);
}

/** Splits lines into numbered rows. A quoted cell may go on from one block into the next. */
class Splitter {
  /** The number of the next row. */
  row: number;
  #open = "";
  readonly #separator: string;
  readonly #source: string;

  constructor(separator: string, row: number, source: string) {
    this.row = row;
    this.#separator = separator;
    this.#source = source;
  }

  get isInQuote(): boolean {
    return this.#open !== "";
  }

  split(lines: string): Rows {
    const { rows, rest, badQuote } = splitRows(this.#open + lines, this.#separator);
    const first = this.row;
    if (badQuote !== undefined) {
      const place = at({ source: this.#source, row: first + badQuote });
      throw failure("bad-row", text`${place} has a stray quote. Inside a quoted cell, a quote is written twice`);
    }
    this.row += rows.length;
    this.#open = rest;
    checkRowLength(rest.length, `${this.#source}, from row ${this.row},`);
    return { first, rows };
  }

  end(): void {
    if (!this.isInQuote) return;
    throw failure("bad-row", text`${at({ source: this.#source, row: this.row })} opens a quote that is never closed`);
  }
}

/** The first lines of delimited text, and their separator. */
export async function sampleLines(context: Context): Promise<{ lines: Bytes; separator: string; sample: string }> {
  const { options } = context;
  const weigh = (lines: Uint8Array): number => {
    const count = linesText(lines, context).split("\n").length - 1;
    return Math.min(
      Math.max(count, (lines.length * SAMPLE_LINES) / (2 * SAMPLE_LENGTH)),
      (count * SAMPLE_LINES) / FEWEST_LINES,
    );
  };
  const { head, all } = await peek(lineBytes(context), SAMPLE_LINES, weigh);
  const sample = head.map((lines) => linesText(lines, context)).join("");
  const start = firstLines(sample);
  const knownName = nameIndex([...(options.readings?.keys() ?? [])]);
  const separator =
    options.separator ?? /^"?sep=(.)"?\n/.exec(start)?.[1] ?? findSeparator(start, (cell) => knownName(cell) >= 0);
  return { lines: all, separator, sample };
}

/** CSV, TSV and tables set out with spaces. */
export async function* readDelimited(context: Context): AsyncIterable<Batch> {
  const { options, source, file, notices } = context;
  const { lines: fromStart, separator, sample } = await sampleLines(context);
  context.semicolons = separator.startsWith(";");
  const firstRow = (options.skip ?? 0) + 1;
  const grid = new Grid([new Splitter(separator, firstRow, source).split(sample)], context, {
    spaced: separator === " " || separator === "\t",
    quotedStarts: !/\n[^"]/.test(firstLines(sample)),
  });
  const { names } = grid;

  const range = options.piece?.range;
  const isLater = range !== undefined && range.start > 0;
  const blocks = isLater ? wholeLines(blocksOf(file as ByteSource, range, context.onBytes), source) : fromStart;
  const splitter = new Splitter(separator, isLater ? range.row : firstRow, source);
  const canScan = /^[\t,;|]$/.test(separator) && names.length > 1 && !options.verbatim;
  const plain = canScan ? new PlainRows(names.length, separator.charCodeAt(0), notices) : undefined;

  function* flush(): Iterable<Batch> {
    if (!plain?.rows) return;
    const { rows } = plain;
    yield { names, stored: plain, rowNumbers: countFrom(splitter.row, rows) };
    splitter.row += rows;
    const lastCells = names.slice(0, LABEL_COLUMNS).map((_, j) => spelling(plain, (rows - 1) * names.length + j));
    grid.passed(lastCells, splitter.row - 1);
    plain.clear();
  }

  for await (let lines of blocks) {
    while (lines.length > 0) {
      const isReady = grid.expectsData(splitter.row) && !splitter.isInQuote;
      if (plain && isReady) {
        lines = lines.subarray(plain.scan(lines));
        if (lines.length === 0 && !plain.isFull) break;
        const wasFull = plain.isFull;
        yield* flush();
        if (wasFull) continue;
      }
      // The lines above the data are split one by one, so that the scan can start right after them.
      const end = plain && splitter.row < grid.firstDataRow ? lines.indexOf(LF) + 1 || lines.length : lines.length;
      yield grid.take(splitter.split(linesText(lines.subarray(0, end), context)));
      lines = lines.subarray(end);
    }
  }
  yield* flush();
  splitter.end();
  yield grid.end(range === undefined || range.end === file?.size);
}
