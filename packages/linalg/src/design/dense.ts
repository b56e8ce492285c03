import { ColumnMeter } from "../column-moments.js";
import type { DenseMatrix } from "../matrix.js";
import { Block } from "../wasm/block.js";
import { addCrossProducts } from "../wasm/cross-products.js";
import { kernels } from "../wasm/kernels.js";
import { SingleBlock } from "../wasm/single-block.js";
import { type Workspace, withWorkspace } from "../wasm/workspace.js";
import type { Design, DesignOptions } from "./design.js";

// Columns are copied in batches that are still in the cache when they are measured and scaled.
const BATCH_NUMBERS = 2048;

export class DenseDesign implements Design {
  readonly kind = "dense";
  readonly rows: number;
  readonly columns: number;
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly #space: Workspace;
  readonly #x: () => DenseMatrix;
  #block: Block | SingleBlock;

  constructor(space: Workspace, x: DenseMatrix, { shares, ones, factor, single }: DesignOptions) {
    this.rows = x.rows;
    this.columns = x.columns + Number(ones);
    this.#space = space;
    this.#x = space.borrow(x);
    const meter = new ColumnMeter(space, x, shares);
    this.means = meter.means;
    this.sds = meter.sds;
    this.shifts = ones ? meter.means : new Float64Array(x.columns);
    this.factors = new Float64Array(x.columns);
    this.#block = this.#load(single ? SingleBlock : Block, (j, address) => {
      meter.measureAt(j, address);
      this.factors[j] = factor(this.means[j], this.sds[j], j);
    });
  }

  #load(Kind: typeof Block | typeof SingleBlock, measure?: (j: number, address: number) => void): Block | SingleBlock {
    const { rows, columns, values } = this.#x();
    const block = new Kind(this.#space, rows, this.columns, rows);
    const batch = Math.ceil(BATCH_NUMBERS / rows);
    const held = this.#space.scratch(batch * rows);
    const { byteOffset } = held;
    for (let j = 0; j < columns; j++) {
      if (j % batch === 0) held.set(values.subarray(j * rows, (j + batch) * rows));
      const address = byteOffset + 8 * rows * (j % batch);
      measure?.(j, address);
      block.store(j, address, this.shifts[j], this.factors[j]);
    }
    if (this.columns > columns) block.store(columns, held.fill(1).byteOffset, 0, 1);
    this.#space.release(held);
    return block;
  }

  get single(): boolean {
    return this.#block.single;
  }

  get rounded(): boolean {
    return this.single;
  }

  refine(): void {
    if (!this.single) return;
    this.#space.release(this.#block.values);
    this.#block = this.#load(Block);
  }

  /** One column at a time is only read in double precision. */
  #addressOf(j: number): number {
    this.refine();
    return this.#block.addressOf(j);
  }

  entries(): number {
    return this.rows;
  }

  dot(j: number, v: Float64Array): number {
    return kernels.dot(this.#addressOf(j), v.byteOffset, this.rows);
  }

  weightedDot(j: number, weights: Float64Array, v: Float64Array): number {
    return kernels.weightedDot(this.#addressOf(j), v.byteOffset, weights.byteOffset, this.rows);
  }

  measure(columns: Int32Array, count: number, weights: Float64Array, sums: Float64Array, squares: Float64Array): void {
    for (let k = 0; k < count; k++) {
      const address = this.#addressOf(columns[k]);
      sums[columns[k]] = kernels.dot(address, weights.byteOffset, this.rows);
      squares[columns[k]] = kernels.weightedDot(address, address, weights.byteOffset, this.rows);
    }
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    kernels.addWeighted(v.byteOffset, this.#addressOf(j), weights.byteOffset, scale, this.rows);
  }

  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    this.#block.dots(columns, count, v, out);
  }

  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    this.#block.combine(columns, count, scales, out);
  }

  addGram(columns: Int32Array, from: number, roots: (a: number) => Float64Array, sign: number, out: Block): void {
    const block = this.#block;
    const job = { rows: block.rows, columns: columns.length, from, sign, threads: this.#space.threads };
    if (!block.single) {
      const load = (panel: Block, first: number): void => {
        for (let a = 0; a < columns.length; a++) {
          const source = block.addressOf(columns[a]) + 8 * first;
          kernels.rescale(panel.addressOf(a), source, panel.rows, 0, 1, roots(a).byteOffset + 8 * first);
        }
      };
      addCrossProducts(out, Block, { ...job, load });
      return;
    }
    withWorkspace(1, (space) => {
      const wanted = Array.from(columns, (_, a) => roots(a));
      const distinct = [...new Set(wanted)];
      const narrowed = new SingleBlock(space, this.rows, distinct.length);
      for (const [k, vector] of distinct.entries()) narrowed.store(k, vector.byteOffset, 0, 1);
      const addresses = wanted.map((vector) => narrowed.addressOf(distinct.indexOf(vector)));
      const load = (panel: SingleBlock, first: number): void => {
        for (let a = 0; a < columns.length; a++) {
          const source = block.addressOf(columns[a]) + 4 * first;
          kernels.timesSingle(panel.addressOf(a), source, addresses[a] + 4 * first, panel.rows);
        }
      };
      addCrossProducts(out, SingleBlock, { ...job, load });
    });
  }
}
