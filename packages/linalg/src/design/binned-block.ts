import { blockColumns } from "../binned.js";
import { type BinnedBlock, type SparseMatrix, sparseMatrix } from "../matrix.js";
import { kernels } from "../wasm/kernels.js";
import type { Workspace } from "../wasm/workspace.js";

/** How many vectors the wide kernels take at once. */
export const LANES: number = 8;

// One axis is treated as two, the second having one knot and one function.
const CONSTANT = sparseMatrix({ rows: 1, columns: 1, values: [1], rowIndices: [0], columnStarts: [0, 1] });

/** The columns of one block, with their table: a number for each knot, or each pair of knots. */
export class BlockTable {
  readonly columns: number;
  readonly f: SparseMatrix;
  readonly g: SparseMatrix;
  readonly positions: Float64Array[];
  /** With the spare line that the kernels may touch. */
  readonly size: number;
  readonly #table: Float64Array;
  readonly #rows: number;
  readonly #first: number;
  readonly #second: number;
  /** The table summed along the first axis by one function, which the columns next to each other share. */
  readonly #line: Float64Array;
  #lineOf = -1;

  /** `axes` and the results of `place` lie in the workspace. */
  constructor(
    space: Workspace,
    block: BinnedBlock,
    axes: Float64Array[],
    place: (basis: SparseMatrix) => SparseMatrix,
  ) {
    this.columns = blockColumns(block);
    this.f = place(block[0].basis);
    this.g = place(block[1]?.basis ?? CONSTANT);
    this.positions = block.map(({ axis }) => axes[axis]);
    this.size = (this.f.rows + 1) * this.g.rows + 1;
    this.#table = space.scratch(this.size);
    this.#line = new Float64Array(this.g.rows);
    this.#rows = this.positions[0].length;
    this.#first = this.positions[0].byteOffset;
    this.#second = this.positions[1]?.byteOffset ?? 0;
  }

  clear(): void {
    kernels.zero(this.#table.byteOffset, 8 * this.size);
    this.#lineOf = -1;
  }

  /** Makes the table the histogram of v, ready for `dot`. */
  count(v: Float64Array): void {
    this.clear();
    kernels.histogram(this.#first, this.#second, this.g.rows, this.#rows, v.byteOffset, this.#table.byteOffset);
  }

  /** The product of column j with the vector that was counted. */
  dot(j: number): number {
    const { f, g } = this;
    const [line, table, width] = [this.#line, this.#table, g.rows];
    const p = (j / g.columns) | 0;
    const q = j - p * g.columns;
    if (p !== this.#lineOf) {
      this.#lineOf = p;
      for (let b = 0; b < width; b++) line[b] = 0;
      for (let a = f.columnStarts[p]; a < f.columnStarts[p + 1]; a++) {
        for (let b = 0, start = f.rowIndices[a] * width, value = f.values[a]; b < width; b++)
          line[b] += value * table[start + b];
      }
    }
    let sum = 0;
    for (let b = g.columnStarts[q]; b < g.columnStarts[q + 1]; b++) sum += g.values[b] * line[g.rowIndices[b]];
    return sum;
  }

  /** Adds a multiple of column j to the table. */
  put(j: number, scale: number): void {
    const { f, g } = this;
    const table = this.#table;
    const p = (j / g.columns) | 0;
    const q = j - p * g.columns;
    for (let a = f.columnStarts[p]; a < f.columnStarts[p + 1]; a++) {
      const start = f.rowIndices[a] * g.rows;
      const value = scale * f.values[a];
      for (let b = g.columnStarts[q]; b < g.columnStarts[q + 1]; b++)
        table[start + g.rowIndices[b]] += value * g.values[b];
    }
  }

  /** Adds the table's value at each row to `out`. */
  lookUp(out: Float64Array): void {
    kernels.lookUp(this.#first, this.#second, this.g.rows, this.#rows, this.#table.byteOffset, out.byteOffset);
  }

  /** As `count`, for several vectors side by side that are given at the listed rows. */
  countWide(rows: Int32Array, count: number, v: Float64Array, table: Float64Array): void {
    kernels.zero(table.byteOffset, 8 * LANES * this.size);
    kernels.wideHistogram(
      this.#first,
      this.#second,
      this.g.rows,
      rows.byteOffset,
      count,
      v.byteOffset,
      table.byteOffset,
    );
  }

  /** As `dot`, after `countWide`. */
  dotWide(j: number, table: Float64Array, out: Float64Array): void {
    const { f, g } = this;
    const p = (j / g.columns) | 0;
    const q = j - p * g.columns;
    const a = f.columnStarts[p];
    const b = g.columnStarts[q];
    kernels.wideSum(
      table.byteOffset,
      g.rows,
      f.rowIndices.byteOffset + 4 * a,
      f.values.byteOffset + 8 * a,
      f.columnStarts[p + 1] - a,
      g.rowIndices.byteOffset + 4 * b,
      g.values.byteOffset + 8 * b,
      g.columnStarts[q + 1] - b,
      out.byteOffset,
    );
  }
}
