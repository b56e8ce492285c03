import { emptyProfile, TableBuilder } from "./builder.js";
import { type Batch, countFrom } from "./formats/batch.js";
import { recordBatcher } from "./formats/records.js";
import { quote } from "./names.js";
import type { CellOptions } from "./options.js";
import type { Table } from "./table.js";

function build(batch: Batch, options: CellOptions): Table {
  const builder = new TableBuilder(options);
  builder.add(batch);
  return builder.finish({ notes: [], before: emptyProfile(), totals: false }).table;
}

/**
 * A table from named arrays of numbers, strings, booleans or dates, which are copied. `null`, `undefined` and NaN are
 * missing, and strings are read as a file's cells are.
 */
export function tableFromColumns(
  named: Readonly<Record<string, ArrayLike<unknown>>>,
  options: CellOptions = {},
): Table {
  const names = Object.keys(named);
  const columns = Object.values(named);
  const rows = columns[0]?.length ?? 0;
  const odd = columns.findIndex((column) => column?.length !== rows);
  if (odd >= 0) {
    const length = columns[odd]?.length ?? "no";
    throw new RangeError(`column ${quote(names[odd])} has ${length} rows, but column ${quote(names[0])} has ${rows}`);
  }
  return build({ names, columns, rowNumbers: countFrom(1, rows) }, options);
}

/** A table from one object per row. A key that a row lacks is missing there, and `{ a: { b } }` gives column `a.b`. */
export function tableFromRecords(records: readonly object[], options: CellOptions = {}): Table {
  return build(recordBatcher("the table")(records, countFrom(1, records.length)), options);
}
