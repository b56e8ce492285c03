import type { Reading } from "@shrinkfit/cells";
import { type Notice, sentences } from "@shrinkfit/core";
import { TableBuilder } from "./builder.js";
import { CellStore } from "./cells/store.js";
import { finish, WRITTEN, type Written } from "./finish.js";
import { countFrom } from "./formats/batch.js";
import { findColumn } from "./names.js";
import type { CellOptions } from "./options.js";
import { runAtOnce } from "./pace.js";
import { emptyProfile } from "./profile.js";
import { type Column, noticesOf, type Table } from "./table.js";

/** A column's cells: as they were written if that is known, and else as they were read. */
function cellsOf(column: Column): Written | undefined {
  const written = WRITTEN.get(column);
  if (written || column.type !== "text") return written;
  const store = new CellStore();
  store.reserve(column.codes.length);
  for (const code of column.codes) store.addText(column.levels[code] ?? "");
  return { name: column.name, declared: false, store, meanings: [] };
}

/** Whether a column would read otherwise. The way of writing numbers and dates that its own table showed stays. */
function differs(column: Column, wanted: Reading): boolean {
  if (column.type === "unreadable") return true;
  const { reading } = column;
  if (reading.type === "text" && wanted.type === "text") return reading.literal !== wanted.literal;
  if (reading.type !== "number" || wanted.type !== "number") return reading.type !== wanted.type;
  const isGuess = WRITTEN.get(column)?.guessed === true;
  return reading.unit !== wanted.unit || (isGuess && wanted.decimal === ",");
}

/**
 * The table as it would have been read with these `readings`, `na`, `categorical` and `numeric`. A table that was made
 * without a model's `readOptions` may have taken the label "1.10" for a number, or found "1,234" unreadable.
 *
 * @example
 * withReadings(tableFromRecords([{ version: "1.10" }]), { categorical: ["version"] });
 */
export function withReadings(table: Table, options: CellOptions): Table {
  const { readings = [], categorical = [], numeric = [] } = options;
  const na = table.na ?? options.na;
  const isNoNumber = (column: Column): boolean => column.type === "unreadable" || column.reading.type !== "number";
  const stale = new Set<Column>();
  const consider = (name: string, isStale: (column: Column) => boolean): void => {
    const column = findColumn(table, name);
    if (column && column.type !== "sparse" && (na !== table.na || isStale(column))) stale.add(column);
  };
  for (const [name, reading] of readings) consider(name, (column) => differs(column, reading));
  for (const name of categorical) consider(name, (column) => column.type !== "text");
  for (const name of numeric) consider(name, isNoNumber);
  const columns = [...stale].flatMap((column) => cellsOf(column) ?? []);
  if (columns.length === 0) return table;

  const { rows, source: name } = table;
  const rowNumbers = table.rowNumbers ? Float64Array.from(table.rowNumbers) : countFrom(1, rows);
  const how = { ...columns.find(({ given }) => given)?.given, ...options, na, name };
  const builder = new TableBuilder(how);
  builder.append({ rows, columns, rowNumbers, verbatim: [] });
  const reread = runAtOnce(finish(builder, { options: how, notices: [], before: emptyProfile(), summaries: false }));
  const byName = new Map(reread.columns.map((column) => [column.name, column]));
  const isOutdated = ({ code, message }: Notice): boolean =>
    code === "column-reading" &&
    message.some((part) => typeof part === "object" && "column" in part && byName.has(part.column));
  const notices = [...noticesOf(table).filter((notice) => !isOutdated(notice)), ...reread.notices];
  return {
    ...table,
    columns: table.columns.map((column) => byName.get(column.name) ?? column),
    notices,
    notes: sentences(notices, "note"),
  };
}
