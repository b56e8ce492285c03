import { type DenseMatrix, denseMatrix, type Matrix } from "../matrix.js";
import { transposeSparse } from "../select.js";

// Copying a band of columns at a time keeps both sides in the cache.
const BAND = 32;

export function transpose(x: DenseMatrix): DenseMatrix;
export function transpose(x: Matrix): Matrix;
export function transpose(x: Matrix): Matrix {
  if (x.kind === "sparse") return transposeSparse(x);
  const { rows, columns, values: source } = x;
  const values = new Float64Array(source.length);
  for (let first = 0; first < columns; first += BAND) {
    const last = Math.min(first + BAND, columns);
    for (let i = 0; i < rows; i++) for (let j = first; j < last; j++) values[i * columns + j] = source[j * rows + i];
  }
  return denseMatrix({ rows: columns, columns: rows, values });
}

/** The leading columns of x, one for each factor, times that factor. */
export function scaleColumns({ rows, values: source }: DenseMatrix, factors: Float64Array): DenseMatrix {
  const values = new Float64Array(rows * factors.length);
  for (let j = 0, at = 0; j < factors.length; j++)
    for (let i = 0; i < rows; i++, at++) values[at] = source[at] * factors[j];
  return denseMatrix({ rows, columns: factors.length, values });
}
