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
  readonly rows: number;
  readonly columns: number;
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly #threads: number;
  readonly #starts: Int32Array;
  readonly #valuesAt: number;
  readonly #rowsAt: number;
  readonly #startsAt: number;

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
    const starts = space.integers(this.columns + 1);
    starts[0] = 0;
    for (let j = 0; j < columns; j++) {
      const stored = columnStarts[j + 1] - columnStarts[j];
      if (!meter.measureStored(j, x)) {
        loadColumn(held, 0, x, j, 0);
        meter.measureAt(j, held.address);
        if (ones && 2 * stored > rows) this.shifts[j] = this.means[j];
      }
      this.factors[j] = factor(this.means[j], this.sds[j], j);
      starts[j + 1] = starts[j] + (this.shifts[j] === 0 ? stored : rows);
    }
    if (ones) starts[columns + 1] = starts[columns] + rows;

    const values = space.scratch(starts[this.columns]);
    const rowIndices = space.integers(values.length);
    const everyRow = space.counting(rows);
    const { values: sourceValues, rowIndices: sourceRows } = x;
    for (let j = 0; j < columns; j++) {
      const scale = this.factors[j];
      if (this.shifts[j] === 0) {
        for (let k = columnStarts[j], to = starts[j], end = starts[j + 1]; to < end; k++, to++) {
          values[to] = scale * sourceValues[k];
          rowIndices[to] = sourceRows[k];
        }
      } else {
        loadColumn(held, 0, x, j, 0);
        kernels.rescale(values.byteOffset + 8 * starts[j], held.address, rows, this.shifts[j], scale, 0);
        rowIndices.set(everyRow, starts[j]);
      }
    }
    if (ones) {
      values.fill(1, starts[columns]);
      rowIndices.set(everyRow, starts[columns]);
    }
    this.#starts = starts;
    this.#valuesAt = values.byteOffset;
    this.#rowsAt = rowIndices.byteOffset;
    this.#startsAt = starts.byteOffset;
  }

  entries(j: number): number {
    return this.#starts[j + 1] - this.#starts[j];
  }

  dot(j: number, v: Float64Array): number {
    return kernels.sparseDot(this.#valuesAt, this.#rowsAt, this.#startsAt, j, v.byteOffset);
  }

  weightedDot(j: number, weights: Float64Array, v?: Float64Array): number {
    return kernels.sparseWeightedDot(
      this.#valuesAt,
      this.#rowsAt,
      this.#startsAt,
      j,
      v?.byteOffset ?? 0,
      weights.byteOffset,
    );
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    kernels.sparseAdd(this.#valuesAt, this.#rowsAt, this.#startsAt, j, scale, v.byteOffset, weights.byteOffset);
  }

  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    // Fetching by row index takes about three times as long as streaming.
    const work = (3 * count * this.#starts[this.columns]) / this.columns;
    runInPieces("sparseDotColumns", count, this.#threads, work, (first, length) => [
      this.#valuesAt,
      this.#rowsAt,
      this.#startsAt,
      columns.byteOffset + 4 * first,
      length,
      v.byteOffset,
      out.byteOffset,
    ]);
  }

  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    kernels.sparseAddColumns(
      this.#valuesAt,
      this.#rowsAt,
      this.#startsAt,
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
