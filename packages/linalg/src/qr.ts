import { stored } from "./convert.js";
import { type DenseMatrix, denseMatrix, type Matrix } from "./matrix.js";
import { Block } from "./wasm/block.js";
import { kernels } from "./wasm/kernels.js";
import { loadColumn } from "./wasm/load.js";
import { withWorkspace } from "./wasm/workspace.js";

const PANEL_ROWS = 256;

export interface TriangleOptions {
  weights?: Float64Array;
  /** Column j is read as (xⱼ − shifts[j])·factors[j]. */
  shifts?: Float64Array;
  factors?: Float64Array;
  /** One more column, after those of x, taken as it is. */
  last?: Float64Array;
}

/** Folds a panel's rows into the triangle, by one Householder reflection per column. */
function absorb(triangle: Float64Array, panel: Block): void {
  const { columns, rows } = panel;
  for (let j = 0; j < columns; j++) {
    const below = panel.addressOf(j);
    const squares = kernels.dot(below, below, rows);
    if (squares < 1e-290) continue;
    const pivot = triangle[j * columns + j];
    const length = (pivot > 0 ? -1 : 1) * Math.sqrt(pivot * pivot + squares);
    const head = pivot - length;
    triangle[j * columns + j] = length;
    for (let k = j + 1; k < columns; k++) {
      const step = (head * triangle[k * columns + j] + kernels.dot(below, panel.addressOf(k), rows)) / (length * head);
      triangle[k * columns + j] += step * head;
      kernels.blend(panel.addressOf(k), 1, below, step, rows);
    }
  }
}

/**
 * The square upper-triangular R of a QR factorization of √W·X. It has the same singular values, without the digits
 * that XᵀX loses. Only a panel of rows is ever dense.
 */
export function triangularFactor(input: Matrix, { weights, shifts, factors, last }: TriangleOptions = {}): DenseMatrix {
  const x = stored(input);
  const columns = x.columns + (last ? 1 : 0);
  const values = new Float64Array(columns * columns);
  withWorkspace(1, (space) => {
    const roots = weights && space.copy(weights.map(Math.sqrt));
    const panel = new Block(space, PANEL_ROWS, columns);
    for (let first = 0; first < x.rows; first += PANEL_ROWS) {
      panel.rows = Math.min(PANEL_ROWS, x.rows - first);
      for (let j = 0; j < columns; j++) {
        if (last && j === x.columns) panel.column(j).set(last.subarray(first, first + panel.rows));
        else loadColumn(panel, j, x, j, first);
        const address = panel.addressOf(j);
        kernels.rescale(
          address,
          address,
          panel.rows,
          shifts?.[j] ?? 0,
          factors?.[j] ?? 1,
          roots ? roots.byteOffset + 8 * first : 0,
        );
      }
      absorb(values, panel);
    }
  });
  return denseMatrix({ rows: columns, columns, values });
}
