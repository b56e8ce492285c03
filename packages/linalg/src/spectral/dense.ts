import { type DenseMatrix, denseMatrix, type Matrix } from "../matrix.js";
import { product } from "../multiply.js";
import { transposeSparse } from "../select.js";
import { Block } from "../wasm/block.js";
import { runInPieces } from "../wasm/parallel.js";
import { withWorkspace } from "../wasm/workspace.js";

// Copying a band of columns at a time keeps both sides in the cache.
const BAND = 32;
const PANEL_ROWS = 256;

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

/** A·B for a B without zeros to skip, by the kernel that Gram products use. */
export function denseProduct(a: Matrix, b: DenseMatrix, threads: number = Infinity): DenseMatrix {
  const { rows, columns: inner, values: source } = a;
  if (a.kind === "sparse" || inner !== b.rows) return product(a, b);
  const values = new Float64Array(rows * b.columns);
  withWorkspace(threads, (space) => {
    const length = inner + (inner % 2);
    const [right, left] = [new Block(space, length, b.columns), new Block(space, length, PANEL_ROWS)];
    const out = new Block(space, PANEL_ROWS, b.columns);
    const { values: panel, stride } = left;
    right.clear(0, b.columns);
    left.clear(0, PANEL_ROWS);
    for (let c = 0; c < b.columns; c++) right.column(c).set(b.values.subarray(c * inner, (c + 1) * inner));
    for (let first = 0; first < rows; first += PANEL_ROWS) {
      const height = Math.min(PANEL_ROWS, rows - first);
      for (let j = 0; j < inner; j++)
        for (let i = 0, at = j * rows + first; i < height; i++, at++) panel[i * stride + j] = source[at];
      out.clear(0, b.columns);
      runInPieces("addProducts", height, threads, (height * inner * b.columns) / 3, (from, count) => [
        0,
        right.address,
        b.columns,
        left.addressOf(from),
        count,
        8 * stride,
        length,
        1,
        count,
        out.address + 8 * from,
        8 * out.stride,
      ]);
      for (let c = 0; c < b.columns; c++) values.set(out.column(c).subarray(0, height), c * rows + first);
    }
  });
  return denseMatrix({ rows, columns: b.columns, values });
}
