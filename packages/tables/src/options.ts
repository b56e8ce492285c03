import type { Reading } from "@shrinkfit/cells";
import { accepts, checkOptions, type OptionDeclaration } from "@shrinkfit/core";
import { FILE_OPTIONS, VALUE_OPTIONS } from "./declarations.js";
import type { FileOptions, ValueOptions } from "./generated/options.js";

/** Bytes that can be read more than once, and from any position. A `Blob` or `File` is one. */
export interface ByteSource {
  readonly size: number;
  readonly name?: string;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
  /** Fills `bytes` from `start` on. A source that can do so saves a reader fresh memory for each read. */
  readInto?(bytes: Uint8Array, start: number): Promise<void>;
}

/** A string is the table's text, not a path. A stream of bytes can be read only once. */
export type Input = string | Uint8Array | ArrayBuffer | ByteSource | AsyncIterable<Uint8Array>;

/** How cells become values. Each option is the command line's flag of the same name. */
export interface CellOptions extends ValueOptions {
  /** Columns to read as text, whatever they hold. */
  categorical?: readonly string[];
  /** Columns to read as numbers, whatever they hold. A cell that is no number is missing. */
  numeric?: readonly string[];
  /** Known readings, such as a model's. They fix a column's type, and settle cells like `1,234` that fit two readings. */
  readings?: ReadonlyMap<string, Reading>;
}

/** How a file is read. */
export interface ReadOptions extends CellOptions, FileOptions {
  /** The file's name, for messages. */
  name?: string;
  /** Columns whose cells are also wanted as they were written, such as ids. */
  verbatim?: readonly string[];
  /** Further columns, each with one cell for every row. One whose name the file has is passed over. */
  constants?: readonly (readonly [name: string, cell: unknown])[];
  /** The most cells that `readTable` holds before it throws a `TableTooLargeError`. */
  maxCells?: number;
  /** Reports the bytes read; `total` is unknown for a stream. */
  onProgress?: (progress: { done: number; total: number | undefined }) => void;
}

/** One of `count` pieces of a file. Parquet is cut between row groups. Of other files, piece 0 is the whole. */
export interface Piece {
  index: number;
  count: number;
  /** Where delimited text is cut: its bytes, and the number of its first row. */
  range?: { start: number; end: number; row: number };
}

/** How a file is read in chunks. */
export interface ChunkOptions extends ReadOptions {
  /** About how many cells a chunk holds. */
  chunkCells?: number;
  /** The columns that are needed. After the first chunk, the cells of the others are not read, and come as missing. */
  only?: readonly string[];
  /** Reads one piece of the file, which may have no rows. See `cutIntoPieces`. */
  piece?: Piece;
}

function isPiece(piece: unknown): boolean {
  const { index, count } = Object(piece);
  return Number.isInteger(index) && Number.isInteger(count) && index >= 0 && index < count;
}

const { code, columns, numberThat, text } = accepts;
const positive = numberThat("a positive number", (value) => value > 0);

/** The options that have no flag or control of their own. */
const FOR_PROGRAMS = {
  categorical: columns,
  numeric: columns,
  constants: code(
    "Constants",
    "a list of names, each with a cell",
    (value) => Array.isArray(value) && value.every(Array.isArray),
  ),
  readings: code("Map", "a Map", (value) => value instanceof Map),
  name: text,
  verbatim: columns,
  maxCells: positive,
  onProgress: code("Function", "a function", (value) => typeof value === "function"),
  chunkCells: positive,
  only: columns,
  piece: code("Piece", "{ index, count }, with index from 0 and below count", isPiece),
};

const DECLARED: Record<string, OptionDeclaration> = { ...FILE_OPTIONS.options, ...VALUE_OPTIONS.options };
for (const [label, values] of Object.entries(FOR_PROGRAMS)) DECLARED[label] = { label, help: "", accepts: values };

export function checkReadOptions(options: ChunkOptions): void {
  checkOptions("reading", options, DECLARED);
}
