import type { Design, Workspace } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";

const WORTH_SORTING = 2000;
const GROWTH = 1.25;

interface ColumnList {
  columns: Int32Array;
  count: number;
}

/** A view for each class of an array that holds them one after another. */
export function byClass(values: Float64Array, classes: number): Float64Array[] {
  const length = values.length / classes;
  return Array.from({ length: classes }, (_, k) => values.subarray(k * length, (k + 1) * length));
}

/** Products with the working set's columns, sorted by class: coordinate k·width + j is column j, for class k. */
export class ClassColumns {
  readonly lists: ColumnList[];
  /** How many numbers the listed columns store. */
  entries: number = 0;
  readonly #design: Design;
  readonly #chosen: Int32Array;
  readonly #scales: Float64Array;
  #members: Int32Array = new Int32Array(0);
  #revision = -1;
  #sorted = 0;

  constructor(space: Workspace, design: Design, classes: number) {
    this.#design = design;
    this.lists = Array.from({ length: classes }, () => ({ columns: space.integers(design.columns), count: 0 }));
    this.#chosen = space.integers(classes * design.columns);
    this.#scales = space.scratch(design.columns);
  }

  follow({ members, count, revision }: WorkingSet): this {
    if (revision === this.#revision) return this;
    this.#revision = revision;
    this.#members = members;
    const width = this.#design.columns;
    for (const list of this.lists) list.count = 0;
    let entries = 0;
    for (let a = 0; a < count; a++) {
      const k = members[a] < width ? 0 : Math.floor(members[a] / width);
      const list = this.lists[k];
      const j = members[a] - k * width;
      list.columns[list.count++] = j;
      entries += this.#design.entries(j);
      this.#chosen[a] = j;
    }
    this.#design.favour?.(this.#chosen, count);
    this.entries = entries;
    return this;
  }

  /**
   * An order by class, whose vectors then stay in the cache, or by length: among sparse columns of one length the
   * processor foresees where each loop ends. It is given whenever the set has grown, for lengths by a good share. Intercepts stay first.
   */
  sorted(set: WorkingSet): Int32Array | undefined {
    const { count, members } = set;
    const classes = this.lists.length;
    this.#sorted = Math.min(this.#sorted, count);
    if (count * classes < WORTH_SORTING || count < (classes > 1 ? this.#sorted + 1 : GROWTH * this.#sorted))
      return undefined;
    this.#sorted = count;
    const design = this.#design;
    const { size, intercepts } = set.terms;
    const rank = (coordinate: number): number => (classes > 1 ? 0 : design.entries(coordinate));
    const keys = new Float64Array(count);
    for (let a = 0; a < count; a++) keys[a] = (a < intercepts ? a - count : rank(members[a])) * size + members[a];
    keys.sort();
    const order = new Int32Array(count);
    for (let a = 0; a < count; a++) order[a] = set.positions[keys[a] - size * Math.floor(keys[a] / size)];
    return order;
  }

  /** Adds Z·v to each class's vector, for a v that is given at the listed positions, or at all. */
  combine(positions: Int32Array | undefined, count: number, v: Float64Array, out: Float64Array[]): void {
    const members = this.#members;
    const chosen = this.#chosen;
    const scales = this.#scales;
    const width = this.#design.columns;
    for (let k = 0; k < out.length; k++) {
      let used = 0;
      for (let m = 0; m < count; m++) {
        const j = members[positions ? positions[m] : m] - k * width;
        if (v[m] === 0 || j < 0 || j >= width) continue;
        chosen[used] = j;
        scales[used++] = v[m];
      }
      this.#design.combine(chosen, used, scales, out[k]);
    }
  }

  /** Writes Zᵀ·(each class's vector) at the working set's coordinates. */
  dots(vectors: Float64Array[], out: Float64Array): void {
    for (let k = 0; k < vectors.length; k++) {
      const { columns, count } = this.lists[k];
      this.#design.dots(columns, count, vectors[k], k === 0 ? out : out.subarray(k * this.#design.columns));
    }
  }
}
