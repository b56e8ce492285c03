import { rowGram, type Standardization } from "./gram.js";
import { type DenseMatrix, denseMatrix } from "./matrix.js";
import { Block } from "./wasm/block.js";
import { Cholesky } from "./wasm/cholesky.js";
import { PANEL_ROWS } from "./wasm/cross-products.js";
import { loadColumn } from "./wasm/load.js";
import { runInPieces } from "./wasm/parallel.js";
import { withWorkspace } from "./wasm/workspace.js";

// As a share of the largest diagonal entry. It outweighs the rounding of Z·Zᵀ, so dependent rows have a factor too.
const DAMPING = 1e-12;

/**
 * The rows of a wide matrix Z, whose column j is (xⱼ − shifts[j])·scales[j], in only as many coordinates as there are
 * rows. With L·Lᵀ = Z·Zᵀ + δI, coordinates θ stand for β = Zᵀ·L⁻ᵀ·θ: but for δ, Z·β = L·θ and ‖β‖ = ‖θ‖.
 */
export class RowSpace {
  /** L */
  readonly factor: DenseMatrix;
  readonly #x: DenseMatrix;
  readonly #options: Standardization & { threads: number };
  readonly #damping: number;

  constructor(x: DenseMatrix, options: Standardization & { threads: number }) {
    const { rows } = x;
    const { values } = rowGram(x, options);
    let damping = 1e-300;
    for (let i = 0; i < rows; i++) damping = Math.max(damping, DAMPING * values[i * rows + i]);
    withWorkspace(1, (space) => {
      const cholesky = new Cholesky(space);
      cholesky.extend(rows, DAMPING / 100, (i, row, start) => {
        row.set(values.subarray(i * rows, i * rows + i + 1), start);
        row[start + i] += damping;
      });
      for (let j = 0; j < rows; j++)
        for (let i = 0; i < rows; i++) values[j * rows + i] = i < j ? 0 : cholesky.entry(i, j);
    });
    this.factor = denseMatrix({ rows, columns: rows, values });
    [this.#x, this.#options, this.#damping] = [x, options, damping];
  }

  /** Replaces θ by L⁻ᵀ·θ, and returns the share of ‖θ‖² that is owed to δ. */
  #toRowWeights(point: Float64Array): number {
    const { rows, values } = this.factor;
    let [before, after] = [1e-300, 0];
    for (let j = rows - 1; j >= 0; j--) {
      let rest = point[j];
      before += rest * rest;
      for (let i = j + 1; i < rows; i++) rest -= values[j * rows + i] * point[i];
      point[j] = rest / values[j * rows + j];
      after += point[j] * point[j];
    }
    return (this.#damping * after) / before;
  }

  /**
   * Writes the coefficients of x's own columns, being β times the scales, for each column θ of `points`. Returns the
   * largest share of a ‖θ‖² that they do not account for.
   */
  expand(points: DenseMatrix, out: readonly Float64Array[]): number {
    const { shifts, scales, threads } = this.#options;
    const { rows, columns } = this.#x;
    return withWorkspace(threads, (space) => {
      const weights = new Block(space, rows, points.columns);
      let lost = 0;
      for (let c = 0; c < points.columns; c++) {
        loadColumn(weights, c, points, c, 0);
        lost = Math.max(lost, this.#toRowWeights(weights.column(c)));
      }
      weights.pad();
      const panel = new Block(space, rows, PANEL_ROWS);
      const sums = new Block(space, PANEL_ROWS, points.columns);
      for (let first = 0; first < columns; first += PANEL_ROWS) {
        const count = Math.min(PANEL_ROWS, columns - first);
        [panel.rows, sums.rows] = [rows, count];
        for (let j = 0; j < count; j++) {
          loadColumn(panel, j, this.#x, first + j, 0);
          panel.store(j, panel.addressOf(j), shifts[first + j], scales[first + j] ** 2);
        }
        panel.pad();
        sums.clear(0, points.columns);
        runInPieces("addProducts", count, threads, (rows * count * points.columns) / 3, (j, length) => {
          const factors = [weights.address, points.columns, panel.addressOf(j), length, panel.strideBytes, panel.rows];
          return [0, ...factors, 1, length, sums.address + 8 * j, sums.strideBytes];
        });
        for (let c = 0; c < points.columns; c++) out[c].set(sums.column(c), first);
      }
      return lost;
    });
  }
}
