import { Block, blend, type Workspace, zero } from "@shrinkfit/linalg";
import type { WorkingSet } from "../outer/working-set.js";
import type { Entries, Quadratic } from "./quadratic.js";

/** Adds the Hessian's rows from `from` on, up to the diagonal, to the columns of a zeroed block. */
export type FillRows = (set: WorkingSet, from: number, out: Block) => void;

/** A quadratic whose Hessian is written out. It follows the working set as that grows and shrinks. */
export class GramQuadratic implements Quadratic, Entries {
  readonly curvatures: Float64Array;
  readonly entries: Entries = this;
  readonly weight = 1;
  version: number = 0;
  rounded: boolean = false;
  readonly #space: Workspace;
  readonly #fill: FillRows;
  readonly #gradient: Float64Array;
  readonly #members: Int32Array;
  #hessian: Block;
  #count = 0;

  constructor(space: Workspace, size: number, fill: FillRows) {
    this.#space = space;
    this.#fill = fill;
    this.curvatures = space.scratch(size);
    this.#gradient = space.scratch(size);
    this.#members = space.integers(size);
    this.#hessian = new Block(space, 0, 0);
  }

  /** The coordinates that it holds, by position. */
  get members(): Int32Array {
    return this.#members.subarray(0, this.#count);
  }

  /** Has every entry computed afresh when it is next needed. */
  forget(): void {
    this.#count = 0;
    this.version++;
  }

  /** Centres the model on a point with this gradient, which is given by coordinate. */
  at(set: WorkingSet, gradient: Float64Array): this {
    this.#dropDeparted(set);
    const { count, members } = set;
    if (count > this.#count) this.#extend(set);
    this.#hessian.rows = count;
    for (let a = 0; a < count; a++) this.#gradient[a] = gradient[members[a]];
    return this;
  }

  #dropDeparted({ members, count }: WorkingSet): void {
    const old = this.#members;
    const last = this.#count - 1;
    let same = 0;
    while (same <= last && same < count && old[same] === members[same]) same++;
    if (same > last) return;
    const kept: number[] = [];
    for (let a = 0; a <= last && kept.length < count; a++) if (old[a] === members[kept.length]) kept.push(a);
    const { values, stride } = this.#hessian;
    for (let a = 0; a < kept.length; a++) {
      for (let b = 0, from = kept[a] * stride; b < kept.length; b++) values[a * stride + b] = values[from + kept[b]];
      this.curvatures[a] = values[a * stride + a];
      old[a] = members[a];
    }
    this.#count = kept.length;
    this.version++;
  }

  #extend(set: WorkingSet): void {
    const { count, members } = set;
    const from = this.#count;
    const old = this.#hessian;
    if (count > old.columns) {
      const size = this.curvatures.length;
      const capacity = size <= 1024 ? size : Math.min(size, Math.ceil(1.5 * count) + 256);
      this.#hessian = new Block(this.#space, capacity, capacity);
      old.rows = from;
      for (let a = 0; a < from; a++) this.#hessian.values.set(old.column(a), a * this.#hessian.stride);
      this.#space.release(old.values);
    }
    const hessian = this.#hessian;
    hessian.rows = count;
    hessian.clear(from, count);
    this.#fill(set, from, hessian);
    hessian.mirror(from, count);
    for (let a = from; a < count; a++) {
      this.curvatures[a] = hessian.values[a * hessian.stride + a];
      this.#members[a] = members[a];
    }
    this.#count = count;
  }

  slope(a: number): number {
    return this.#gradient[a];
  }

  move(a: number, delta: number): void {
    this.#hessian.addColumn(a, delta, this.#gradient);
  }

  multiply(positions: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    zero(out, this.#count);
    this.#hessian.combine(positions, count, v, out);
  }

  shift(image: Float64Array): void {
    blend(this.#gradient, 1, image, 1, this.#count);
  }

  addRow(a: number, positions: Int32Array, count: number, scale: number, out: Float64Array, start: number): void {
    const { values, stride } = this.#hessian;
    for (let k = 0, row = a * stride; k < count; k++) out[start + k] += scale * values[row + positions[k]];
  }
}
