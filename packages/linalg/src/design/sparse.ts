import { ColumnMeter } from "../column-moments.js";
import type { SparseMatrix } from "../matrix.js";
import { pick } from "../select.js";
import { Block } from "../wasm/block.js";
import { loadColumn } from "../wasm/load.js";
import { SparseBlock } from "../wasm/sparse-block.js";
import { times } from "../wasm/vector.js";
import { type Workspace, withWorkspace } from "../wasm/workspace.js";
import type { Design, DesignOptions } from "./design.js";

// Single precision would blur a column whose mean is more than this many times its spread.
const FARTHEST_MEAN = 10;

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
  readonly #space: Workspace;
  readonly #x: () => SparseMatrix;
  readonly #lengths: Int32Array;
  readonly #held: Block;
  #block: SparseBlock;

  constructor(space: Workspace, x: SparseMatrix, { shares, ones, factor, single = false }: DesignOptions) {
    const { rows, columns, columnStarts } = x;
    const meter = new ColumnMeter(space, x, shares);
    const { means, sds } = meter;
    const lengths = new Int32Array(columns + Number(ones)).fill(rows);
    const held = new Block(space, rows, 1);
    this.rows = rows;
    this.columns = lengths.length;
    this.means = means;
    this.sds = sds;
    this.shifts = new Float64Array(columns);
    this.factors = new Float64Array(columns);
    this.#space = space;
    this.#x = space.borrow(x);
    this.#lengths = lengths;
    this.#held = held;

    let sharp = true;
    for (let j = 0; j < columns; j++) {
      const length = columnStarts[j + 1] - columnStarts[j];
      if (!meter.measureStored(j, x)) {
        loadColumn(held, 0, x, j, 0);
        meter.measureAt(j, held.address);
        if (ones && 2 * length > rows) this.shifts[j] = means[j];
        sharp &&= Math.abs(means[j] - this.shifts[j]) <= FARTHEST_MEAN * sds[j];
      }
      if (this.shifts[j] === 0) lengths[j] = length;
      this.factors[j] = factor(means[j], sds[j], j);
    }
    this.#block = this.#load(single && sharp);
  }

  #load(single: boolean): SparseBlock {
    const { rows, shifts, factors } = this;
    const x = this.#x();
    const { columns, columnStarts } = x;
    const held = this.#held;
    const block = new SparseBlock(this.#space, rows, this.#lengths, single);
    const everyRow = { values: held.column(0), rowIndices: this.#space.counting(rows) };
    for (let j = 0; j < columns; j++) {
      if (shifts[j] === 0) block.store(j, x, columnStarts[j], columnStarts[j + 1], factors[j]);
      else {
        loadColumn(held, 0, x, j, 0);
        held.store(0, held.address, shifts[j], 1);
        block.store(j, everyRow, 0, rows, factors[j]);
      }
    }
    everyRow.values.fill(1);
    if (this.columns > columns) block.store(columns, everyRow, 0, rows, 1);
    this.#space.release(everyRow.rowIndices);
    return block;
  }

  get rounded(): boolean {
    return this.#block.single;
  }

  refine(): void {
    if (!this.rounded) return;
    this.#space.release(this.#block.storage);
    this.#block = this.#load(false);
  }

  favour(columns: Int32Array, count: number): void {
    this.#block.favour(columns, count);
  }

  entries(j: number): number {
    return (this.#lengths[j] + 3) & ~3;
  }

  dot(j: number, v: Float64Array): number {
    return this.#block.dot(j, v);
  }

  weightedDot(j: number, weights: Float64Array, v: Float64Array): number {
    return this.#block.weightedDot(j, weights, v);
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    this.#block.add(j, scale, weights, v);
  }

  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    this.#block.dots(columns, count, v, out);
  }

  measure(columns: Int32Array, count: number, weights: Float64Array, sums: Float64Array, squares: Float64Array): void {
    this.#block.measure(columns, count, weights, sums, squares);
  }

  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    this.#block.combine(columns, count, scales, out);
  }

  addGram(columns: Int32Array, from: number, roots: (a: number) => Float64Array, sign: number, out: Block): void {
    const { rows } = this;
    // Columns with the same roots are read together.
    const kinds = new Map<Float64Array, number[]>();
    for (let a = 0; a < columns.length; a++) {
      const kind = kinds.get(roots(a)) ?? [];
      kinds.set(roots(a), kind);
      kind.push(a);
    }
    withWorkspace(1, (space) => {
      const [spread, weights, dots] = [space.zeros(rows), space.scratch(rows), space.scratch(this.columns)];
      const listed = space.integers(columns.length);
      for (const [otherRoots, others] of kinds) {
        listed.set(pick(columns, others));
        for (const [ownRoots, own] of kinds) {
          times(weights, sign, ownRoots, otherRoots, rows);
          let count = 0;
          for (const a of own.filter((a) => a >= from)) {
            while (count < others.length && others[count] <= a) count++;
            this.add(columns[a], 1, weights, spread);
            this.dots(listed, count, spread, dots);
            for (let k = 0; k < count; k++) out.values[a * out.stride + others[k]] += dots[listed[k]];
            // Subtracting the same products leaves exact zeros.
            this.add(columns[a], -1, weights, spread);
          }
        }
      }
    });
  }
}
