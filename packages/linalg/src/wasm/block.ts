import { kernels } from "./kernels.js";
import { runInPieces, taskCount } from "./parallel.js";
import type { Workspace } from "./workspace.js";

/** A stride for columns of this length: whole cache lines, and an odd number of them so that columns share no cache set. */
export function strideFor(rows: number): number {
  return 8 * (Math.ceil(rows / 8) | 1);
}

/** Dense columns in a Workspace. Entry (i, j) is `values[j * stride + i]`. Operations cover the first `rows` rows. */
export class Block {
  readonly values: Float64Array;
  readonly address: number;
  readonly #threads: number;

  constructor(
    space: Workspace,
    public rows: number,
    readonly columns: number,
    readonly stride: number = strideFor(rows),
  ) {
    this.values = space.scratch(stride * columns);
    this.address = this.values.byteOffset;
    this.#threads = space.threads;
  }

  addressOf(j: number): number {
    return this.address + 8 * this.stride * j;
  }

  column(j: number): Float64Array {
    return this.values.subarray(j * this.stride, j * this.stride + this.rows);
  }

  /** v += scale·xⱼ */
  addColumn(j: number, scale: number, v: Float64Array): void {
    kernels.blend(v.byteOffset, 1, this.addressOf(j), scale, this.rows);
  }

  /** out[j] = xⱼ·v for the first `count` listed columns j. */
  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    const { address, rows } = this;
    const stride = 8 * this.stride;
    const work = rows * count;
    if (taskCount(work) === 1)
      kernels.dotColumns(address, stride, rows, columns.byteOffset, count, v.byteOffset, out.byteOffset);
    else {
      runInPieces("dotColumns", count, this.#threads, work, (first, length) => [
        address,
        stride,
        rows,
        columns.byteOffset + 4 * first,
        length,
        v.byteOffset,
        out.byteOffset,
      ]);
    }
  }

  /** out += Σ scales[k]·(the k-th listed column), for k below `count`. */
  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    const { address, rows } = this;
    const stride = 8 * this.stride;
    const work = rows * count;
    if (taskCount(work) === 1 || rows < 512) {
      kernels.addColumns(address, stride, rows, columns.byteOffset, count, scales.byteOffset, out.byteOffset);
    } else {
      // Pieces stay long, as short runs down a column defeat the prefetcher.
      const pieces = Math.min(taskCount(work), 2 * Math.ceil(rows / 4096));
      runInPieces(
        "addColumns",
        rows,
        this.#threads,
        work,
        (first, length) => [
          address + 8 * first,
          stride,
          length,
          columns.byteOffset,
          count,
          scales.byteOffset,
          out.byteOffset + 8 * first,
        ],
        pieces,
      );
    }
  }

  /** Completes a symmetric matrix whose columns from `from` up to `count` are filled down to the diagonal. */
  mirror(from: number, count: number): void {
    kernels.mirror(this.address, 8 * this.stride, from, count);
  }

  /** Zeroes the first `rows` rows of the columns from `from` up to `count`. */
  clear(from: number, count: number): void {
    for (let j = from; j < count; j++) kernels.zero(this.addressOf(j), 8 * this.rows);
  }
}
