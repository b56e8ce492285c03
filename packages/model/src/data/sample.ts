import { type Message, text } from "@shrinkfit/core";
import {
  asText,
  type Column,
  findColumn,
  getColumn,
  numbersOf,
  type SparseColumn,
  type Table,
  type TextColumn,
} from "@shrinkfit/tables";
import { locateRow } from "@shrinkfit/tables/internal";
import { allocate, denseValues, type Rows, type Vector } from "@shrinkfit/transforms/internal";

/** Some rows of a table. Columns are copied out one at a time, as they are needed. */
export interface Sample {
  readonly table: Table;
  readonly rows: number;
  /** In rising order; absent when every row is in. */
  readonly positions?: Int32Array;
}

export function wholeTable(table: Table): Sample {
  return { table, rows: table.rows };
}

/** The given rows of a sample, which must rise. */
export function subsample(sample: Sample, rows: Int32Array): Sample {
  if (rows.length === sample.rows) return sample;
  const { table, positions } = sample;
  return { table, rows: rows.length, positions: positions ? rows.map((row) => positions[row]) : rows };
}

/** At most `most` rows: one from each of so many equal stretches, at a place in it that follows no period of the data. */
export function spacedRows(rows: number, most: number): Int32Array {
  const count = Math.min(rows, most);
  const startOf = (k: number): number => Math.floor((k * rows) / count);
  return new Int32Array(count).map((_, k) => startOf(k) + ((k * Math.SQRT2) % 1) * (startOf(k + 1) - startOf(k)));
}

export function positionOf(sample: Sample, row: number): number {
  return sample.positions?.[row] ?? row;
}

export function locate(sample: Sample, row: number): string {
  return locateRow(sample.table, positionOf(sample, row));
}

export function placeOf(sample: Sample, row: number): { source?: string; row: number } {
  const { source, rowNumbers } = sample.table;
  const position = positionOf(sample, row);
  return { source, row: rowNumbers?.[position] ?? position + 1 };
}

/** Where a cell is, for a message: `sales.csv, row 12, column "price"`. */
export function cellAt(sample: Sample, at: number, column: string): Message {
  const { source, row } = placeOf(sample, at);
  return text`${source ? `${source}, ` : ""}${{ row }}, column ${{ column }}`;
}

/** A LIBSVM file leaves out a feature that is 0 in every row. */
export function columnNamed(table: Table, name: string): Column {
  const column = findColumn(table, name);
  if (column || table.format !== "libsvm" || !/^\d+$/.test(name)) return column ?? getColumn(table, name);
  return {
    type: "sparse",
    name,
    reading: { type: "number" },
    rowIndices: new Int32Array(),
    values: new Float64Array(),
  };
}

const places = new WeakMap<Int32Array, Int32Array>();

function sparseRows({ values, rowIndices }: SparseColumn, { table, positions }: Sample): Vector {
  if (!positions) return { values, rows: rowIndices };
  let place = places.get(positions);
  if (!place) {
    place = new Int32Array(table.rows).fill(-1);
    for (let row = 0; row < positions.length; row++) place[positions[row]] = row;
    places.set(positions, place);
  }
  const kept = { values: new Float64Array(values.length), rows: new Int32Array(values.length) };
  let count = 0;
  for (let k = 0; k < values.length; k++) {
    if (place[rowIndices[k]] < 0) continue;
    kept.values[count] = values[k];
    kept.rows[count++] = place[rowIndices[k]];
  }
  return { values: kept.values.subarray(0, count), rows: kept.rows.subarray(0, count) };
}

/** A column's numbers, with NaN for a missing cell. A sparse column stays sparse. */
export function vectorIn(sample: Sample, name: string): Vector {
  const column = columnNamed(sample.table, name);
  if (column.type === "sparse") return sparseRows(column, sample);
  const values = numbersOf(column, sample.table.rows);
  const { positions } = sample;
  if (!positions) return { values };
  const picked = allocate(positions.length);
  for (let row = 0; row < picked.length; row++) picked[row] = values[positions[row]];
  return { values: picked };
}

export function numbersIn(sample: Sample, name: string): Float64Array {
  return denseValues(vectorIn(sample, name), sample.rows);
}

const texts = new WeakMap<Column, TextColumn>();

/** Any column as a category. The levels are those of the whole table. */
export function labelsIn({ table, positions }: Sample, name: string): Pick<TextColumn, "levels" | "codes"> {
  const column = columnNamed(table, name);
  const all = texts.get(column) ?? asText(column, table.rows);
  texts.set(column, all);
  if (!positions) return all;
  const codes = new Int32Array(positions.length);
  for (let row = 0; row < codes.length; row++) codes[row] = all.codes[positions[row]];
  return { levels: all.levels, codes };
}

/** The rows as a column kind reads them. */
export function rowsOf({ sample, weights }: { sample: Sample; weights?: Float64Array }): Rows {
  return {
    count: sample.rows,
    weights,
    numbers: (name) => vectorIn(sample, name),
    labels: (name) => labelsIn(sample, name),
    placeOf: (row) => placeOf(sample, row),
  };
}

/** The rows where a column's cell is missing. */
export function missingRows(sample: Sample, name: string): number[] {
  const rows: number[] = [];
  if (columnNamed(sample.table, name).type === "text") {
    const { codes } = labelsIn(sample, name);
    for (let row = 0; row < codes.length; row++) if (codes[row] < 0) rows.push(row);
  } else {
    const { values } = vectorIn(sample, name);
    for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) rows.push(row);
  }
  return rows;
}

/** At most so many of the rows, evenly spaced. */
export function evenSample(sample: Sample, most: number): Sample {
  const length = Math.min(most, sample.rows);
  return subsample(
    sample,
    Int32Array.from({ length }, (_, k) => (k * sample.rows) / length),
  );
}
