import { writeBinned } from "./binned-products.js";
import type { Matrix, SparseMatrix, StoredMatrix } from "./matrix.js";
import { transposeSparse } from "./transpose.js";

export { transposeSparse };

/** The values at the given positions. */
export function pick(values: ArrayLike<number>, positions: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(positions.length);
  for (let k = 0; k < picked.length; k++) picked[k] = values[positions[k]];
  return picked;
}

/** 0, 1, … up to but without `length`. */
export function range(length: number): Int32Array {
  const indices = new Int32Array(length);
  for (let k = 0; k < length; k++) indices[k] = k;
  return indices;
}

function selectSparseColumns(x: SparseMatrix, columns: ArrayLike<number>): SparseMatrix {
  const columnStarts = new Int32Array(columns.length + 1);
  for (let a = 0; a < columns.length; a++) {
    columnStarts[a + 1] = columnStarts[a] + x.columnStarts[columns[a] + 1] - x.columnStarts[columns[a]];
  }
  const values = new Float64Array(columnStarts[columns.length]);
  const rowIndices = new Int32Array(values.length);
  for (let a = 0; a < columns.length; a++) {
    for (let at = columnStarts[a], k = x.columnStarts[columns[a]]; at < columnStarts[a + 1]; at++, k++) {
      values[at] = x.values[k];
      rowIndices[at] = x.rowIndices[k];
    }
  }
  return { kind: "sparse", rows: x.rows, columns: columns.length, values, rowIndices, columnStarts };
}

/** A copy of the given columns, in the given order and the same storage. Binned ones are written out. */
export function selectColumns(x: Matrix, columns: ArrayLike<number>): StoredMatrix {
  if (x.kind === "binned") return writeBinned(x, columns);
  if (x.kind === "sparse") return selectSparseColumns(x, columns);
  const values = new Float64Array(x.rows * columns.length);
  for (let a = 0; a < columns.length; a++) {
    values.set(x.values.subarray(columns[a] * x.rows, (columns[a] + 1) * x.rows), a * x.rows);
  }
  return { kind: "dense", rows: x.rows, columns: columns.length, values };
}

/** For rows that rise, whose entries keep their order. */
function filterSparseRows(x: SparseMatrix, rows: ArrayLike<number>): SparseMatrix {
  const places = new Int32Array(x.rows).fill(-1);
  for (let k = 0; k < rows.length; k++) places[rows[k]] = k;
  const { values: sourceValues, rowIndices: sourceRows, columnStarts: sourceStarts } = x;
  let count = 0;
  for (let k = 0; k < sourceRows.length; k++) count += Number(places[sourceRows[k]] >= 0);
  const [values, rowIndices, columnStarts] = [
    new Float64Array(count),
    new Int32Array(count),
    new Int32Array(x.columns + 1),
  ];
  for (let j = 0, k = 0, at = 0; j < x.columns; j++) {
    for (const end = sourceStarts[j + 1]; k < end; k++) {
      if (places[sourceRows[k]] < 0) continue;
      values[at] = sourceValues[k];
      rowIndices[at++] = places[sourceRows[k]];
    }
    columnStarts[j + 1] = at;
  }
  return { kind: "sparse", rows: rows.length, columns: x.columns, values, rowIndices, columnStarts };
}

function rises(values: ArrayLike<number>): boolean {
  for (let k = 1; k < values.length; k++) if (values[k] <= values[k - 1]) return false;
  return true;
}

/** A copy of the given rows, in the given order and the same storage. A row may be repeated. Dense values go into `room`, if given. */
export function selectRows<Kind extends Matrix>(x: Kind, rows: ArrayLike<number>, room?: Float64Array): Kind;
export function selectRows(x: Matrix, rows: ArrayLike<number>, room?: Float64Array): Matrix {
  if (x.kind === "binned") {
    const positions = { kind: "dense" as const, rows: x.rows, columns: x.values.length / x.rows, values: x.values };
    return { ...x, rows: rows.length, values: selectRows(positions, rows).values, rest: selectRows(x.rest, rows) };
  }
  if (x.kind === "sparse")
    return rises(rows) ? filterSparseRows(x, rows) : transposeSparse(selectSparseColumns(transposeSparse(x), rows));
  const count = rows.length;
  const source = x.values;
  const values = room?.subarray(0, count * x.columns) ?? new Float64Array(count * x.columns);
  for (let j = 0; j < x.columns; j++) {
    const from = j * x.rows;
    const to = j * count;
    for (let k = 0; k < count; k++) values[to + k] = source[from + rows[k]];
  }
  return { kind: "dense", rows: count, columns: x.columns, values };
}
