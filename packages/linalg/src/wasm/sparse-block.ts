import type { SparseMatrix } from "../matrix.js";
import { kernels } from "./kernels.js";
import { MAX_TASKS, run, taskCount } from "./parallel.js";
import type { Workspace } from "./workspace.js";

const SHORT_ROWS = 2 ** 16;
// Fetching by row takes about twice as long as streaming.
const PACKET_WORK = 8;

function packetsFor(length: number): number {
  return Math.ceil(length / 4) || 1;
}

function addressesIn(space: Workspace, length: number): Uint32Array {
  const { buffer, byteOffset } = space.integers(length);
  return new Uint32Array(buffer, byteOffset, length);
}

/**
 * Sparse columns in a Workspace, in the packets of assembly/packets.ts. Their products wait on memory, so values and
 * rows take as few bytes as will do. Sums are in double precision either way.
 */
export class SparseBlock {
  /** Every column in order, and then room for a second copy of each, which `favour` fills. */
  readonly storage: Float64Array;
  readonly #rows: number;
  readonly #threads: number;
  readonly #size: number;
  /** Two views of the storage. */
  readonly #values: Float32Array | Float64Array;
  readonly #rowIndices: Uint16Array | Uint32Array;
  /** The addresses where each column starts and ends. */
  readonly #spans: Uint32Array;
  readonly #spansAt: number;
  readonly #firstSpans: Uint32Array;
  readonly #firstSpansAt: number;
  readonly #favoured: number[] = [];
  /** The last arrays that were passed. V8 takes as long to read `byteOffset` as a kernel takes over a short column. */
  #vector: Float64Array | undefined;
  #weights: Float64Array | undefined;
  #vectorAt = 0;
  #weightsAt = 0;
  readonly #copiesAt: number;
  #filled: number;

  /** Column j has room for `lengths[j]` entries. */
  constructor(
    space: Workspace,
    rows: number,
    lengths: Int32Array,
    readonly single: boolean,
  ) {
    const Values = single ? Float32Array : Float64Array;
    const Rows = rows <= SHORT_ROWS ? Uint16Array : Uint32Array;
    const size = 4 * (Values.BYTES_PER_ELEMENT + Rows.BYTES_PER_ELEMENT);
    let bytes = 0;
    for (let j = 0; j < lengths.length; j++) bytes += size * packetsFor(lengths[j]);
    this.storage = space.scratch(bytes / 4 + 1);
    const { byteOffset } = this.storage;
    const buffer = this.storage.buffer as ArrayBuffer;
    this.#values = new Values(buffer, byteOffset, bytes / Values.BYTES_PER_ELEMENT);
    this.#rowIndices = new Rows(buffer, byteOffset, bytes / Rows.BYTES_PER_ELEMENT);
    const [spans, copy] = [addressesIn(space, 2 * lengths.length), addressesIn(space, 2 * lengths.length)];
    for (let j = 0, end = byteOffset; j < lengths.length; j++) {
      spans[2 * j] = end;
      spans[2 * j + 1] = end += size * packetsFor(lengths[j]);
    }
    this.#rows = rows;
    this.#threads = space.threads;
    this.#size = size;
    copy.set(spans);
    this.#spans = copy;
    this.#spansAt = copy.byteOffset;
    this.#firstSpans = spans;
    this.#firstSpansAt = spans.byteOffset;
    this.#copiesAt = this.#filled = byteOffset + bytes;
  }

  /** Sets column j to some entries of `source`, times `scale`. */
  store(j: number, source: Pick<SparseMatrix, "values" | "rowIndices">, from: number, to: number, scale: number): void {
    const values = this.#values;
    const rowIndices = this.#rowIndices;
    const { values: sourceValues, rowIndices: sourceRows } = source;
    const valueBytes = values.BYTES_PER_ELEMENT;
    const rowBytes = rowIndices.BYTES_PER_ELEMENT;
    const valueStep = (this.#size / valueBytes) | 0;
    const rowStep = (this.#size / rowBytes) | 0;
    const start = this.#firstSpans[2 * j] - this.#firstSpans[0];
    let value = (start / valueBytes) | 0;
    let row = ((start + 4 * valueBytes) / rowBytes) | 0;
    let k = from;
    for (; k + 4 <= to; k += 4, value += valueStep, row += rowStep) {
      for (let m = 0; m < 4; m++) {
        values[value + m] = scale * sourceValues[k + m];
        rowIndices[row + m] = sourceRows[k + m];
      }
    }
    // Zeros that all named one row would make each addition wait for the last.
    for (let m = 0; m < 4 && (k < to || from === to); m++) {
      values[value + m] = k + m < to ? scale * sourceValues[k + m] : 0;
      rowIndices[row + m] = k + m < to ? sourceRows[k + m] : (j + m) % this.#rows;
    }
  }

  /** Keeps a copy of the first `count` listed columns side by side, and reads that. */
  favour(columns: Int32Array, count: number): void {
    const spans = this.#spans;
    const favoured = this.#favoured;
    let kept = 0;
    while (kept < count && kept < favoured.length && favoured[kept] === columns[kept]) kept++;
    if (kept < favoured.length) {
      spans.set(this.#firstSpans);
      this.#filled = this.#copiesAt;
      favoured.length = 0;
    }
    for (let k = favoured.length; k < count; k++) {
      const j = columns[k];
      const start = spans[2 * j];
      const bytes = spans[2 * j + 1] - start;
      favoured.push(j);
      if (start >= this.#copiesAt) continue;
      kernels.copy(this.#filled, start, bytes);
      spans[2 * j] = this.#filled;
      spans[2 * j + 1] = this.#filled += bytes;
    }
  }

  #locate(v: Float64Array, weights = this.#weights): void {
    this.#vector = v;
    this.#vectorAt = v.byteOffset;
    this.#weights = weights;
    this.#weightsAt = weights?.byteOffset ?? 0;
  }

  dot(j: number, v: Float64Array): number {
    if (v !== this.#vector) this.#locate(v);
    return kernels.sparseDot(this.#size, this.#spansAt, j, this.#vectorAt);
  }

  weightedDot(j: number, weights: Float64Array, v: Float64Array): number {
    return kernels.sparseWeightedDot(this.#size, this.#spansAt, j, v.byteOffset, weights.byteOffset);
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    if (v !== this.#vector || weights !== this.#weights) this.#locate(v, weights);
    kernels.sparseAdd(this.#size, this.#spansAt, j, scale, this.#vectorAt, this.#weightsAt);
  }

  /** Runs a kernel over a list of columns. Their lengths may differ a thousandfold, so a sample of them sets the cuts. */
  #overColumns(
    kernel: "sparseDotColumns" | "sparseMeasureColumns",
    columns: Int32Array,
    count: number,
    vectors: Float64Array[],
  ): void {
    const spans = this.#spans;
    const stride = Math.ceil(count / MAX_TASKS);
    const workAt = (k: number): number =>
      (stride * PACKET_WORK * (spans[2 * columns[k] + 1] - spans[2 * columns[k]])) / this.#size;
    let work = 0;
    for (let k = 0; k < count; k += stride) work += workAt(k);
    const share = work / taskCount(work);
    const listed = columns.byteOffset;
    const addresses = vectors.map((vector) => vector.byteOffset);
    const tasks: number[][] = [];
    // Most of the columns are quicker to read in one stream, from where they were first stored.
    const spansAt = count > this.#favoured.length && 4 * count > spans.length ? this.#firstSpansAt : this.#spansAt;
    for (let first = 0, end = 0; first < count; first = end) {
      for (let taken = 0; end < count && taken < share; end += stride) taken += workAt(end);
      tasks.push([this.#size, spansAt, listed + 4 * first, Math.min(end, count) - first, ...addresses]);
    }
    run({ kernel, tasks, threads: this.#threads, work });
  }

  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    this.#overColumns("sparseDotColumns", columns, count, [v, out]);
  }

  measure(columns: Int32Array, count: number, weights: Float64Array, sums: Float64Array, squares: Float64Array): void {
    this.#overColumns("sparseMeasureColumns", columns, count, [weights, sums, squares]);
  }

  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    kernels.sparseAddColumns(this.#size, this.#spansAt, columns.byteOffset, count, scales.byteOffset, out.byteOffset);
  }
}
