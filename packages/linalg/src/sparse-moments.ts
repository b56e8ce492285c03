import { columnMoments } from "./column-moments.js";
import { column } from "./convert.js";
import { checkFinite, refuseColumn } from "./finite.js";
import type { Matrix, SparseMatrix } from "./matrix.js";
import type { MomentsData, MomentsOptions } from "./moments-data.js";
import { pick, selectRows, transposeSparse } from "./select.js";

// A product of two stored entries takes about as long as this many in the dense kernel.
const SCATTER_COST = 25;
// The triangle is filled in bands of this many products, which stay in the cache.
const BAND = 500_000;

/** What the moments of x cost, in the dense kernel's multiply-adds, by whichever route is quicker. */
export function momentsCost(x: { rows: number; columns: number; values: Float64Array }): {
  cost: number;
  sparse: boolean;
} {
  const dense = (x.rows * x.columns ** 2) / 2;
  const perRow = x.values.length / (x.rows || 1) + 2;
  const sparse = SCATTER_COST * ((x.rows * perRow * (perRow + 8)) / 2 + x.columns ** 2);
  return { cost: Math.min(dense, sparse), sparse: sparse < dense };
}

/**
 * x, and then `last`, with those columns centred whose mean exceeds their spread. Such a column has entries in most rows
 * anyway, and the others lose at most a bit when their means are taken out of their products.
 */
function centreFull(x: SparseMatrix, last: Matrix | undefined, means: number[], sds: number[]): SparseMatrix {
  const { rows, columnStarts: starts } = x;
  const isFull = (j: number): boolean => j >= x.columns || Math.abs(means[j]) > sds[j];
  const columnStarts = new Int32Array(means.length + 1);
  for (let j = 0; j < means.length; j++)
    columnStarts[j + 1] = columnStarts[j] + (isFull(j) ? rows : starts[j + 1] - starts[j]);
  const values = new Float64Array(columnStarts[means.length]);
  const rowIndices = new Int32Array(values.length);
  for (let j = 0; j < means.length; j++) {
    const at = columnStarts[j];
    if (!isFull(j)) {
      values.set(x.values.subarray(starts[j], starts[j + 1]), at);
      rowIndices.set(x.rowIndices.subarray(starts[j], starts[j + 1]), at);
      continue;
    }
    const whole = j < x.columns ? column(x, j) : column(last as Matrix, j - x.columns);
    for (let i = 0; i < rows; i++) {
      values[at + i] = whole[i] - means[j];
      rowIndices[at + i] = i;
    }
  }
  return { kind: "sparse", rows, columns: means.length, values, rowIndices, columnStarts };
}

/**
 * Adds each row's entries, from its `next` one up to column `end`, to the sums, and their products with the entries
 * before them to the lower triangle. Row i is column i of `byRow`.
 */
function addBand(
  { values, rowIndices: columnOf, columnStarts }: SparseMatrix,
  next: Int32Array,
  end: number,
  weights: Float64Array | undefined,
  { sums, products }: Record<"sums" | "products", Float64Array>,
): void {
  for (let i = 0; i < next.length; i++) {
    const first = columnStarts[i];
    let k = next[i];
    for (const last = columnStarts[i + 1]; k < last && columnOf[k] < end; k++) {
      const scaled = weights ? weights[i] * values[k] : values[k];
      const start = columnOf[k] * sums.length;
      sums[columnOf[k]] += scaled;
      for (let m = first; m <= k; m++) products[start + columnOf[m]] += scaled * values[m];
    }
    next[i] = k;
  }
}

/** The moments of sparse columns and then of `last`, from the products of the entries that share a row. */
export function sparseMoments(
  x: SparseMatrix,
  last: Matrix | undefined,
  { weights, rows }: MomentsOptions,
): MomentsData {
  if (rows) {
    // An error must name the row as the caller counts it.
    checkFinite(x);
    const part = { weights: weights && pick(weights, rows) };
    return sparseMoments(selectRows(x, rows) as SparseMatrix, last && selectRows(last, rows), part);
  }
  const columns = x.columns + (last?.columns ?? 0);
  const weight = weights?.reduce((sum, each) => sum + each, 0) ?? x.rows;
  const products = new Float64Array(columns * columns);
  if (weight === 0) return { rows: x.rows, weight, means: new Float64Array(columns), products };
  const parts = last ? [x, last] : [x];
  const measured = parts.map((part) => columnMoments(part, weights));
  const means = measured.flatMap((part) => [...part.means]);
  const z = centreFull(
    x,
    last,
    means,
    measured.flatMap((part) => [...part.sds]),
  );
  const byRow = transposeSparse(z);
  const sums = new Float64Array(columns);
  const next = byRow.columnStarts.slice(0, x.rows);
  for (let end = 0; end < columns; ) {
    end = Math.sqrt(end * end + 2 * BAND);
    addBand(byRow, next, Math.ceil(end), weights, { sums, products });
  }
  for (let a = 0; a < columns; a++) {
    const start = a * columns;
    for (let b = 0; b <= a; b++) products[start + b] -= (sums[a] / weight) * sums[b];
    if (!Number.isFinite(products[start + a]))
      refuseColumn(parts[a < x.columns ? 0 : 1], a < x.columns ? a : a - x.columns);
  }
  return { rows: x.rows, weight, means: Float64Array.from(means), products };
}
