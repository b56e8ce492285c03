import { blend, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import { type FillRows, GramMatrix } from "./gram-matrix.js";
import type { Entries, Quadratic } from "./quadratic.js";

/** A quadratic whose Hessian is written out. */
export class GramQuadratic extends GramMatrix implements Quadratic, Entries {
  readonly curvatures: Float64Array = this.diagonal;
  readonly entries: Entries = this;
  readonly weight = 1;
  rounded: boolean = false;
  readonly #gradient: Float64Array;

  constructor(space: Workspace, size: number, fill: FillRows) {
    super(space, size, fill);
    this.#gradient = space.scratch(size);
  }

  /** Centres the model on a point with this gradient, which is given by coordinate. */
  at(set: WorkingSet, gradient: Float64Array): this {
    const { count, members } = set;
    this.follow(set);
    for (let a = 0; a < count; a++) this.#gradient[a] = gradient[members[a]];
    return this;
  }

  slope(a: number): number {
    return this.#gradient[a];
  }

  move(a: number, delta: number): void {
    this.block.addColumn(a, delta, this.#gradient);
  }

  multiply(positions: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    zero(out, this.block.rows);
    this.block.combine(positions, count, v, out);
  }

  shift(image: Float64Array): void {
    blend(this.#gradient, 1, image, 1, this.block.rows);
  }

  addRow(a: number, positions: Int32Array, count: number, scale: number, out: Float64Array, start: number): void {
    const { values, stride } = this.block;
    for (let k = 0, row = a * stride; k < count; k++) out[start + k] += scale * values[row + positions[k]];
  }
}
