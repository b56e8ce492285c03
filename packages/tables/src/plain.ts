import { textColumn } from "./columns.js";
import type { CellOptions } from "./options.js";
import type { Column, Table } from "./table.js";

/** A table from named arrays of numbers and strings; `null`, `undefined` and NaN are missing. */
export function tableFromColumns(columns: Record<string, ArrayLike<unknown>>, _options: CellOptions = {}): Table {
  const built = Object.entries(columns).map(([name, cells]): Column => {
    const all = Array.from(cells);
    if (all.every((cell) => cell == null || typeof cell === "number")) {
      const values = Float64Array.from(all, (cell) => (cell ?? Number.NaN) as number);
      return { type: "number", name, reading: { type: "number" }, values };
    }
    return textColumn(
      name,
      all.map((cell) => (cell == null ? undefined : String(cell))),
    );
  });
  return { rows: Object.values(columns)[0]?.length ?? 0, columns: built, notes: [] };
}

/** A table from one object per row. */
export function tableFromRecords(records: readonly object[], options: CellOptions = {}): Table {
  const names = [...new Set(records.flatMap(Object.keys))];
  const columns = names.map((name) => [name, records.map((record) => Reflect.get(record, name))]);
  return tableFromColumns(Object.fromEntries(columns), options);
}
