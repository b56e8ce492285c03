import type { Notice } from "@shrinkfit/core";
import type { Gathered } from "./builder.js";
import { mergeTallies, type Tally, tally } from "./cells/tally.js";
import { type OpenInput, openInput } from "./formats/open.js";
import { checkSize, LIMITS } from "./limits.js";
import type { ByteSource, Piece, ReadOptions } from "./options.js";
import { cutText, isParquet } from "./pieces.js";
import type { Place } from "./place.js";
import { gatherCells, readTable, toWholeTable } from "./read.js";
import type { Table } from "./table.js";

/** The cells of a part of a file, as plain data that a thread can post. */
export interface Part extends Gathered {
  notices: Notice[];
  tallies: Tally[];
}

/** Has another thread call `readPart` on the same file. */
export type Helper = (options: ReadOptions, piece: Piece) => Promise<Part>;

/** About what this thread reads while another starts. */
const HEAD_START_BYTES = 16e6;

/** Text is shared out by rows. Parquet is shared out by columns, which can then be joined without a copy. */
async function openPart(file: ByteSource, options: ReadOptions, piece: Piece): Promise<OpenInput> {
  const input = await openInput(file, piece.range ? { ...options, piece } : options);
  if (!piece.range) input.context.isNeeded = (_, position) => position % piece.count === piece.index;
  return input;
}

/** A column that another thread reads has an empty tally. */
function talliesOf({ rows, columns, rowNumbers }: Omit<Gathered, "verbatim">, { context }: OpenInput): Tally[] {
  const locate = (row: number): Place => ({ source: context.options.name, row: rowNumbers[row] });
  return columns.map((column) => tally(column, 0, Math.min(rows, column.store.values.length), locate));
}

/** What a `Helper` does. */
export async function readPart(file: ByteSource, options: ReadOptions, piece: Piece): Promise<Part> {
  const input = await openPart(file, options, piece);
  const { rows, columns, rowNumbers, verbatim } = await gatherCells(input).finally(input.close);
  return {
    rows,
    columns,
    rowNumbers,
    verbatim,
    notices: input.context.notices,
    tallies: talliesOf({ rows, columns, rowNumbers }, input),
  };
}

/** The buffers of a part, which need not be copied to post it. */
export function buffersOf({ columns }: Part): ArrayBufferLike[] {
  const arrays = columns.flatMap(({ store: { values, shapes } }) => (values.length > 0 ? [values, shapes] : []));
  return [...new Set(arrays.map(({ buffer }) => buffer))];
}

async function shareOut(file: ByteSource, options: ReadOptions, count: number): Promise<Piece[]> {
  if (options.verbatim) return [];
  if (await isParquet(file)) return Array.from({ length: count }, (_, index) => ({ index, count }));
  const headStart = Math.min(HEAD_START_BYTES / file.size, 0.5);
  const shares = Array.from({ length: count - 1 }, (_, k) => headStart + ((1 - headStart) * (k + 1)) / count);
  return cutText(file, shares, options, false);
}

/** `readTable` on this thread and `helpers` others, for a file that can be shared out. The table is the same. */
export async function readInParts(
  file: ByteSource,
  options: ReadOptions,
  helper: Helper,
  helpers: number,
): Promise<Table> {
  const [own, ...others] = await shareOut(file, options, helpers + 1);
  if (!own) return readTable(file, options);
  const quietly = { ...options, onProgress: undefined };
  // A part that fails elsewhere is read again here, so that its error is thrown whole, and the earliest one first.
  const coming = others.map((piece) => helper(quietly, piece).catch(() => undefined));
  const input = await openPart(file, options, own);
  const { notices, source } = input.context;
  const builder = await gatherCells(input).finally(input.close);
  let tallies = talliesOf(builder, input);
  for (const [k, piece] of others.entries()) {
    const part = (await coming[k]) ?? (await readPart(file, quietly, piece));
    if (piece.range && builder.rows === 0) return readTable(file, options);
    if (piece.range) builder.join(part);
    else builder.adopt(part);
    tallies = tallies.map((own, j) => (part.tallies[j] ? mergeTallies(own, part.tallies[j]) : own));
    const known = new Set(notices.map(({ code }) => code));
    notices.push(...part.notices.filter(({ code }) => !known.has(code)));
    checkSize(builder, 0, options.maxCells ?? LIMITS.cells, source);
  }
  return toWholeTable(builder, input, tallies);
}
