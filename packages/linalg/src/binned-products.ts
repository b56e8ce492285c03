import { BinnedColumns } from "./design/binned-columns.js";
import { type BinnedMatrix, type DenseMatrix, denseMatrix } from "./matrix.js";
import { zero } from "./wasm/vector.js";
import { withWorkspace } from "./wasm/workspace.js";

/** Some columns, and what to multiply each by. */
export interface Combination {
  columns: ArrayLike<number>;
  scales: ArrayLike<number>;
}

/** Calls `visit` with each combination of x's columns in turn, in an array that is then used again. */
function eachCombination(
  x: BinnedMatrix,
  combinations: readonly Combination[],
  visit: (values: Float64Array, c: number) => void,
): void {
  const { values, rowIndices, columnStarts } = x.rest;
  withWorkspace(1, (space) => {
    const binned = new BinnedColumns(space, x);
    const [out, listed, factors] = [space.scratch(x.rows), space.integers(x.columns), space.scratch(x.columns)];
    combinations.forEach(({ columns, scales }, c) => {
      zero(out, x.rows);
      let count = 0;
      for (let k = 0; k < columns.length; k++) {
        const j = columns[k] - binned.columns;
        if (j >= 0)
          for (let at = columnStarts[j]; at < columnStarts[j + 1]; at++) out[rowIndices[at]] += scales[k] * values[at];
        else {
          listed[count] = columns[k];
          factors[count++] = scales[k];
        }
      }
      binned.combine(listed, count, factors, out);
      visit(out, c);
    });
  });
}

/** A column for each combination. */
export function combineBinned(x: BinnedMatrix, combinations: readonly Combination[]): DenseMatrix {
  const values = new Float64Array(x.rows * combinations.length);
  eachCombination(x, combinations, (column, c) => values.set(column, c * x.rows));
  return denseMatrix({ rows: x.rows, columns: combinations.length, values });
}

/** The given columns, written out. */
export function writeBinned(x: BinnedMatrix, columns: ArrayLike<number>): DenseMatrix {
  return combineBinned(
    x,
    Array.from(columns, (j) => ({ columns: [j], scales: [1] })),
  );
}

/** Xᵀ·v for the columns of the blocks, in an array that has room for the rest. */
export function binnedDots(x: BinnedMatrix, v: ArrayLike<number>): Float64Array {
  return withWorkspace(1, (space) => {
    const binned = new BinnedColumns(space, x);
    const out = new Float64Array(x.columns);
    binned.dots(space.counting(binned.columns), binned.columns, space.copy(v), out);
    return out;
  });
}
