import { type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import { type FillRows, GramMatrix } from "./gram-matrix.js";
import type { Entries, Quadratic } from "./quadratic.js";

// A factor is of all targets' coordinates. Up to the first size it always pays, and up to the second it is a fallback.
const SMALL_FACTOR = 60;
const AFFORDABLE_FACTOR = 3000;
const RETRY_GROWTH = 1.5;

/** The quadratic of several targets, whose Hessian is one Gram matrix, of the columns in use, repeated down the diagonal. */
export class SharedGramQuadratic implements Quadratic, Entries {
  readonly curvatures: Float64Array;
  readonly weight = 1;
  entries: Entries | undefined;
  readonly #gram: GramMatrix;
  readonly #width: number;
  /** The columns in use, and each column's slot among them. */
  readonly #columns: Int32Array;
  readonly #slotOfColumn: Int32Array;
  /** By position. */
  readonly #slots: Int32Array;
  readonly #targets: Int32Array;
  /** For each target, by slot. */
  readonly #gradients: Float64Array[];
  readonly #images: Float64Array[];
  readonly #listed: Int32Array;
  readonly #scales: Float64Array;
  readonly #members: Int32Array;
  #count = 0;
  #reorderings = 0;
  #patience = Infinity;
  #exhaustedAt = 0;

  constructor(space: Workspace, { classes, width }: Scaling, fill: FillRows) {
    const size = classes * width;
    this.#gram = new GramMatrix(space, width, fill);
    this.#width = width;
    this.curvatures = space.scratch(size);
    [this.#columns, this.#slotOfColumn, this.#listed] = [0, 1, 2].map(() => space.integers(width));
    [this.#slots, this.#targets, this.#members] = [0, 1, 2].map(() => space.integers(size));
    [this.#gradients, this.#images] = [0, 1].map(() => Array.from({ length: classes }, () => space.zeros(width)));
    this.#scales = space.scratch(width);
  }

  get version(): number {
    return this.#gram.version + this.#reorderings;
  }

  get exhausted(): boolean {
    return this.#patience < 0;
  }

  forget(): void {
    this.#gram.forget();
  }

  /** Whether a factor is quicker than sweeps, or has proved to be on a set of about this size. */
  suitsFactor({ count }: WorkingSet): boolean {
    return count <= SMALL_FACTOR || count < Math.min(AFFORDABLE_FACTOR, RETRY_GROWTH * this.#exhaustedAt);
  }

  /** Centres the model on a point with this gradient, which is given by coordinate. */
  at({ members, count }: WorkingSet, gradient: Float64Array, factored: boolean): this {
    const [slots, targets, slotOfColumn] = [this.#slots, this.#targets, this.#slotOfColumn.fill(-1)];
    let used = 0;
    for (let a = 0; a < count; a++) {
      if (a < this.#count && this.#members[a] !== members[a]) this.#reorderings++;
      this.#members[a] = members[a];
      targets[a] = members[a] / this.#width;
      const j = members[a] - targets[a] * this.#width;
      if (slotOfColumn[j] < 0) {
        slotOfColumn[j] = used;
        this.#columns[used++] = j;
      }
      slots[a] = slotOfColumn[j];
      this.#gradients[targets[a]][slots[a]] = gradient[members[a]];
    }
    if (count < this.#count) this.#reorderings++;
    this.#count = count;
    this.#gram.follow({ members: this.#columns, count: used });
    for (let a = 0; a < count; a++) this.curvatures[a] = this.#gram.diagonal[slots[a]];
    this.entries = factored ? this : undefined;
    // In products, each of count·used operations, which are about three times as slow as a factor's.
    this.#patience = factored || count >= AFFORDABLE_FACTOR ? Infinity : count / 4 + count ** 2 / (3 * used);
    return this;
  }

  slope(a: number): number {
    return this.#gradients[this.#targets[a]][this.#slots[a]];
  }

  move(a: number, delta: number): void {
    this.#gram.block.addColumn(this.#slots[a], delta, this.#gradients[this.#targets[a]]);
  }

  multiply(positions: Int32Array, count: number, v: Float64Array, out: Float64Array): void {
    const [slots, targets, listed, scales, images] = [
      this.#slots,
      this.#targets,
      this.#listed,
      this.#scales,
      this.#images,
    ];
    const { block } = this.#gram;
    if (--this.#patience < 0) this.#exhaustedAt = this.#count;
    for (let target = 0; target < images.length; target++) {
      let found = 0;
      for (let k = 0; k < count; k++) {
        if (targets[positions[k]] !== target) continue;
        listed[found] = slots[positions[k]];
        scales[found++] = v[k];
      }
      zero(images[target], block.rows);
      block.combine(listed, found, scales, images[target]);
    }
    for (let a = 0; a < this.#count; a++) out[a] = images[targets[a]][slots[a]];
  }

  shift(image: Float64Array): void {
    for (let a = 0; a < this.#count; a++) this.#gradients[this.#targets[a]][this.#slots[a]] += image[a];
  }

  addRow(a: number, positions: Int32Array, count: number, scale: number, out: Float64Array, start: number): void {
    const [slots, targets, { values, stride }] = [this.#slots, this.#targets, this.#gram.block];
    for (let k = 0, row = slots[a] * stride; k < count; k++) {
      if (targets[positions[k]] === targets[a]) out[start + k] += scale * values[row + slots[positions[k]]];
    }
  }
}
