import { checkNumber, type SparseMatrix, sparseMatrix, transposeSparse } from "@shrinkfit/linalg";

/** One row per start, with `pattern` from that column on. */
function stencil(columns: number, starts: number[], pattern: number[]): SparseMatrix {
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

function differences(count: number, pattern: number[]): SparseMatrix {
  const least = pattern.length;
  checkNumber(
    "the number of features",
    count,
    `that is whole and at least ${least}`,
    (value) => Number.isInteger(value) && value >= least,
  );
  return stencil(
    count,
    Array.from({ length: count - least + 1 }, (_, start) => start),
    pattern,
  );
}

/** Rows βⱼ₊₁ − βⱼ, which pull neighbouring coefficients together. */
export function firstDifferences(count: number): SparseMatrix {
  return differences(count, [-1, 1]);
}

/** Rows βⱼ − 2βⱼ₊₁ + βⱼ₊₂, which pull the coefficients toward a straight line. */
export function secondDifferences(count: number): SparseMatrix {
  return differences(count, [1, -2, 1]);
}

/**
 * Picks the features of odd degree, which pulls a polynomial toward an even function. `degrees[j]` is feature j's
 * degree. The basis must be centred on 0.
 */
export function oddPowers(degrees: ArrayLike<number>): SparseMatrix {
  const odd = Array.from(degrees).flatMap((degree, j) => (degree % 2 === 1 ? [j] : []));
  return stencil(degrees.length, odd, [1]);
}
