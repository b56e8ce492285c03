import { BinnedColumns } from "./design/binned-columns.js";
import { refuseColumn } from "./finite.js";
import type { Matrix, SparseMatrix } from "./matrix.js";
import { Block } from "./wasm/block.js";
import { kernels } from "./wasm/kernels.js";
import { loadColumn } from "./wasm/load.js";
import { type Workspace, withWorkspace } from "./wasm/workspace.js";

export interface ColumnMoments {
  means: Float64Array;
  /** With divisor Σw. That of a constant column is exactly 0. */
  sds: Float64Array;
}

/** Each row's share of the total weight, in a workspace. */
export function sharesOf(space: Workspace, rows: number, weights?: Float64Array): Float64Array {
  const shares = space.scratch(rows);
  let total = weights ? 0 : rows;
  if (weights) for (let i = 0; i < rows; i++) total += weights[i];
  for (let i = 0; i < rows; i++) shares[i] = (weights ? weights[i] : 1) / total;
  return shares;
}

/** Measures columns one at a time, into `means` and `sds`. */
export class ColumnMeter implements ColumnMoments {
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly #x: Matrix;
  readonly #shares: Float64Array;
  readonly #result: Float64Array;
  readonly #anchor: number = 0;

  constructor(space: Workspace, x: Matrix, shares: Float64Array) {
    this.means = new Float64Array(x.columns);
    this.sds = new Float64Array(x.columns);
    this.#x = x;
    this.#shares = shares;
    this.#result = space.scratch(2);
    for (let i = 0; i < x.rows; i++) if (shares[i] > shares[this.#anchor]) this.#anchor = i;
  }

  #record(j: number, mean: number, variance: number): void {
    if (!Number.isFinite(variance)) refuseColumn(this.#x, j);
    this.means[j] = mean;
    this.sds[j] = Math.sqrt(variance);
  }

  /** Column j, written out in full at an address. */
  measureAt(j: number, address: number): void {
    const result = this.#result;
    kernels.describe(
      address,
      this.#x.rows,
      this.#shares.byteOffset,
      this.#anchor,
      result.byteOffset,
      result.byteOffset + 8,
    );
    this.#record(j, result[0], result[1]);
  }

  /**
   * Column j from its stored entries alone. It declines one whose entries carry most of the weight, since only there
   * can the mean dwarf the spread.
   */
  measureStored(j: number, { values, rowIndices, columnStarts }: SparseMatrix): boolean {
    const shares = this.#shares;
    let covered = 0;
    let mean = 0;
    let square = 0;
    for (let k = columnStarts[j], end = columnStarts[j + 1]; k < end; k++) {
      const share = shares[rowIndices[k]];
      covered += share;
      mean += share * values[k];
      square += share * values[k] * values[k];
    }
    if (covered > 0.9) return false;
    this.#record(j, mean, square - mean * mean);
    return true;
  }
}

/** The weighted mean and standard deviation of each column. */
export function columnMoments(x: Matrix, weights?: Float64Array): ColumnMoments {
  return withWorkspace(1, (space) => {
    const shares = sharesOf(space, x.rows, weights);
    const meter = new ColumnMeter(space, x, shares);
    if (x.kind === "binned") {
      const rest = columnMoments(x.rest, weights);
      meter.means.set(rest.means, x.columns - x.rest.columns);
      meter.sds.set(rest.sds, x.columns - x.rest.columns);
      new BinnedColumns(space, x).describe(shares, meter.means, meter.sds);
      return { means: meter.means, sds: meter.sds };
    }
    const held = new Block(space, x.rows, 1);
    for (let j = 0; j < x.columns; j++) {
      if (x.kind === "sparse" && meter.measureStored(j, x)) continue;
      loadColumn(held, 0, x, j, 0);
      meter.measureAt(j, held.address);
    }
    return { means: meter.means, sds: meter.sds };
  });
}
