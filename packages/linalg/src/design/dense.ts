import { ColumnMeter } from "../column-moments.js";
import type { DenseMatrix } from "../matrix.js";
import { Block } from "../wasm/block.js";
import { addCrossProducts } from "../wasm/cross-products.js";
import { kernels } from "../wasm/kernels.js";
import type { Workspace } from "../wasm/workspace.js";
import type { Design, DesignOptions } from "./design.js";

// Columns are copied in batches that are still in the cache when they are measured and scaled.
const BATCH_NUMBERS = 4096;

export class DenseDesign extends Block implements Design {
  readonly kind = "dense";
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly #space: Workspace;

  constructor(space: Workspace, x: DenseMatrix, { shares, ones, factor }: DesignOptions) {
    const { rows, columns } = x;
    super(space, rows, columns + Number(ones), rows);
    this.#space = space;
    const meter = new ColumnMeter(space, x, shares);
    this.means = meter.means;
    this.sds = meter.sds;
    this.shifts = ones ? meter.means : new Float64Array(columns);
    this.factors = new Float64Array(columns);
    const batch = Math.ceil(BATCH_NUMBERS / rows);
    for (let j = 0; j < columns; j++) {
      if (j % batch === 0) this.values.set(x.values.subarray(j * rows, (j + batch) * rows), j * rows);
      const address = this.addressOf(j);
      meter.measureAt(j, address);
      this.factors[j] = factor(this.means[j], this.sds[j], j);
      kernels.rescale(address, address, rows, this.shifts[j], this.factors[j], 0);
    }
    if (ones) this.column(columns).fill(1);
  }

  entries(): number {
    return this.rows;
  }

  dot(j: number, v: Float64Array): number {
    return kernels.dot(this.addressOf(j), v.byteOffset, this.rows);
  }

  weightedDot(j: number, weights: Float64Array, v?: Float64Array): number {
    return kernels.weightedDot(this.addressOf(j), v?.byteOffset ?? this.addressOf(j), weights.byteOffset, this.rows);
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    kernels.addWeighted(v.byteOffset, this.addressOf(j), weights.byteOffset, scale, this.rows);
  }

  addGram(columns: Int32Array, from: number, roots: (a: number) => Float64Array, sign: number, out: Block): void {
    const load = (panel: Block, first: number): void => {
      for (let a = 0; a < columns.length; a++) {
        kernels.rescale(
          panel.addressOf(a),
          this.addressOf(columns[a]) + 8 * first,
          panel.rows,
          0,
          1,
          roots(a).byteOffset + 8 * first,
        );
      }
    };
    addCrossProducts(out, { rows: this.rows, columns: columns.length, from, sign, threads: this.#space.threads, load });
  }
}
