import { strideFor } from "./block.js";
import { Columns } from "./columns.js";
import { kernels } from "./kernels.js";
import type { Workspace } from "./workspace.js";

/**
 * Dense columns in single precision, whose products take half the time and hold about seven digits. The vectors that
 * it takes and gives are in double precision.
 */
export class SingleBlock extends Columns {
  /** The rows without their padding. */
  readonly #length: number;
  readonly #vector: Float64Array;

  constructor(space: Workspace, rows: number, columns: number, stride: number = strideFor(rows, 16)) {
    const padded = 4 * Math.ceil(rows / 4);
    super(space, padded, columns, Math.max(stride, padded), true);
    this.#length = rows;
    this.#vector = space.scratch(padded / 2);
  }

  /** Sets column j to (the numbers at `source` − shift)·scale. */
  store(j: number, source: number, shift: number, scale: number): void {
    kernels.narrow(this.addressOf(j), source, this.#length, shift, scale);
  }

  override dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    if (count === 0) return;
    kernels.narrow(this.#vector.byteOffset, v.byteOffset, this.#length, 0, 1);
    super.dots(columns, count, this.#vector, out);
  }

  override combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    kernels.zero(this.#vector.byteOffset, this.#vector.byteLength);
    super.combine(columns, count, scales, this.#vector);
    kernels.addWidened(out.byteOffset, this.#vector.byteOffset, this.#length);
  }
}
