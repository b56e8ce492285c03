import { blockColumns } from "../binned.js";
import { type BinnedBlock, type SparseMatrix, sparseMatrix } from "../matrix.js";
import { transposeSparse } from "../transpose.js";
import { kernels } from "../wasm/kernels.js";
import type { Workspace } from "../wasm/workspace.js";

/** How many vectors the wide kernels take at once. */
export const LANES: number = 8;

/** How many numbers `sumLines` may read past the end of its input. */
export const OVERREAD: number = 3;

// One axis is treated as two, the second having one knot and one function.
const CONSTANT = sparseMatrix({ rows: 1, columns: 1, values: [1], rowIndices: [0], columnStarts: [0, 1] });

/** A basis and its transpose, in a workspace. */
export interface PlacedBasis {
  basis: SparseMatrix;
  transposed: SparseMatrix;
}

export function placeBasis(space: Workspace, basis: SparseMatrix): PlacedBasis {
  const copy = (integers: Int32Array): Int32Array => {
    const own = space.integers(integers.length);
    own.set(integers);
    return own;
  };
  const place = (x: SparseMatrix): SparseMatrix => ({
    ...x,
    values: space.copy(x.values),
    rowIndices: copy(x.rowIndices),
    columnStarts: copy(x.columnStarts),
  });
  return { basis: place(basis), transposed: place(transposeSparse(basis)) };
}

/** The rows' positions on an axis, and the address of the same in the form that the kernels read. */
export interface PlacedAxis {
  positions: Float64Array;
  address: number;
}

export function placeAxis(space: Workspace, positions: Float64Array): PlacedAxis {
  const rows = positions.length;
  const shares = space.scratch(Math.ceil(1.5 * rows));
  const knots = new Int32Array(shares.buffer, shares.byteOffset + 8 * rows, rows);
  for (let i = 0; i < rows; i++) {
    knots[i] = positions[i];
    shares[i] = positions[i] - knots[i];
  }
  return { positions, address: shares.byteOffset };
}

function sumLines(
  table: number,
  width: number,
  { columnStarts, rowIndices, values, columns }: SparseMatrix,
  out: number,
): void {
  kernels.sumLines(table, width, columnStarts.byteOffset, rowIndices.byteOffset, values.byteOffset, columns, out);
}

/** The columns of one block, with their table: a number for each knot, or each pair of knots. */
export class BlockTable {
  readonly columns: number;
  readonly f: SparseMatrix;
  readonly g: SparseMatrix;
  readonly positions: Float64Array[];
  /** With the spare line that the kernels may touch. */
  readonly size: number;
  readonly #transposed: SparseMatrix[];
  readonly #rows: number;
  /** Addresses: of the two axes, of the table, and of what is summed along one axis only. */
  readonly #first: number;
  readonly #second: number;
  readonly #table: number;
  readonly #halfway: number;

  constructor(space: Workspace, block: BinnedBlock, axes: PlacedAxis[], place: (basis: SparseMatrix) => PlacedBasis) {
    const [f, g] = [block[0].basis, block[1]?.basis ?? CONSTANT].map(place);
    this.columns = blockColumns(block);
    this.f = f.basis;
    this.g = g.basis;
    this.#transposed = [f.transposed, g.transposed];
    this.positions = block.map(({ axis }) => axes[axis].positions);
    this.size = (this.f.rows + 1) * this.g.rows + 1;
    this.#rows = this.positions[0].length;
    this.#first = axes[block[0].axis].address;
    this.#second = block[1] ? axes[block[1].axis].address : 0;
    this.#table = space.zeros(this.size + OVERREAD).byteOffset;
    this.#halfway = space.zeros(
      Math.max(this.f.columns * this.g.rows, this.f.rows * this.g.columns) + OVERREAD,
    ).byteOffset;
  }

  /** Writes the product of each column with v to an address. */
  dots(v: Float64Array, out: number): void {
    const { f, g } = this;
    kernels.zero(this.#table, 8 * this.size);
    kernels.histogram(this.#first, this.#second, g.rows, this.#rows, v.byteOffset, this.#table);
    sumLines(this.#table, g.rows, f, this.#halfway);
    sumLines(this.#halfway, f.columns, g, out);
  }

  /** Adds each column, times its number at the address `scales`, to `out`. */
  combine(scales: number, out: Float64Array): void {
    const { f, g } = this;
    kernels.zero(this.#table, 8 * this.size);
    sumLines(scales, g.columns, this.#transposed[0], this.#halfway);
    sumLines(this.#halfway, f.rows, this.#transposed[1], this.#table);
    kernels.lookUp(this.#first, this.#second, g.rows, this.#rows, this.#table, out.byteOffset);
  }

  /** Makes a wide table the histogram of several vectors side by side that are given at the listed rows. */
  countWide(rows: Int32Array, count: number, v: Float64Array, table: Float64Array): void {
    kernels.zero(table.byteOffset, 8 * LANES * this.size);
    kernels.wideHistogram(
      this.#first,
      this.#second,
      this.g.rows,
      this.#rows,
      rows.byteOffset,
      count,
      v.byteOffset,
      table.byteOffset,
    );
  }

  /** The products of column j with the vectors of `countWide`. */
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
