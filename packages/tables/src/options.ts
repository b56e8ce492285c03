import type { DateOrder, DecimalMark, Format, Reading } from "./table.js";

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
  /** The file's name, for messages and as a hint of the format. */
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
  /** Reports the bytes read; `total` is unknown for a stream. */
  onProgress?: (progress: { done: number; total: number | undefined }) => void;
}
