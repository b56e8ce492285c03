import { Block } from "./block.js";
import { kernels } from "./kernels.js";
import { run, taskCount } from "./parallel.js";
import { availableThreads } from "./spawn.js";
import type { Workspace } from "./workspace.js";

/** How many new rows are factored together. They stay in the second-level cache while the older ones stream past. */
const PANEL = 64;

/** The Cholesky factor of a positive definite matrix that gains and loses rows, at O(size²) each. */
export class Cholesky {
  size: number = 0;
  readonly #space: Workspace;
  readonly #countingAt: number;
  #factor: Block;
  #scratch: Float64Array;
  /** The last solution of the lower triangle alone, and how many rows are as they were then. */
  #halfway: Float64Array;
  #unchanged = 0;

  constructor(space: Workspace) {
    this.#space = space;
    this.#countingAt = space.counting(4).byteOffset;
    this.#factor = new Block(space, 0, 0);
    this.#scratch = space.scratch(4);
    this.#halfway = space.scratch(0);
  }

  #reserve(size: number): void {
    const old = this.#factor;
    if (size <= old.columns) return;
    const capacity = Math.ceil(1.4 * size) + 24;
    this.#factor = new Block(this.#space, capacity, capacity);
    for (let i = 0; i < this.size; i++)
      this.#factor.values.set(old.column(i).subarray(0, i + 1), i * this.#factor.stride);
    this.#space.release(old.values);
    this.#space.release(this.#scratch);
    this.#space.release(this.#halfway);
    this.#scratch = this.#space.scratch(2 * capacity);
    this.#halfway = this.#space.scratch(capacity);
  }

  /**
   * Grows the matrix to `size` rows. `fill` writes row i, up to the diagonal, from `values[start]` on. Each diagonal
   * entry gains `jitter` times itself, so a singular matrix has a factor too. Returns whether the new pivots exceed that gain.
   */
  extend(size: number, jitter: number, fill: (i: number, values: Float64Array, start: number) => void): boolean {
    const from = this.size;
    if (size === from) return true;
    this.#reserve(size);
    this.#unchanged = 0;
    const { values, stride } = this.#factor;
    for (let i = this.size; i < size; i++) {
      fill(i, values, i * stride);
      this.#scratch[i] = jitter * values[i * stride + i];
      values[i * stride + i] += this.#scratch[i];
    }
    while (this.size < size) this.#factorPanel(Math.min(size, this.size + PANEL));
    for (let i = from; i < size; i++) if (!(this.entry(i, i) ** 2 > 2 * this.#scratch[i])) return false;
    return true;
  }

  /** Left of the diagonal's block, the new rows do not depend on each other, so threads share them. */
  #factorPanel(end: number): void {
    const { address, strideBytes } = this.#factor;
    const from = this.size;
    const floors = this.#scratch.byteOffset;
    const work = ((end - from) * from * from) / 6;
    const threads = taskCount(work) > 1 ? Math.min(this.#space.threads, availableThreads()) : 1;
    const known = threads > 1 ? from & ~3 : 0;
    if (known > 0) {
      // Every task reads the whole factor, so there are no more of them than threads.
      const height = 2 * Math.ceil((end - from) / threads / 2);
      const tasks: number[][] = [];
      for (let first = from; first < end; first += height)
        tasks.push([address, strideBytes, first, Math.min(end, first + height), 0, known, floors]);
      run({ kernel: "factorRows", tasks, threads, work });
    }
    kernels.factorRows(address, strideBytes, from, end, known, end, floors);
    this.size = end;
  }

  remove(row: number): void {
    this.#unchanged = Math.min(this.#unchanged, row);
    kernels.removeFactorRow(this.#factor.address, 8 * this.#factor.stride, this.size--, row, this.#scratch.byteOffset);
  }

  /** Entry (i, j) of the lower-triangular factor, for j ≤ i. */
  entry(i: number, j: number): number {
    return this.#factor.values[i * this.#factor.stride + j];
  }

  /**
   * Replaces v by the solution of matrix·x = v. If v is `repeat` times what it was at the last call, but for rows that
   * have since been removed, the rows before those take half the work.
   */
  solve(v: Float64Array, repeat?: number): void {
    const { size } = this;
    const { address, strideBytes } = this.#factor;
    const vector = v.byteOffset;
    const counting = this.#countingAt;
    const scratch = this.#scratch.byteOffset;
    const halfway = this.#halfway.byteOffset;
    const from = repeat === undefined ? 0 : this.#unchanged & ~3;
    if (from > 0) kernels.rescale(vector, halfway, from, 0, repeat as number, 0);
    kernels.solveLower(address, strideBytes, size, vector, counting, scratch, from);
    kernels.copy(halfway, vector, 8 * size);
    kernels.solveUpper(address, strideBytes, size, vector, counting, scratch);
    this.#unchanged = size;
  }
}
