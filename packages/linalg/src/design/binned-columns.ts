import type { BinnedMatrix, SparseMatrix } from "../matrix.js";
import { kernels } from "../wasm/kernels.js";
import { zero } from "../wasm/vector.js";
import type { Workspace } from "../wasm/workspace.js";
import { BlockTable, OVERREAD, type PlacedBasis, placeAxis, placeBasis } from "./binned-block.js";
import { blockSquares } from "./binned-squares.js";

// A variance below this share of the mean square is rounding.
const CONSTANT_SHARE = 1e-12;

/** The blocks of a binned matrix in a Workspace, neither centred nor scaled. Its `rest` is not among them. */
export class BinnedColumns {
  readonly rows: number;
  readonly columns: number;
  readonly tables: BlockTable[];
  /** The first column of each block. */
  readonly starts: number[] = [];
  readonly blockOf: Int32Array;
  readonly #touched: Uint8Array;
  /** A number for each column, where the kernels can reach it. */
  readonly #held: Float64Array;

  constructor(space: Workspace, x: BinnedMatrix) {
    const { rows, values } = x;
    const axes = Array.from({ length: values.length / rows }, (_, a) =>
      placeAxis(space, values.subarray(a * rows, (a + 1) * rows)),
    );
    const placed = new Map<SparseMatrix, PlacedBasis>();
    const place = (basis: SparseMatrix): PlacedBasis => {
      if (!placed.has(basis)) placed.set(basis, placeBasis(space, basis));
      return placed.get(basis) as PlacedBasis;
    };
    this.rows = rows;
    this.columns = x.columns - x.rest.columns;
    this.tables = x.blocks.map((block) => new BlockTable(space, block, axes, place));
    this.blockOf = new Int32Array(this.columns);
    this.#held = space.zeros(this.columns + OVERREAD);
    this.#touched = new Uint8Array(this.tables.length);
    for (let k = 0, start = 0; k < this.tables.length; start += this.tables[k++].columns) {
      this.starts.push(start);
      this.blockOf.fill(k, start, start + this.tables[k].columns);
    }
  }

  /** sums[j] = Σ wᵢ·xᵢⱼ and squares[j] = Σ wᵢ·xᵢⱼ² for the first `count` listed columns j. */
  measure(columns: Int32Array, count: number, weights: Float64Array, sums: Float64Array, squares: Float64Array): void {
    this.dots(columns, count, weights, sums);
    const ofBlocks = this.tables.map((table, block) => this.#touched[block] && blockSquares(table, weights));
    for (let k = 0; k < count; k++) {
      const block = this.blockOf[columns[k]];
      squares[columns[k]] = (ofBlocks[block] as Float64Array)[columns[k] - this.starts[block]];
    }
  }

  /** Writes the mean and standard deviation of every column, for shares that sum to 1. */
  describe(shares: Float64Array, means: Float64Array, sds: Float64Array): void {
    const all = this.blockOf.map((_, j) => j);
    this.measure(all, all.length, shares, means, sds);
    for (let j = 0; j < all.length; j++) {
      const variance = sds[j] - means[j] * means[j];
      sds[j] = variance > CONSTANT_SHARE * sds[j] ? Math.sqrt(variance) : 0;
    }
  }

  #addressOf(block: number): number {
    return this.#held.byteOffset + 8 * this.starts[block];
  }

  /** out[j] = xⱼ·v for the first `count` listed columns j. */
  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    const [touched, held, blockOf] = [this.#touched.fill(0), this.#held, this.blockOf];
    for (let k = 0; k < count; k++) {
      const j = columns[k];
      if (touched[blockOf[j]] === 0) {
        touched[blockOf[j]] = 1;
        this.tables[blockOf[j]].dots(v, this.#addressOf(blockOf[j]));
      }
      out[j] = held[j];
    }
  }

  /** out += Σ scales[k]·(the k-th listed column), for k below `count`. */
  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    const [touched, held, blockOf] = [this.#touched.fill(0), this.#held, this.blockOf];
    zero(held, this.columns);
    for (let k = 0; k < count; k++) {
      touched[blockOf[columns[k]]] = 1;
      held[columns[k]] += scales[k];
    }
    for (let block = 0; block < touched.length; block++)
      if (touched[block]) this.tables[block].combine(this.#addressOf(block), out);
  }

  /** Sets `out` to a multiple of column j. */
  write(j: number, scale: number, out: Float64Array): void {
    const block = this.blockOf[j];
    zero(out, this.rows);
    kernels.zero(this.#addressOf(block), 8 * this.tables[block].columns);
    this.#held[j] = scale;
    this.tables[block].combine(this.#addressOf(block), out);
  }
}
