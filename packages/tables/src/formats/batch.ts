import type { Bytes } from "../bytes/stream.js";
import { distinctNames } from "../names.js";
import type { ByteSource, ReadOptions } from "../options.js";

/** Some rows of untyped cells, by row or by column. A later batch may add names after those of an earlier one. */
export type Batch = { names: readonly string[]; rowNumbers: ArrayLike<number> } & (
  | { rows: readonly (readonly unknown[])[] }
  | { columns: readonly ArrayLike<unknown>[] }
);

/** What a format's reader is given, and what it reports back. */
export interface Context {
  /** The input's name in messages. */
  readonly source: string;
  readonly options: ReadOptions;
  /** The input, unpacked. `head` is its start. */
  readonly bytes: Bytes;
  readonly head: Uint8Array;
  /** The same bytes, where they can be read from any position. */
  readonly file: ByteSource | undefined;
  readonly notes: string[];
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

const BATCH_CELLS = 100_000;

export function batchRows(columns: number): number {
  return Math.max(64, Math.floor(BATCH_CELLS / columns));
}

/** Cuts columns into batches, so that a reader of chunks never holds a second copy of a large row group. */
export function* sliceColumns(
  names: readonly string[],
  columns: readonly { length: number; slice(start: number, end: number): ArrayLike<unknown> }[],
  firstRow: number,
): Iterable<Batch> {
  const rows = columns[0]?.length ?? 0;
  const step = batchRows(columns.length);
  for (let start = 0; start < rows; start += step) {
    const end = Math.min(start + step, rows);
    const rowNumbers = countFrom(firstRow + start, end - start);
    yield { names, columns: columns.map((column) => column.slice(start, end)), rowNumbers };
  }
}

/** Runs a library's parser, and puts the file's name on what it throws. */
export async function parsing<Result>(kind: string, source: string, parse: () => Result): Promise<Awaited<Result>> {
  try {
    return await parse();
  } catch (cause) {
    throw new Error(`${source} cannot be read as ${kind}: ${(cause as Error).message}`, { cause });
  }
}

/** The names of a Parquet or Arrow file's columns. pandas gives a name of its own to an index that had none. */
export function storedNames(stored: readonly string[], notes: string[]): string[] {
  return distinctNames(
    stored.map((name) => (name === "__index_level_0__" ? "" : name)),
    notes,
  );
}
