import { ColumnMeter } from "../column-moments.js";
import type { SparseMatrix } from "../matrix.js";
import { Block } from "../wasm/block.js";
import { kernels } from "../wasm/kernels.js";
import { loadColumn } from "../wasm/load.js";
import { runInPieces } from "../wasm/parallel.js";
import { type Workspace, withWorkspace } from "../wasm/workspace.js";
import type { Design, DesignOptions } from "./design.js";

/**
 * Sparse columns are scaled but not centred: the column of ones absorbs their means. Only a column that is nearly
 * full is written out and centred, since its mean may dwarf its spread.
 */
export class SparseDesign implements Design {
  readonly kind = "sparse";
  readonly single = false;
  readonly rows: number;
  readonly columns: number;
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly #threads: number;
  /** Every column in order, and then room for a second copy of each, which `favour` fills. */
  readonly #values: Float64Array;
  readonly #rowIndices: Int32Array;
  /** Where each column starts and ends. */
  readonly #spans: Int32Array;
  readonly #firstSpans: Int32Array;
  readonly #favoured: number[] = [];
  readonly #stored: number;
  #filled: number;
  readonly #valuesAt: number;
  readonly #rowsAt: number;
  readonly #spansAt: number;

  constructor(space: Workspace, x: SparseMatrix, { shares, ones, factor }: DesignOptions) {
    const { rows, columns, columnStarts } = x;
    this.rows = rows;
    this.columns = columns + Number(ones);
    this.#threads = space.threads;
    const meter = new ColumnMeter(space, x, shares);
    this.means = meter.means;
    this.sds = meter.sds;
    this.shifts = new Float64Array(columns);
    this.factors = new Float64Array(columns);

    const held = new Block(space, rows, 1);
    const spans = space.integers(2 * this.columns);
    let end = 0;
    for (let j = 0; j < this.columns; j++) {
      let length = j < columns ? columnStarts[j + 1] - columnStarts[j] : rows;
      if (j < columns && !meter.measureStored(j, x)) {
        loadColumn(held, 0, x, j, 0);
        meter.measureAt(j, held.address);
        if (ones && 2 * length > rows) [this.shifts[j], length] = [this.means[j], rows];
      }
      if (j < columns) this.factors[j] = factor(this.means[j], this.sds[j], j);
      spans[2 * j] = end;
      end += 4 * Math.ceil(length / 4);
      spans[2 * j + 1] = end;
    }
    this.#spans = spans;
    this.#firstSpans = spans.slice();
    this.#stored = this.#filled = end;
    this.#values = space.scratch(2 * end);
    this.#rowIndices = space.integers(2 * end);
    this.#valuesAt = this.#values.byteOffset;
    this.#rowsAt = this.#rowIndices.byteOffset;
    this.#spansAt = spans.byteOffset;

    const everyRow = { values: held.column(0), rowIndices: space.counting(rows) };
    for (let j = 0; j < columns; j++) {
      if (this.shifts[j] === 0) this.#store(j, x, columnStarts[j], columnStarts[j + 1], this.factors[j]);
      else {
        loadColumn(held, 0, x, j, 0);
        held.store(0, held.address, this.shifts[j], 1);
        this.#store(j, everyRow, 0, rows, this.factors[j]);
      }
    }
    everyRow.values.fill(1);
    if (ones) this.#store(columns, everyRow, 0, rows, 1);
  }

  #store(
    j: number,
    source: Pick<SparseMatrix, "values" | "rowIndices">,
    from: number,
    to: number,
    scale: number,
  ): void {
    const values = this.#values;
    const rowIndices = this.#rowIndices;
    const { values: sourceValues, rowIndices: sourceRows } = source;
    let at = this.#spans[2 * j];
    const end = this.#spans[2 * j + 1];
    for (let k = Math.max(at, end - 4); k < end; k++) values[k] = rowIndices[k] = 0;
    for (let k = from; k < to; k++, at++) {
      values[at] = scale * sourceValues[k];
      rowIndices[at] = sourceRows[k];
    }
  }

  favour(columns: Int32Array, count: number): void {
    const spans = this.#spans;
    const favoured = this.#favoured;
    if (favoured.length > count || favoured.some((j, k) => j !== columns[k])) {
      spans.set(this.#firstSpans);
      this.#filled = this.#stored;
      favoured.length = 0;
    }
    for (let k = favoured.length; k < count; k++) {
      const j = columns[k];
      const start = spans[2 * j];
      const end = spans[2 * j + 1];
      favoured.push(j);
      if (start >= this.#stored) continue;
      kernels.copy(this.#valuesAt + 8 * this.#filled, this.#valuesAt + 8 * start, 8 * (end - start));
      kernels.copy(this.#rowsAt + 4 * this.#filled, this.#rowsAt + 4 * start, 4 * (end - start));
      spans[2 * j] = this.#filled;
      this.#filled += end - start;
      spans[2 * j + 1] = this.#filled;
    }
  }

  refine(): void {}

  entries(j: number): number {
    return this.#spans[2 * j + 1] - this.#spans[2 * j];
  }

  dot(j: number, v: Float64Array): number {
    return kernels.sparseDot(this.#valuesAt, this.#rowsAt, this.#spansAt, j, v.byteOffset);
  }

  weightedDot(j: number, weights: Float64Array, v: Float64Array): number {
    return kernels.sparseWeightedDot(this.#valuesAt, this.#rowsAt, this.#spansAt, j, v.byteOffset, weights.byteOffset);
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    kernels.sparseAdd(this.#valuesAt, this.#rowsAt, this.#spansAt, j, scale, v.byteOffset, weights.byteOffset);
  }

  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    this.#sums(columns, count, v, out, false);
  }

  squares(columns: Int32Array, count: number, weights: Float64Array, out: Float64Array): void {
    this.#sums(columns, count, weights, out, true);
  }

  #sums(columns: Int32Array, count: number, v: Float64Array, out: Float64Array, squared: boolean): void {
    // Fetching by row index takes about three times as long as streaming.
    const work = (3 * count * this.#stored) / this.columns;
    runInPieces("sparseDotColumns", count, this.#threads, work, (first, length) => [
      this.#valuesAt,
      this.#rowsAt,
      this.#spansAt,
      columns.byteOffset + 4 * first,
      length,
      v.byteOffset,
      out.byteOffset,
      Number(squared),
    ]);
  }

  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    kernels.sparseAddColumns(
      this.#valuesAt,
      this.#rowsAt,
      this.#spansAt,
      columns.byteOffset,
      count,
      scales.byteOffset,
      out.byteOffset,
    );
  }

  addGram(columns: Int32Array, from: number, roots: (a: number) => Float64Array, sign: number, out: Block): void {
    withWorkspace(1, (space) => {
      const spread = space.zeros(this.rows);
      for (let a = from; a < columns.length; a++) {
        this.add(columns[a], 1, roots(a), spread);
        for (let b = 0; b <= a; b++)
          out.values[a * out.stride + b] += sign * this.weightedDot(columns[b], roots(b), spread);
        // Subtracting the same products leaves exact zeros.
        this.add(columns[a], -1, roots(a), spread);
      }
    });
  }
}
