import { failure, show } from "@shrinkfit/core";
import { writeBinned } from "./binned-products.js";
import { type DenseMatrix, denseMatrix, type Matrix, type StoredMatrix } from "./matrix.js";

/** The part of an ml-matrix `Matrix` that is read. */
export interface MlMatrixLike {
  readonly rows: number;
  readonly columns: number;
  get(row: number, column: number): number;
}

/** A Shrinkfit matrix, an array of rows, or an ml-matrix `Matrix`. */
export type MatrixInput = Matrix | readonly ArrayLike<number>[] | MlMatrixLike;

// Rows are turned into columns a tile at a time, so that both sides of the copy stay in the cache.
const TILE_ROWS = 512;
const TILE_COLUMNS = 16;

/** `copy` writes row i, from one column up to another, into the column-major values. */
function transposeRows(
  rows: number,
  columns: number,
  copy: (i: number, from: number, to: number, values: Float64Array) => void,
): DenseMatrix {
  const values = new Float64Array(rows * columns);
  for (let first = 0; first < rows; first += TILE_ROWS) {
    const last = Math.min(first + TILE_ROWS, rows);
    for (let j = 0; j < columns; j += TILE_COLUMNS)
      for (let i = first; i < last; i++) copy(i, j, Math.min(j + TILE_COLUMNS, columns), values);
  }
  return denseMatrix({ rows, columns, values });
}

function fromRows(data: readonly ArrayLike<number>[], name: string): DenseMatrix {
  const rows = data.length;
  const columns = data[0]?.length ?? 0;
  for (let i = 0; i < rows; i++) {
    const row = data[i];
    if (typeof row !== "object" || typeof row?.length !== "number") {
      throw failure(
        "bad-matrix",
        `${name} must be an array of rows, but row ${i} (counting from 0) is ${show(row)}`,
        TypeError,
      );
    }
    if (row.length !== columns) {
      throw failure(
        "bad-matrix",
        `${name} is ragged: row ${i} (counting from 0) has ${row.length} values, and row 0 has ${columns}`,
        RangeError,
      );
    }
  }
  return transposeRows(rows, columns, (i, from, to, values) => {
    const row = data[i];
    for (let j = from, at = from * rows + i; j < to; j++, at += rows) {
      const value = row[j];
      if (typeof value !== "number")
        throw failure(
          "bad-matrix",
          `${name} must hold numbers, but row ${i}, column ${j} (counting from 0) is ${show(value)}`,
          TypeError,
        );
      values[at] = value;
    }
  });
}

function fromGetter(matrix: MlMatrixLike): DenseMatrix {
  const { rows, columns } = matrix;
  return transposeRows(rows, columns, (i, from, to, values) => {
    for (let j = from, at = from * rows + i; j < to; j++, at += rows) values[at] = matrix.get(i, j);
  });
}

/** Any accepted form of matrix as a Shrinkfit one. `name` is what error messages call it. */
export function asMatrix(input: MatrixInput, name = "x"): Matrix {
  if (Array.isArray(input)) return fromRows(input, name);
  if (typeof input === "object" && input !== null) {
    if ("kind" in input) return input;
    if ("get" in input) return fromGetter(input);
  }
  throw failure(
    "bad-matrix",
    `${name} must be a denseMatrix, a sparseMatrix, an array of rows or an ml-matrix Matrix`,
    TypeError,
  );
}

/** Column j with its zeros. That of a dense matrix is a view, not a copy. */
export function column(x: Matrix, j: number): Float64Array {
  if (x.kind === "dense") return x.values.subarray(j * x.rows, (j + 1) * x.rows);
  if (x.kind === "binned") return writeBinned(x, [j]).values;
  const values = new Float64Array(x.rows);
  for (let k = x.columnStarts[j]; k < x.columnStarts[j + 1]; k++) values[x.rowIndices[k]] = x.values[k];
  return values;
}

/** The matrix with its zeros written out. A dense one is returned as it is. */
export function toDense(x: Matrix): DenseMatrix {
  if (x.kind === "dense") return x;
  if (x.kind === "binned")
    return writeBinned(
      x,
      Array.from({ length: x.columns }, (_, j) => j),
    );
  const values = new Float64Array(x.rows * x.columns);
  for (let j = 0; j < x.columns; j++) values.set(column(x, j), j * x.rows);
  return denseMatrix({ rows: x.rows, columns: x.columns, values });
}

/** For work that needs the entries themselves: a binned matrix is written out, and any other is returned as it is. */
export function stored(x: Matrix): StoredMatrix {
  return x.kind === "binned" ? toDense(x) : x;
}

export function toRows(x: Matrix): number[][] {
  const { rows, columns, values } = toDense(x);
  return Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => values[j * rows + i]));
}
