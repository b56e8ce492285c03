import type { DenseMatrix } from "./matrix.js";
import { Block } from "./wasm/block.js";
import { kernels } from "./wasm/kernels.js";
import { loadColumn } from "./wasm/load.js";
import { type Workspace, withWorkspace } from "./wasm/workspace.js";

// A column counts as dependent when the others leave less than this share of its length.
const DEPENDENT = 1e-11;

interface Factored {
  /** The columns that were taken, in order. They now hold the orthonormal Q. */
  taken: number[];
  /** Column k is row k of R, in the matrix's own order of columns. */
  rowsOfR: Block;
}

/** Modified Gram–Schmidt on the first `candidates` columns, always taking the one least explained so far. */
export function orthogonalize(space: Workspace, a: Block, candidates: number, dependent: number): Factored {
  const lengthOf = (j: number): number => Math.sqrt(kernels.dot(a.addressOf(j), a.addressOf(j), a.rows));
  const original = Float64Array.from({ length: candidates }, (_, j) => lengthOf(j));
  const rowsOfR = new Block(space, a.columns, Math.min(a.rows, candidates));
  rowsOfR.clear(0, rowsOfR.columns);
  const left = new Set(Array.from({ length: a.columns }, (_, j) => j));
  const taken: number[] = [];
  while (taken.length < rowsOfR.columns) {
    let [best, share] = [-1, dependent];
    for (const j of left) {
      const unexplained = j < candidates ? lengthOf(j) / original[j] : 0;
      if (unexplained > share) [best, share] = [j, unexplained];
    }
    if (best < 0) break;
    left.delete(best);
    const row = rowsOfR.column(taken.push(best) - 1);
    const unit = a.addressOf(best);
    row[best] = lengthOf(best);
    kernels.rescale(unit, unit, a.rows, 0, 1 / row[best], 0);
    for (const j of left) {
      row[j] = kernels.dot(unit, a.addressOf(j), a.rows);
      kernels.blend(a.addressOf(j), 1, unit, -row[j], a.rows);
    }
  }
  return { taken, rowsOfR };
}

/**
 * The shortest v that minimizes ‖A·v − b‖, where b is the last column of `augmented` and A the others. A = Q·R by
 * pivoting reveals the rank, and a second factorization, of Rᵀ, gives the shortest solution of R·v = Qᵀb.
 */
export function minimumNormSolution(augmented: DenseMatrix): Float64Array {
  const unknowns = augmented.columns - 1;
  return withWorkspace(1, (space) => {
    const a = new Block(space, augmented.rows, augmented.columns);
    for (let j = 0; j <= unknowns; j++) loadColumn(a, j, augmented, j, 0);
    const first = orthogonalize(space, a, unknowns, DEPENDENT);
    const rank = first.taken.length;
    const targets = first.taken.map((_, k) => first.rowsOfR.column(k)[unknowns]);
    const solution = space.zeros(unknowns);
    if (rank === unknowns) {
      for (let k = rank - 1; k >= 0; k--) {
        const row = first.rowsOfR.column(k);
        solution[first.taken[k]] =
          (targets[k] - kernels.dot(row.byteOffset, solution.byteOffset, unknowns)) / row[first.taken[k]];
      }
      return Float64Array.from(solution);
    }
    const transposed = first.rowsOfR;
    transposed.rows = unknowns;
    const { taken, rowsOfR } = orthogonalize(space, transposed, rank, 0);
    const parts: number[] = [];
    for (const j of taken) {
      const known = parts.reduce((sum, part, k) => sum + part * rowsOfR.values[k * rowsOfR.stride + j], 0);
      parts.push((targets[j] - known) / rowsOfR.values[parts.length * rowsOfR.stride + j]);
    }
    // Going backward, and taking off what is already there, makes up for Q's loss of orthogonality (Björck and Paige, 1992).
    for (let k = taken.length - 1; k >= 0; k--) {
      const present = kernels.dot(transposed.addressOf(taken[k]), solution.byteOffset, unknowns);
      transposed.addColumn(taken[k], parts[k] - present, solution);
    }
    return Float64Array.from(solution);
  });
}
