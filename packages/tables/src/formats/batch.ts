import { failure, type Notice } from "@shrinkfit/core";
import type { Bytes } from "../bytes/stream.js";
import type { StoredCells } from "../cells/shape.js";
import { distinctNames } from "../names.js";
import type { ByteSource, ChunkOptions } from "../options.js";

interface Labelled {
  /** A later batch may add names after those of an earlier one. */
  names: readonly string[];
  rowNumbers: ArrayLike<number>;
  /** Which columns the file declares to be text. */
  declared?: readonly boolean[];
}

/**
 * Some rows of untyped cells: by row, by column (none for one that is not needed), or stored row after row. A batch
 * lasts only until the next is asked for.
 */
export type Batch = Labelled &
  (
    | { rows: readonly (readonly unknown[])[] }
    | { columns: readonly (ArrayLike<unknown> | undefined)[] }
    | { stored: StoredCells }
  );

/** What a format's reader is given, and what it reports back. */
export interface Context {
  /** The input's name in messages. */
  readonly source: string;
  readonly options: ChunkOptions;
  /** The input, unpacked. `head` is its start. */
  readonly bytes: Bytes;
  readonly head: Uint8Array;
  /** The same bytes, where they can be read from any position. */
  readonly file: ByteSource | undefined;
  readonly notices: Notice[];
  /** A reader may leave the other columns out of its batches. */
  isNeeded(name: string, position: number): boolean;
  /** Tells how many bytes have been read. */
  onBytes(done: number, total?: number): void;
  /** The part of the input that the batches so far came from, or 0 if that is unknown. */
  share: number;
  semicolons: boolean;
}

export type Reader = (context: Context) => AsyncIterable<Batch>;

export function countFrom(first: number, length: number): Float64Array {
  const numbers = new Float64Array(length);
  for (let i = 0; i < length; i++) numbers[i] = first + i;
  return numbers;
}

/** Few enough to stay in the processor's cache. */
const BATCH_CELLS = 50_000;

export function batchRows(columns: number): number {
  return Math.max(32, Math.floor(BATCH_CELLS / Math.max(columns, 1)));
}

/** A column's cells from `start` up to `end`. They are asked for in order. */
export type Slicer = (start: number, end: number) => ArrayLike<unknown>;

export function slicerOf(cells: ArrayLike<unknown>): Slicer {
  if (ArrayBuffer.isView(cells)) return (start, end) => (cells as Float64Array).subarray(start, end);
  return (start, end) => Array.prototype.slice.call(cells, start, end);
}

/** Cuts columns into batches, so that a reader of chunks never holds a second copy of a large table. */
export function* sliceColumns(
  labels: Omit<Labelled, "rowNumbers">,
  columns: readonly Slicer[],
  rows: number,
  firstRow = 1,
): Iterable<Batch> {
  const step = batchRows(columns.length);
  for (let start = 0; start === 0 || start < rows; start += step) {
    const end = Math.min(start + step, rows);
    const rowNumbers = countFrom(firstRow + start, end - start);
    yield { ...labels, columns: columns.map((slice) => slice(start, end)), rowNumbers };
  }
}

/** Runs a library's parser, and puts the file's name on what it throws. */
export async function parsing<Result>(kind: string, source: string, parse: () => Result): Promise<Awaited<Result>> {
  try {
    return await parse();
  } catch (cause) {
    const error = failure("damaged-file", `${source} cannot be read as ${kind}: ${(cause as Error).message}`);
    throw Object.assign(error, { cause });
  }
}

/** The names of a Parquet or Arrow file's columns. pandas gives a name of its own to an index that had none. */
export function storedNames(stored: readonly string[], notices: Notice[]): string[] {
  return distinctNames(
    stored.map((name) => (name === "__index_level_0__" ? "" : name)),
    notices,
  );
}
