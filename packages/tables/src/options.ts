import { type DateOrder, type DecimalMark, FORMATS, type Format, type Reading } from "./table.js";

/** Bytes that can be read more than once, and from any position. A `Blob` or `File` is one. */
export interface ByteSource {
  readonly size: number;
  readonly name?: string;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

/** A string is the table's text, not a path. A stream of bytes can be read only once. */
export type Input = string | Uint8Array | ArrayBuffer | ByteSource | AsyncIterable<Uint8Array>;

/** How cells become values. Each option is the command line's flag of the same name. */
export interface CellOptions {
  /** The cells that mean "missing", in place of the usual list. An empty cell always does. */
  na?: readonly string[];
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  /** Columns to read as text, whatever they hold. */
  categorical?: readonly string[];
  /** Known readings, such as a model's. They fix a column's type, and settle cells like `1,234` that fit two readings. */
  readings?: ReadonlyMap<string, Reading>;
}

export interface ReadOptions extends CellOptions {
  /** The file's name, for messages. */
  name?: string;
  format?: Format;
  /** One character, or " " for runs of spaces and tabs. */
  separator?: string;
  /** Whether the first row holds the names. By default it does, unless it holds only numbers. */
  header?: boolean;
  /** Lines to pass over before the table starts. */
  skip?: number;
  /** The sheet of a workbook, by name or from 1. */
  sheet?: string | number;
  /** Whether a last row that holds the column sums is kept. */
  keepTotals?: boolean;
  /** A label such as "shift_jis". By default it is UTF-8, UTF-16 or Windows-1252, whichever fits. */
  encoding?: string;
  /** Columns whose cells are also wanted as they were written, such as ids. */
  verbatim?: readonly string[];
  /** The most cells that `readTable` holds before it throws a `TableTooLargeError`. */
  maxCells?: number;
  /** Reports the bytes read; `total` is unknown for a stream. */
  onProgress?: (progress: { done: number; total: number | undefined }) => void;
}

export interface ChunkOptions extends ReadOptions {
  /** About how many cells a chunk holds. */
  chunkCells?: number;
  /** The columns that are needed. After the first chunk, the cells of the others are not read, and come as missing. */
  only?: readonly string[];
  /**
   * Reads one of `count` pieces, which may have no rows. Parquet is cut between row groups; of any other format, piece 0
   * is the whole.
   */
  piece?: { index: number; count: number };
}

type Check = [expected: string, holds: (value: unknown) => boolean];

const oneOf = (...allowed: readonly string[]): Check => [
  `one of ${allowed.map((value) => `"${value}"`).join(", ")}`,
  (value) => allowed.includes(value as string),
];
const ofType = (type: string): Check => [`a ${type}`, (value) => typeof value === type];
const NAMES: Check = [
  "an array of strings",
  (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
];
const POSITIVE: Check = ["a positive number", (value) => typeof value === "number" && value > 0];

function isEncoding(label: unknown): boolean {
  try {
    return Boolean(new TextDecoder(label as string));
  } catch {
    return false;
  }
}

function isPiece(piece: unknown): boolean {
  const { index, count } = Object(piece);
  return Number.isInteger(index) && Number.isInteger(count) && index >= 0 && index < count;
}

const CHECKS: Record<keyof ChunkOptions, Check> = {
  na: NAMES,
  decimal: oneOf(".", ","),
  dateOrder: oneOf("dmy", "mdy"),
  categorical: NAMES,
  readings: ["a Map", (value) => value instanceof Map],
  name: ofType("string"),
  format: oneOf(...FORMATS),
  separator: ["one character, and no quote", (value) => typeof value === "string" && /^[^"\r\n]$/.test(value)],
  header: ofType("boolean"),
  skip: ["a whole number", (value) => Number.isInteger(value) && (value as number) >= 0],
  sheet: ["a name or a number", (value) => typeof value === "string" || Number.isInteger(value)],
  keepTotals: ofType("boolean"),
  encoding: ["the name of an encoding, such as shift_jis", isEncoding],
  verbatim: NAMES,
  maxCells: POSITIVE,
  onProgress: ofType("function"),
  chunkCells: POSITIVE,
  only: NAMES,
  piece: ["{ index, count }, with index from 0 and below count", isPiece],
};

export function checkOptions(options: ChunkOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(CHECKS, name)) throw new TypeError(`"${name}" is not an option of reading`);
    const [expected, holds] = CHECKS[name as keyof ChunkOptions];
    if (value !== undefined && !holds(value)) {
      throw new TypeError(`\`${name}\` must be ${expected}, but it is ${JSON.stringify(value)}`);
    }
  }
}
