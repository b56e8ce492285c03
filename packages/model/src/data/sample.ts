import {
  asText,
  type Column,
  findColumn,
  getColumn,
  locateRow,
  numbersOf,
  type SparseColumn,
  type Table,
  type TextColumn,
} from "@shrinkfit/tables";
import { allocate, denseValues, extent, type Vector } from "@shrinkfit/transforms";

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

export function positionOf(sample: Sample, row: number): number {
  return sample.positions?.[row] ?? row;
}

export function locate(sample: Sample, row: number): string {
  return locateRow(sample.table, positionOf(sample, row));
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

/** Where each dense column has its least and its greatest value. */
const extremes = new WeakMap<Column, number[]>();

function holds({ positions }: Sample, position: number): boolean {
  if (!positions) return position >= 0;
  let [low, high] = [0, positions.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positions[middle] < position) low = middle + 1;
    else high = middle;
  }
  return positions[low] === position;
}

/** The range of a column's numbers. Most folds hold both ends of the table's range, and so need not be read. */
export function extentIn(sample: Sample, name: string): [low: number, high: number] {
  const column = columnNamed(sample.table, name);
  if (column.type === "number" || column.type === "date") {
    const { values } = column;
    const ends = extremes.get(column) ?? extent(column, values.length).map((end) => values.indexOf(end));
    extremes.set(column, ends);
    if (ends.every((position) => holds(sample, position))) return [values[ends[0]], values[ends[1]]];
  }
  return extent(vectorIn(sample, name), sample.rows);
}

export function numbersIn(sample: Sample, name: string): Float64Array {
  return denseValues(vectorIn(sample, name), sample.rows);
}

const texts = new WeakMap<Column, TextColumn>();

/** Any column as a category. The levels are those of the whole table. */
export function labelsIn({ table, positions }: Sample, name: string): Pick<TextColumn, "levels" | "codes"> {
  const column = columnNamed(table, name);
  const text = texts.get(column) ?? asText(column, table.rows);
  texts.set(column, text);
  if (!positions) return text;
  const codes = new Int32Array(positions.length);
  for (let row = 0; row < codes.length; row++) codes[row] = text.codes[positions[row]];
  return { levels: text.levels, codes };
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
