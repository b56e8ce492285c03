import { Block, type Workspace } from "@shrinkfit/linalg/internal";

// A matrix of up to this size gets all its room at once. A larger one grows by this factor and this margin.
const SMALL = 1024;
const [GROWTH, MARGIN] = [1.5, 256];

/** The first `count` of some coordinates. */
export interface Listed {
  readonly members: Int32Array;
  readonly count: number;
}

/** Adds the matrix's rows from `from` on, up to the diagonal, to the columns of a zeroed block. */
export type FillRows = (listed: Listed, from: number, out: Block) => void;

/** A symmetric matrix over a list of coordinates. As the list grows and shrinks, only new rows are computed. */
export class GramMatrix {
  block: Block;
  readonly diagonal: Float64Array;
  /** Changes whenever rows move or are computed afresh. */
  version: number = 0;
  readonly #space: Workspace;
  readonly #fill: FillRows;
  readonly #members: Int32Array;
  #count = 0;

  constructor(space: Workspace, size: number, fill: FillRows) {
    this.#space = space;
    this.#fill = fill;
    this.diagonal = space.scratch(size);
    this.#members = space.integers(size);
    this.block = new Block(space, 0, 0);
  }

  /** The coordinates that it holds. */
  get members(): Int32Array {
    return this.#members.subarray(0, this.#count);
  }

  /** Has every entry computed afresh when it is next needed. */
  forget(): void {
    this.#count = 0;
    this.version++;
  }

  follow(listed: Listed): void {
    this.#dropDeparted(listed);
    if (listed.count > this.#count) this.#extend(listed);
    this.block.rows = listed.count;
  }

  #dropDeparted({ members, count }: Listed): void {
    const old = this.#members;
    const last = this.#count - 1;
    let same = 0;
    while (same <= last && same < count && old[same] === members[same]) same++;
    if (same > last) return;
    const kept: number[] = [];
    for (let a = 0; a <= last && kept.length < count; a++) if (old[a] === members[kept.length]) kept.push(a);
    const { values, stride } = this.block;
    for (let a = 0; a < kept.length; a++) {
      for (let b = 0, from = kept[a] * stride; b < kept.length; b++) values[a * stride + b] = values[from + kept[b]];
      this.diagonal[a] = values[a * stride + a];
      old[a] = members[a];
    }
    this.#count = kept.length;
    this.version++;
  }

  #extend(listed: Listed): void {
    const { count, members } = listed;
    const from = this.#count;
    const old = this.block;
    if (count > old.columns) {
      const size = this.diagonal.length;
      const capacity = size <= SMALL ? size : Math.min(size, Math.ceil(GROWTH * count) + MARGIN);
      this.block = new Block(this.#space, capacity, capacity);
      old.rows = from;
      for (let a = 0; a < from; a++) this.block.values.set(old.column(a), a * this.block.stride);
      this.#space.release(old.values);
    }
    const block = this.block;
    block.rows = count;
    block.clear(from, count);
    this.#fill(listed, from, block);
    block.mirror(from, count);
    for (let a = from; a < count; a++) {
      this.diagonal[a] = block.values[a * block.stride + a];
      this.#members[a] = members[a];
    }
    this.#count = count;
  }
}
