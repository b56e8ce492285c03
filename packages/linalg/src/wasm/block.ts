import { Columns } from "./columns.js";
import { kernels } from "./kernels.js";
import type { Workspace } from "./workspace.js";

/** A stride for columns of this length: whole cache lines, and an odd number of them so that columns share no cache set. */
export function strideFor(rows: number, perLine = 8): number {
  return perLine * (Math.ceil(rows / perLine) | 1);
}

/** Dense columns in double precision. */
export class Block extends Columns {
  constructor(space: Workspace, rows: number, columns: number, stride: number = strideFor(rows)) {
    super(space, rows, columns, stride, false);
  }

  column(j: number): Float64Array {
    return this.values.subarray(j * this.stride, j * this.stride + this.rows);
  }

  /** v += scale·xⱼ */
  addColumn(j: number, scale: number, v: Float64Array): void {
    kernels.blend(v.byteOffset, 1, this.addressOf(j), scale, this.rows);
  }

  /** Sets column j to (the numbers at `source` − shift)·scale. */
  store(j: number, source: number, shift: number, scale: number): void {
    kernels.rescale(this.addressOf(j), source, this.rows, shift, scale, 0);
  }

  /** Completes a symmetric matrix whose columns from `from` up to `count` are filled down to the diagonal. */
  mirror(from: number, count: number): void {
    kernels.mirror(this.address, this.strideBytes, from, count);
  }

  /** Zeroes the first `rows` rows of the columns from `from` up to `count`. */
  clear(from: number, count: number): void {
    for (let j = from; j < count; j++) kernels.zero(this.addressOf(j), 8 * this.rows);
  }
}
