import { failure, type Notice, show, text } from "@shrinkfit/core";
import { TableBuilder } from "./builder.js";
import { finish } from "./finish.js";
import { type Batch, sliceColumns, slicerOf } from "./formats/batch.js";
import { isRecord, recordBatches } from "./formats/records.js";
import { type ArrowTable, arrowBatches, arrowNames, declaresText, isVector, vectorSlicer } from "./formats/vectors.js";
import { checkSize, LIMITS } from "./limits.js";
import { type CellOptions, checkReadOptions } from "./options.js";
import { runAtOnce, runPaced, type Steps } from "./pace.js";
import { emptyProfile } from "./profile.js";
import { withReadings } from "./reread.js";
import type { Table } from "./table.js";

/** Named arrays, typed arrays or Arrow vectors of one length. */
export type NamedColumns = Readonly<Record<string, ArrayLike<unknown> | Iterable<unknown>>>;

/** Rows in memory: a table, one object per row, or an Arrow table. */
export type TableData = Table | readonly object[] | ArrowTable;

/** A program's rows are called this in messages. */
const SOURCE = "the table";

function* build(batches: Iterable<Batch>, rows: number, options: CellOptions, notices: Notice[] = []): Steps<Table> {
  checkReadOptions(options);
  const builder = new TableBuilder(options);
  for (const batch of batches) {
    checkSize({ rows, cells: rows * batch.names.length }, 0, LIMITS.cells, SOURCE);
    builder.add(batch, rows);
    yield;
  }
  const how = { options, notices, before: emptyProfile(), summaries: false };
  const { profile: _, ...table } = yield* finish(builder.complete(), how);
  return table;
}

function fromColumns(named: NamedColumns, options: CellOptions): Steps<Table> {
  if (!isRecord(named))
    throw failure("not-a-table", `the columns must be named arrays, but they are ${show(named)}`, TypeError);
  const names = Object.keys(named);
  const columns = Object.values(named).map((cells, j) => {
    if (isVector(cells) || Array.isArray(cells) || ArrayBuffer.isView(cells)) return cells as ArrayLike<unknown>;
    const isList = typeof cells === "object" && cells !== null && (Symbol.iterator in cells || 0 in cells);
    if (isList) return Array.from(cells);
    throw failure(
      "not-a-table",
      text`column ${{ column: names[j] }} must be an array, but it is ${show(cells)}`,
      TypeError,
    );
  });
  const rows = columns[0]?.length ?? 0;
  const odd = columns.findIndex((column) => column.length !== rows);
  if (odd >= 0) {
    const [column, first] = [{ column: names[odd] }, { column: names[0] }];
    const message = text`column ${column} has ${columns[odd].length} rows, but column ${first} has ${rows}`;
    throw failure("uneven-columns", message, RangeError);
  }
  const declared = columns.map((cells) => isVector(cells) && declaresText(cells));
  const slicers = columns.map((cells) => (isVector(cells) ? vectorSlicer(cells) : slicerOf(cells)));
  return build(sliceColumns({ names, declared }, slicers, rows), rows, options);
}

function fromRecords(records: readonly object[], options: CellOptions): Steps<Table> {
  if (Array.isArray(records)) return build(recordBatches(records, SOURCE), records.length, options);
  throw failure("not-a-table", `the rows must be an array of objects, but they are ${show(records)}`, TypeError);
}

/**
 * A table from named arrays of numbers, strings, booleans or dates, or Arrow vectors, which are copied. `null`,
 * `undefined` and NaN are missing, and strings are read as a file's cells are.
 *
 * @example
 * tableFromColumns({ area: [70, 45], rent: [912, 640] });
 */
export function tableFromColumns(named: NamedColumns, options: CellOptions = {}): Table {
  return runAtOnce(fromColumns(named, options));
}

/**
 * A table from one object per row. A key that a row lacks is missing there, and `{ a: { b } }` gives column `a.b`.
 *
 * @example
 * tableFromRecords([{ area: 70, rent: 912 }, { area: 45, rent: 640 }]);
 */
export function tableFromRecords(records: readonly object[], options: CellOptions = {}): Table {
  return runAtOnce(fromRecords(records, options));
}

function isTable(data: unknown): data is Table {
  const { rows, columns } = Object(data);
  return typeof rows === "number" && Array.isArray(columns);
}

function stepsToTable(data: Exclude<TableData, Table>, options: CellOptions): Steps<Table> {
  if (Array.isArray(data)) return fromRecords(data, options);
  if (typeof Object(data).getChildAt === "function") {
    const [table, notices] = [data as ArrowTable, []];
    return build(arrowBatches(table, arrowNames(table, notices)), table.numRows, options, notices);
  }
  const given =
    data instanceof Promise
      ? "a promise: await it first"
      : typeof data === "object" && data
        ? "another object"
        : show(data);
  const advice = typeof data === "string" ? ". Read text with readTable" : "";
  throw failure(
    "not-a-table",
    `the data must be a table, an array of objects or an Arrow table, but it is ${given}${advice}`,
    TypeError,
  );
}

/** As `toTable`, without a pause. */
export function toTableAtOnce(data: TableData, options: CellOptions = {}): Table {
  return isTable(data) ? withReadings(data, options) : runAtOnce(stepsToTable(data, options));
}

/**
 * A table from one object per row, as a database returns them (with `null`, `Date`, `BigInt`, numeric strings and
 * Decimals), or from an Arrow table. A table goes through `withReadings`. The event loop gets a turn now and then.
 *
 * @example
 * const table = await toTable([{ area: "70.5", built: new Date("1999-05-01"), rent: 912n }]);
 */
export async function toTable(
  data: TableData,
  { signal, ...options }: CellOptions & { signal?: AbortSignal } = {},
): Promise<Table> {
  return isTable(data) ? withReadings(data, options) : runPaced(stepsToTable(data, options), signal);
}
