import { failure } from "@shrinkfit/core";
import { stored } from "./convert.js";
import { refuseColumn } from "./finite.js";
import { denseMatrix, type Matrix } from "./matrix.js";
import type { MomentsData, MomentsJson, MomentsOptions } from "./moments-data.js";
import { momentsCost, sparseMoments } from "./sparse-moments.js";
import { Block } from "./wasm/block.js";
import { addCrossProducts, PANEL_ROWS } from "./wasm/cross-products.js";
import { kernels } from "./wasm/kernels.js";
import { gatherColumn, loadColumn } from "./wasm/load.js";
import { SingleBlock } from "./wasm/single-block.js";
import { withWorkspace } from "./wasm/workspace.js";

/**
 * The weighted means and centred cross-products of some columns, over rows that may arrive in any number of chunks.
 * Every panel of rows is centred on its own mean and merged by the update of Chan, Golub and LeVeque (1979), so a
 * large offset costs no digits and a constant column's products are exactly 0.
 */
export class Moments {
  rows: number = 0;
  weight: number = 0;
  /** How many of the last columns are targets. It follows from what is added. */
  targets: number = 1;
  /** Set if `single` was asked for numbers too large or too small for it. The products are then of no use. */
  declare spoiled?: boolean;
  readonly means: Float64Array;
  /** Σ wᵢ·(xᵢₐ − meanₐ)·(xᵢᵦ − meanᵦ) is at `a * columns + b`, for b ≤ a. */
  readonly products: Float64Array;

  constructor(readonly columns: number) {
    this.means = new Float64Array(columns);
    this.products = new Float64Array(columns * columns);
  }

  /** The weighted covariance of two columns, with divisor Σw. */
  covariance(a: number, b: number): number {
    return this.products[Math.max(a, b) * this.columns + Math.min(a, b)] / this.weight;
  }

  add(chunk: Matrix, { last, weights, rows, threads = 1, single }: MomentsOptions = {}): this {
    const x = stored(chunk);
    const { columns, means, products } = this;
    if (last) this.targets = x.rows > 0 ? last.length / x.rows : columns - x.columns;
    this.#expect(x.columns + (last ? this.targets : 0));
    const extra = last ? denseMatrix({ rows: x.rows, columns: this.targets, values: last }) : x;
    if (x.kind === "sparse" && momentsCost(x).sparse) {
      return this.merge(sparseMoments(x, last && extra, { weights, rows }));
    }
    const count = rows?.length ?? x.rows;
    withWorkspace(threads, (space) => {
      const sums = new Block(space, columns, columns);
      sums.clear(0, columns);
      const [shares, roots, mean] = [space.scratch(PANEL_ROWS), space.scratch(PANEL_ROWS), space.scratch(1)];
      const held = new Block(space, PANEL_ROWS + 2, 1);
      const squares = new Float64Array(columns);
      const load = (panel: Block | SingleBlock, first: number): void => {
        const wide = panel instanceof Block ? panel : held;
        held.rows = panel.rows;
        let weight = 0;
        let anchor = 0;
        for (let i = 0; i < panel.rows; i++) {
          shares[i] = weights ? weights[rows ? rows[first + i] : first + i] : 1;
          roots[i] = Math.sqrt(shares[i]);
          weight += shares[i];
          if (shares[i] > shares[anchor]) anchor = i;
        }
        if (weight === 0) {
          panel.rows = 0;
          return;
        }
        for (let i = 0; i < panel.rows; i++) shares[i] /= weight;
        const pull = weight / (this.weight + weight);
        const spread = Math.sqrt(this.weight * pull);
        for (let j = 0; j < columns; j++) {
          const source = j < x.columns ? x : extra;
          const place = single ? 0 : j;
          if (rows) gatherColumn(wide, place, source, j < x.columns ? j : j - x.columns, rows, first);
          else loadColumn(wide, place, source, j < x.columns ? j : j - x.columns, first);
          const address = wide.addressOf(place);
          kernels.describe(address, panel.rows, shares.byteOffset, anchor, mean.byteOffset, 0);
          kernels.rescale(address, address, panel.rows, mean[0], 1, weights ? roots.byteOffset : 0);
          // The merge's correction is of rank one, so it rides along as one more row.
          wide.values[place * wide.stride + panel.rows] = spread * (mean[0] - means[j]);
          means[j] += pull * (mean[0] - means[j]);
          if (!single) continue;
          squares[j] += kernels.dot(address, address, panel.rows + 1);
          panel.store(j, address, 0, 1);
        }
        panel.rows++;
        this.weight += weight;
      };
      addCrossProducts<Block | SingleBlock>(sums, single ? SingleBlock : Block, {
        rows: count,
        columns,
        threads,
        load,
      });
      const { values, stride } = sums;
      for (let a = 0; a < columns; a++) {
        // A column beyond the range of single precision shows in its own square.
        if (single && !(Math.abs(values[a * stride + a] - squares[a]) <= 1e-5 * squares[a])) this.spoiled = true;
        if (single) values[a * stride + a] = squares[a];
        if (!Number.isFinite(values[a * stride + a]))
          refuseColumn(a < x.columns ? x : extra, a < x.columns ? a : a - x.columns);
        for (let b = 0; b <= a; b++) products[a * columns + b] += values[a * stride + b];
      }
    });
    this.rows += count;
    return this;
  }

  /** Takes in the rows that `other` has seen. */
  merge(other: MomentsData): this {
    const { columns, means, products } = this;
    this.#expect(other.means.length);
    this.rows += other.rows;
    this.targets = Math.max(this.targets, other.targets ?? 1);
    if (other.weight === 0) return this;
    const pull = other.weight / (this.weight + other.weight);
    const gaps = other.means.map((mean, j) => mean - means[j]);
    const added = other.products;
    for (let a = 0; a < columns; a++) {
      const scaled = this.weight * pull * gaps[a];
      for (let b = 0; b <= a; b++) products[a * columns + b] += added[a * columns + b] + scaled * gaps[b];
      means[a] += pull * gaps[a];
    }
    this.weight += other.weight;
    return this;
  }

  #expect(columns: number): void {
    if (columns !== this.columns)
      throw failure("bad-matrix", `expected ${this.columns} columns, but got ${columns}`, RangeError);
  }

  toJSON(): MomentsJson {
    const { rows, weight, targets, means, products } = this;
    return { rows, weight, ...(targets > 1 && { targets }), means: [...means], products: [...products] };
  }

  /** From `toJSON`'s result, or from a structured clone. */
  static from(saved: MomentsJson | MomentsData): Moments {
    const moments = new Moments(saved.means.length);
    if (saved.products.length !== moments.products.length) {
      throw failure(
        "bad-matrix",
        `${moments.columns} means need ${moments.products.length} products, but got ${saved.products.length}`,
        RangeError,
      );
    }
    moments.means.set(saved.means);
    moments.products.set(saved.products);
    moments.rows = saved.rows;
    moments.weight = saved.weight;
    moments.targets = saved.targets ?? 1;
    return moments;
  }
}
