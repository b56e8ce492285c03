import { Block } from "../wasm/block.js";
import { kernels } from "../wasm/kernels.js";
import { zero } from "../wasm/vector.js";
import type { Workspace } from "../wasm/workspace.js";
import { LANES } from "./binned-block.js";
import type { BinnedColumns } from "./binned-columns.js";

/** Products of a few vectors at a time with binned columns, by one histogram for each block that is asked about. */
export class WideProducts {
  /** The vectors, for the caller to write. */
  readonly vectors: Float64Array[];
  readonly #binned: BinnedColumns;
  readonly #held: Block;
  readonly #listed: Int32Array;
  readonly #wide: Float64Array;
  readonly #table: Float64Array;
  readonly #products: Float64Array;
  #count = 0;
  #block = -1;

  constructor(space: Workspace, binned: BinnedColumns) {
    const { rows, tables } = binned;
    this.#binned = binned;
    this.#held = new Block(space, rows, LANES);
    this.vectors = Array.from({ length: LANES }, (_, lane) => this.#held.column(lane));
    this.#listed = space.integers(rows + 1);
    this.#wide = space.scratch(LANES * (rows + 1));
    this.#table = space.scratch(LANES * tables.reduce((most, { size }) => Math.max(most, size), 0));
    this.#products = space.scratch(LANES);
  }

  /** Takes the first `lanes` vectors, times the weights. Rows where all of them are 0 cost nothing from here on. */
  take(lanes: number, weights: Float64Array): void {
    const { address, strideBytes, rows } = this.#held;
    for (const unused of this.vectors.slice(lanes)) zero(unused, rows);
    const [listed, wide] = [this.#listed.byteOffset, this.#wide.byteOffset];
    this.#count = kernels.widen(address, strideBytes, weights.byteOffset, rows, listed, wide);
    this.#block = -1;
  }

  /** The products with column j, valid until the next call. Columns must come block by block, to share its histogram. */
  with(j: number): Float64Array {
    const { tables, starts, blockOf } = this.#binned;
    const block = blockOf[j];
    if (block !== this.#block) tables[block].countWide(this.#listed, this.#count, this.#wide, this.#table);
    this.#block = block;
    tables[block].dotWide(j - starts[block], this.#table, this.#products);
    return this.#products;
  }
}
