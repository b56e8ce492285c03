import type { SparseMatrix } from "./matrix.js";

export function transposeSparse(x: SparseMatrix): SparseMatrix {
  const columnStarts = new Int32Array(x.rows + 1);
  for (let k = 0; k < x.rowIndices.length; k++) columnStarts[x.rowIndices[k] + 1]++;
  for (let i = 0; i < x.rows; i++) columnStarts[i + 1] += columnStarts[i];
  const next = columnStarts.slice();
  const values = new Float64Array(x.values.length);
  const rowIndices = new Int32Array(x.values.length);
  for (let j = 0; j < x.columns; j++) {
    for (let k = x.columnStarts[j]; k < x.columnStarts[j + 1]; k++) {
      const at = next[x.rowIndices[k]]++;
      values[at] = x.values[k];
      rowIndices[at] = j;
    }
  }
  return { kind: "sparse", rows: x.columns, columns: x.rows, values, rowIndices, columnStarts };
}
