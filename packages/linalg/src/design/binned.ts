import type { BinnedMatrix } from "../matrix.js";
import type { Block } from "../wasm/block.js";
import { kernels } from "../wasm/kernels.js";
import { blend, dot, times, zero } from "../wasm/vector.js";
import type { Workspace } from "../wasm/workspace.js";
import { LANES } from "./binned-block.js";
import { BinnedColumns } from "./binned-columns.js";
import { WideProducts } from "./binned-gram.js";
import type { Design, DesignOptions } from "./design.js";
import { SparseDesign } from "./sparse.js";

/**
 * Binned columns are centred and scaled as they are used. The others, and the column of ones, are a sparse design of
 * their own, in which column j has the number j − `binned.columns`.
 */
export class BinnedDesign implements Design {
  readonly kind = "binned";
  readonly single = false;
  readonly rounded = false;
  readonly rows: number;
  readonly columns: number;
  readonly means: Float64Array;
  readonly sds: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly #binned: BinnedColumns;
  readonly #rest: SparseDesign;
  readonly #products: WideProducts;
  readonly #ones: Float64Array;
  readonly #held: Float64Array;
  readonly #weights: Float64Array;
  readonly #sums: Float64Array;
  readonly #lists: { columns: Int32Array; scales: Float64Array; count: number }[];

  constructor(space: Workspace, x: BinnedMatrix, { shares, ones, factor }: DesignOptions) {
    const binned = new BinnedColumns(space, x);
    const first = binned.columns;
    const rest = new SparseDesign(space, x.rest, {
      shares,
      ones,
      factor: (mean, sd, j) => factor(mean, sd, first + j),
    });
    const joined = (ofRest: Float64Array): Float64Array => {
      const all = new Float64Array(x.columns);
      all.set(ofRest, first);
      return all;
    };
    this.rows = x.rows;
    this.columns = first + rest.columns;
    [this.means, this.sds, this.shifts, this.factors] = [rest.means, rest.sds, rest.shifts, rest.factors].map(joined);
    binned.describe(shares, this.means, this.sds);
    if (ones) this.shifts.set(this.means.subarray(0, first));
    for (let j = 0; j < first; j++) this.factors[j] = factor(this.means[j], this.sds[j], j);
    this.#binned = binned;
    this.#rest = rest;
    this.#products = new WideProducts(space, binned);
    this.#ones = space.scratch(x.rows).fill(1);
    this.#held = space.scratch(x.rows);
    this.#weights = space.scratch(x.rows);
    this.#sums = space.scratch(this.columns);
    this.#lists = [first, rest.columns].map((most) => ({
      columns: space.integers(most),
      scales: space.scratch(most),
      count: 0,
    }));
  }

  refine(): void {}

  /** Parts a list into the binned columns and the rest. */
  #split(columns: ArrayLike<number>, count: number, scales?: Float64Array) {
    const first = this.#binned.columns;
    const [binned, rest] = this.#lists;
    binned.count = rest.count = 0;
    for (let k = 0; k < count; k++) {
      const list = columns[k] < first ? binned : rest;
      if (scales) list.scales[list.count] = scales[k];
      list.columns[list.count++] = list === binned ? columns[k] : columns[k] - first;
    }
    return { binned, rest };
  }

  /** Binned column j, written out. It is valid until the next call. */
  #column(j: number): Float64Array {
    this.#binned.write(j, this.factors[j], this.#held);
    blend(this.#held, 1, this.#ones, -this.#centre(j), this.rows);
    return this.#held;
  }

  /** What is taken off column j once it is scaled. */
  #centre(j: number): number {
    return j < this.#binned.columns ? this.shifts[j] * this.factors[j] : 0;
  }

  entries(j: number): number {
    const first = this.#binned.columns;
    return j < first ? this.rows : this.#rest.entries(j - first);
  }

  dot(j: number, v: Float64Array): number {
    const first = this.#binned.columns;
    return j < first ? dot(this.#column(j), v, this.rows) : this.#rest.dot(j - first, v);
  }

  weightedDot(j: number, weights: Float64Array, v: Float64Array): number {
    const first = this.#binned.columns;
    if (j >= first) return this.#rest.weightedDot(j - first, weights, v);
    return kernels.weightedDot(this.#column(j).byteOffset, v.byteOffset, weights.byteOffset, this.rows);
  }

  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void {
    const first = this.#binned.columns;
    if (j >= first) this.#rest.add(j - first, scale, weights, v);
    else kernels.addWeighted(v.byteOffset, this.#column(j).byteOffset, weights.byteOffset, scale, this.rows);
  }

  measure(columns: Int32Array, count: number, weights: Float64Array, sums: Float64Array, squares: Float64Array): void {
    const first = this.#binned.columns;
    const { binned, rest } = this.#split(columns, count);
    const total = dot(this.#ones, weights, this.rows);
    this.#binned.measure(binned.columns, binned.count, weights, sums, squares);
    for (let k = 0; k < binned.count; k++) {
      const j = binned.columns[k];
      const shift = this.shifts[j];
      squares[j] = (squares[j] - shift * (2 * sums[j] - shift * total)) * this.factors[j] ** 2;
      sums[j] = (sums[j] - shift * total) * this.factors[j];
    }
    this.#rest.measure(rest.columns, rest.count, weights, sums.subarray(first), squares.subarray(first));
  }

  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    const { shifts, factors } = this;
    const { binned, rest } = this.#split(columns, count);
    const total = dot(this.#ones, v, this.rows);
    this.#binned.dots(binned.columns, binned.count, v, out);
    for (let k = 0; k < binned.count; k++) {
      const j = binned.columns[k];
      out[j] = (out[j] - shifts[j] * total) * factors[j];
    }
    this.#rest.dots(rest.columns, rest.count, v, out.subarray(this.#binned.columns));
  }

  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void {
    const { binned, rest } = this.#split(columns, count, scales);
    let constant = 0;
    for (let k = 0; k < binned.count; k++) {
      binned.scales[k] *= this.factors[binned.columns[k]];
      constant -= binned.scales[k] * this.shifts[binned.columns[k]];
    }
    this.#binned.combine(binned.columns, binned.count, binned.scales, out);
    blend(out, 1, this.#ones, constant, this.rows);
    this.#rest.combine(rest.columns, rest.count, rest.scales, out);
  }

  addGram(columns: Int32Array, from: number, roots: (a: number) => Float64Array, sign: number, out: Block): void {
    // Columns with the same roots are read together, and in their own order, which is block by block.
    const kinds = new Map<Float64Array, number[]>();
    for (const a of Array.from(columns.keys()).sort((a, b) => columns[a] - columns[b] || a - b)) {
      const kind = kinds.get(roots(a)) ?? [];
      kinds.set(roots(a), kind);
      kind.push(a);
    }
    const comesFirst = (b: number, a: number): boolean => b < from || (columns[b] - columns[a] || b - a) <= 0;
    for (const [ownRoots, own] of kinds) {
      const added = own.filter((a) => a >= from);
      for (const [otherRoots, others] of kinds) {
        times(this.#weights, sign, ownRoots, otherRoots, this.rows);
        this.#addProducts(columns, added, others, comesFirst, out);
      }
    }
  }

  /**
   * Adds the weighted products of the columns at two lists of positions, each pair once. The centring is made up for
   * afterwards, since a column that is not centred is 0 in most rows.
   */
  #addProducts(
    columns: Int32Array,
    added: number[],
    others: number[],
    comesFirst: (b: number, a: number) => boolean,
    { values, stride }: Block,
  ): void {
    const { rows, factors } = this;
    const [products, weights, sums, first] = [this.#products, this.#weights, this.#sums, this.#binned.columns];
    const listed = Int32Array.from(others, (b) => columns[b]);
    this.dots(listed, listed.length, weights, sums);
    const otherSums = Float64Array.from(listed, (j) => sums[j]);
    const { binned, rest } = this.#split(listed, listed.length);

    for (let start = 0; start < added.length; start += LANES) {
      const batch = added.slice(start, start + LANES);
      const centres = batch.map((a) => this.#centre(columns[a]));
      const add = (lane: number, k: number, uncentred: number): void => {
        const [a, b] = [batch[lane], others[k]];
        if (comesFirst(b, a))
          values[a > b ? a * stride + b : b * stride + a] += uncentred - centres[lane] * otherSums[k];
      };
      const ownSums = batch.map((a, lane) => {
        const vector = products.vectors[lane];
        if (columns[a] < first) this.#binned.write(columns[a], factors[columns[a]], vector);
        else {
          zero(vector, rows);
          this.add(columns[a], 1, this.#ones, vector);
        }
        times(this.#held, 1, vector, weights, rows);
        this.#rest.dots(rest.columns, rest.count, this.#held, sums);
        for (let k = 0; k < rest.count; k++) add(lane, binned.count + k, sums[rest.columns[k]]);
        return dot(vector, weights, rows);
      });
      products.take(batch.length, weights);
      for (let k = 0; k < binned.count; k++) {
        if (!comesFirst(others[k], batch[batch.length - 1])) continue;
        const j = listed[k];
        const raw = products.with(j);
        for (let lane = 0; lane < batch.length; lane++)
          add(lane, k, factors[j] * (raw[lane] - this.shifts[j] * ownSums[lane]));
      }
    }
  }
}
