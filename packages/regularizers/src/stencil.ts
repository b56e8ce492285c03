import { type SparseMatrix, sparseMatrix } from "@shrinkfit/linalg";
import { transposeSparse } from "@shrinkfit/linalg/internal";

/** One row per start, with `pattern` from that column on. */
export function stencil(columns: number, starts: number[], pattern: number[]): SparseMatrix {
  return transposeSparse(
    sparseMatrix({
      rows: columns,
      columns: starts.length,
      values: starts.flatMap(() => pattern),
      rowIndices: starts.flatMap((start) => pattern.map((_, k) => start + k)),
      columnStarts: [0, ...starts.map((_, row) => (row + 1) * pattern.length)],
    }),
  );
}
