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
  /** Along the second axis, for one function of the first. Columns next to each other share it. */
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
    const { columns, columnStarts, rowIndices, values } = this.g;
    const line = this.#line;
    const p = (j / columns) | 0;
    const q = j - p * columns;
    if (p !== this.#lineOf) this.#sumIntoLine(p);
    let sum = 0;
    for (let b = columnStarts[q], end = columnStarts[q + 1]; b < end; b++) sum += values[b] * line[rowIndices[b]];
    return sum;
  }

  #sumIntoLine(p: number): void {
    const { columnStarts, rowIndices, values } = this.f;
    const line = this.#line;
    const table = this.#table;
    const width = line.length;
    for (let b = 0; b < width; b++) {
      let sum = 0;
      for (let a = columnStarts[p], end = columnStarts[p + 1]; a < end; a++)
        sum += values[a] * table[rowIndices[a] * width + b];
      line[b] = sum;
    }
    this.#lineOf = p;
  }

  /** Adds a multiple of column j to what `lookUp` will give. */
  put(j: number, scale: number): void {
    const { columns, columnStarts, rowIndices, values } = this.g;
    const line = this.#line;
    const p = (j / columns) | 0;
    const q = j - p * columns;
    if (p !== this.#lineOf) this.#spreadLine();
    this.#lineOf = p;
    for (let b = columnStarts[q], end = columnStarts[q + 1]; b < end; b++) line[rowIndices[b]] += scale * values[b];
  }

  /** Moves what the line holds into the table. */
  #spreadLine(): void {
    const { columnStarts, rowIndices, values } = this.f;
    const line = this.#line;
    const table = this.#table;
    const width = line.length;
    const p = this.#lineOf;
    for (let b = 0; b < width; b++) {
      const scale = line[b];
      line[b] = 0;
      if (p < 0 || scale === 0) continue;
      for (let a = columnStarts[p], end = columnStarts[p + 1]; a < end; a++)
        table[rowIndices[a] * width + b] += scale * values[a];
    }
  }

  /** Adds the columns that were put to `out`. */
  lookUp(out: Float64Array): void {
    this.#spreadLine();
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
