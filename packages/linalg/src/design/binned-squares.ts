import type { SparseMatrix } from "../matrix.js";
import type { BlockTable } from "./binned-block.js";

// Between two knots, f² = f₀²·(1 − t)² + f₀·f₁·2t(1 − t) + f₁²·t². So squares are sums over a finer histogram, whose
// entry 2k is knot k and whose entry 2k + 1 is the gap after it.

function fineHistogram({ f, g, positions: [first, second] }: BlockTable, weights: Float64Array): Float64Array {
  const width = 2 * g.rows + 1;
  const table = new Float64Array((2 * f.rows + 1) * width);
  for (let i = 0; i < first.length; i++) {
    const y = second ? second[i] : 0;
    const s = first[i] - (first[i] | 0);
    const t = y - (y | 0);
    const near = weights[i] * (1 - t) * (1 - t);
    const gap = weights[i] * 2 * t * (1 - t);
    const far = weights[i] * t * t;
    for (let a = 0, at = 2 * ((first[i] | 0) * width + (y | 0)); a < (s > 0 ? 3 : 1); a++, at += width) {
      const share = a === 0 ? (1 - s) * (1 - s) : a === 1 ? 2 * s * (1 - s) : s * s;
      table[at] += share * near;
      table[at + 1] += share * gap;
      table[at + 2] += share * far;
    }
  }
  return table;
}

/** Sums `table[start + step·entry]` by the square of a function. */
function sumBySquare(basis: SparseMatrix, j: number, table: Float64Array, start: number, step: number): number {
  const { values, rowIndices, columnStarts } = basis;
  let sum = 0;
  for (let k = columnStarts[j], end = columnStarts[j + 1]; k < end; k++) {
    const at = start + 2 * step * rowIndices[k];
    const next = k + 1 < end && rowIndices[k + 1] === rowIndices[k] + 1 ? values[k + 1] : 0;
    sum += values[k] * (values[k] * table[at] + next * table[at + step]);
  }
  return sum;
}

/** Σ wᵢ·xᵢⱼ² for each column j of a block. */
export function blockSquares(block: BlockTable, weights: Float64Array): Float64Array {
  const out = new Float64Array(block.columns);
  const { f, g } = block;
  const table = fineHistogram(block, weights);
  const line = new Float64Array(2 * g.rows + 1);
  for (let p = 0; p < f.columns; p++) {
    for (let b = 0; b < line.length; b++) line[b] = sumBySquare(f, p, table, b, line.length);
    for (let q = 0; q < g.columns; q++) out[p * g.columns + q] = sumBySquare(g, q, line, 0, 1);
  }
  return out;
}
