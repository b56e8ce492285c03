import { failure } from "@shrinkfit/core";
import { type BinnedBlock, type BinnedMatrix, type SparseMatrix, sparseMatrix } from "./matrix.js";

export interface BinnedParts {
  rows: number;
  /** For each axis, where each row lies on it. */
  positions: readonly Float64Array[];
  blocks: readonly BinnedBlock[];
  rest?: SparseMatrix;
}

export function blockColumns(block: BinnedBlock): number {
  return block[0].basis.columns * (block[1]?.basis.columns ?? 1);
}

/** A matrix of curves and surfaces, from the rows' positions among the knots. */
export function binnedMatrix({ rows, positions, blocks, rest }: BinnedParts): BinnedMatrix {
  const values = new Float64Array(rows * positions.length);
  const highest = positions.map((axis, a) => {
    if (axis.length !== rows)
      throw failure("bad-matrix", `axis ${a} has ${axis.length} positions, but there are ${rows} rows`, RangeError);
    values.set(axis, a * rows);
    let most = 0;
    for (let i = 0; i < rows; i++) most = axis[i] >= 0 ? Math.max(most, axis[i]) : Infinity;
    return most;
  });
  for (const { axis, basis } of blocks.flat()) {
    if (!(highest[axis] <= basis.rows - 1)) {
      throw failure(
        "bad-matrix",
        `the positions on axis ${axis} must lie from 0 to ${basis.rows - 1}, its last knot`,
        RangeError,
      );
    }
  }
  rest ??= sparseMatrix({ rows, columns: 0, values: [], rowIndices: [], columnStarts: [0] });
  if (rest.rows !== rows) throw failure("bad-matrix", `rest has ${rest.rows} rows, but there are ${rows}`, RangeError);
  const columns = blocks.reduce((sum, block) => sum + blockColumns(block), rest.columns);
  return { kind: "binned", rows, columns, values, blocks, rest };
}
