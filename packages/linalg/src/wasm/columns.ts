import { kernels } from "./kernels.js";
import { runInPieces, taskCount } from "./parallel.js";
import type { Workspace } from "./workspace.js";

/** Dense columns of either precision in a Workspace, with the products that both have. Those cover the first `rows` rows. */
export abstract class Columns {
  /** The storage. In double precision, entry (i, j) is `values[j * stride + i]`. */
  readonly values: Float64Array;
  readonly address: number;
  /** From one column to the next. */
  readonly strideBytes: number;
  readonly #threads: number;

  constructor(
    space: Workspace,
    public rows: number,
    readonly columns: number,
    readonly stride: number,
    readonly single: boolean,
  ) {
    this.strideBytes = stride * (single ? 4 : 8);
    this.values = space.scratch((this.strideBytes * columns) / 8);
    this.address = this.values.byteOffset;
    this.#threads = space.threads;
  }

  addressOf(j: number): number {
    return this.address + this.strideBytes * j;
  }

  /** Pads every column with zeros to whole vectors. */
  pad(): void {
    const [size, lanes] = this.single ? [4, 4] : [8, 2];
    const missing = -this.rows & (lanes - 1);
    for (let j = 0; missing > 0 && j < this.columns; j++)
      kernels.zero(this.addressOf(j) + size * this.rows, size * missing);
    this.rows += missing;
  }

  /** out[j] = xⱼ·v for the first `count` listed columns j, where v is of the columns' precision. */
  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    const { address, rows, strideBytes } = this;
    const single = Number(this.single);
    const work = (rows * count) / (1 + single);
    if (taskCount(work) === 1) {
      kernels.dotColumns(single, address, strideBytes, rows, columns.byteOffset, count, v.byteOffset, out.byteOffset);
      return;
    }
    runInPieces("dotColumns", count, this.#threads, work, (first, length) => {
      const listed = columns.byteOffset + 4 * first;
      return [single, address, strideBytes, rows, listed, length, v.byteOffset, out.byteOffset];
    });
  }

  /** out += Σ scales[k]·(the k-th listed column), for k below `count`, where `out` is of the columns' precision. */
  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    const { address, rows, strideBytes } = this;
    const single = Number(this.single);
    const listed = columns.byteOffset;
    const work = (rows * count) / (1 + single);
    if (taskCount(work) === 1 || rows < 512) {
      kernels.addColumns(single, address, strideBytes, rows, listed, count, scales.byteOffset, out.byteOffset);
      return;
    }
    const task = (first: number, length: number): number[] => {
      const skipped = first * (single ? 4 : 8);
      return [
        single,
        address + skipped,
        strideBytes,
        length,
        listed,
        count,
        scales.byteOffset,
        out.byteOffset + skipped,
      ];
    };
    // Pieces stay long, as short runs down a column defeat the prefetcher.
    runInPieces("addColumns", rows, this.#threads, work, task, Math.min(taskCount(work), 2 * Math.ceil(rows / 4096)));
  }
}
