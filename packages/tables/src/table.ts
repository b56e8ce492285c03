import type { Reading } from "@shrinkfit/cells";
import { failure, type Message, type Notice, note } from "@shrinkfit/core";
import type { FORMATS } from "./declarations.js";
import type { Profile } from "./profile.js";

/** Numbers, or dates as days since 1970. A missing cell is NaN; every other value is finite. */
export interface NumberColumn {
  readonly type: "number" | "date";
  readonly name: string;
  readonly reading: Reading;
  readonly values: Float64Array;
}

/** Row i holds `levels[codes[i]]`, or is missing if its code is -1. Levels are in code-point order. */
export interface TextColumn {
  readonly type: "text";
  readonly name: string;
  readonly reading: Reading;
  readonly levels: readonly string[];
  readonly codes: Int32Array;
}

/** Numbers that are 0 outside `rowIndices`, which rise. No cell is missing. */
export interface SparseColumn {
  readonly type: "sparse";
  readonly name: string;
  readonly reading: Reading;
  readonly rowIndices: Int32Array;
  readonly values: Float64Array;
}

/** A column with no safe reading. It fails only the work that needs it: see `readable`. */
export interface UnreadableColumn {
  readonly type: "unreadable";
  readonly name: string;
  readonly problem: string;
  /** The problem, with its subjects as data. */
  readonly cause?: Message;
}

/** A column whose values can be used. */
export type ReadableColumn = NumberColumn | TextColumn | SparseColumn;
/** A column of a table. */
export type Column = ReadableColumn | UnreadableColumn;

/** A kind of file. */
export type Format = (typeof FORMATS)[number];

/** Typed, named columns. It is plain data, so it can be posted to a worker. */
export interface Table {
  readonly rows: number;
  /** Names are distinct. A column with an empty header is named `Unnamed: J`, counting from 0. */
  readonly columns: readonly Column[];
  /** The choices made in reading. A table that a program wrote by hand may have only their `notes`. */
  readonly notices?: readonly Notice[];
  /** The same, as sentences. */
  readonly notes: readonly string[];
  /** The file's name, for messages. */
  readonly source?: string;
  /** In a "libsvm" table the target is `label`, features are `1`, `2`, …, and a feature that is absent is 0. */
  readonly format?: Format;
  /** Each row's number in its file, from 1, as a spreadsheet would show it. */
  readonly rowNumbers?: Int32Array | Float64Array;
  /** The `na` option that it was read with. */
  readonly na?: readonly string[];
  /** The cells of the columns named in the `verbatim` option, as they were written. */
  readonly verbatim?: readonly (readonly string[])[];
}

/** Some rows of a file. `notes` and `profile` cover these rows and all before them. */
export interface Chunk extends Table {
  readonly notices: readonly Notice[];
  readonly profile: Profile;
}

/** The column, unless it is unreadable: then its problem is thrown. */
export function readable(column: Column): ReadableColumn {
  if (column.type === "unreadable") throw failure("unreadable-column", column.cause ?? column.problem);
  return column;
}

/** The choices made in reading a table. */
export function noticesOf({ notices, notes = [] }: Partial<Pick<Table, "notices" | "notes">>): readonly Notice[] {
  return notices ?? notes.map((said) => note("reading", said));
}

/** Where a row is, for a message: `sales.csv, row 12`. */
export function locateRow(table: Pick<Table, "source" | "rowNumbers">, row: number): string {
  return `${table.source ? `${table.source}, ` : ""}row ${table.rowNumbers?.[row] ?? row + 1}`;
}
