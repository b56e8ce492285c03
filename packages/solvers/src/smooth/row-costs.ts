import type { Design } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import type { SharedGramQuadratic } from "../quadratic/shared-gram.js";
import type { ClassColumns } from "./class-columns.js";
import type { Costs } from "./smooth.js";

// Sizes of a Gram matrix, in coordinates: always worth it; worth it on dense columns; a fallback; and the most ever.
const SMALL_GRAM = 100;
const DENSE_GRAM = 1200;
const AFFORDABLE_GRAM = 2000;
const LARGEST_GRAM = 6000;
const RETRY_GROWTH = 1.5;
const MANY_CLASSES = 20;
// A step through the rows reads a column twice, and weights too.
const GRAM_ENTRIES_PER_ENTRY = 4;
// A group's curvature changes with every step, so one solve takes several factors.
const FACTORS_FOR_GROUPS = 8;
// In nanoseconds, roughly: an entry of the data in a pass, and in each product of a Gram matrix.
const ENTRY_COSTS = {
  dense: { pass: 0.3, product: 0.04 },
  sparse: { pass: 1.5, product: 0.5 },
  binned: { pass: 0.3, product: 0.04 },
};
const ITERATION_OVERHEAD = 20_000;
const ROW_LOSS = 8;

function anyOrderWillDo({ terms }: WorkingSet): boolean {
  return terms.convex && !terms.grouped;
}

/** Rough costs of the ways to work on rows. */
export class RowCosts implements Costs {
  readonly #design: Design;
  readonly #columns: ClassColumns;
  /** Rows × classes. */
  readonly #links: number;
  /** The size of the working set on which doing without a Gram matrix last proved too slow, or 0. */
  readonly #exhaustedAt: () => number;
  readonly #shared: SharedGramQuadratic | undefined;

  constructor(design: Design, columns: ClassColumns, exhaustedAt: () => number, shared?: SharedGramQuadratic) {
    this.#shared = shared;
    this.#design = design;
    this.#columns = columns;
    this.#links = design.rows * columns.lists.length;
    this.#exhaustedAt = exhaustedAt;
  }

  /** A product with all binned columns costs little more than one column does, so only sweeps need a Gram matrix. */
  #needsOnlyHistograms({ terms }: WorkingSet): boolean {
    return this.#design.kind === "binned" && !terms.kinked && !terms.bounded;
  }

  suitsGram(set: WorkingSet): boolean {
    const { count } = set;
    const { entries } = this.#columns.follow(set);
    if (this.#shared)
      return this.#shared.suitsFactor(set) || count < Math.min(AFFORDABLE_GRAM, RETRY_GROWTH * this.#exhaustedAt());
    // A factor's cost grows faster than that of doing without, which therefore gets another try on a larger set.
    if (count <= SMALL_GRAM || count < RETRY_GROWTH * this.#exhaustedAt()) return count <= AFFORDABLE_GRAM;
    if (this.#needsOnlyHistograms(set) || this.#hasManyClasses(set)) return false;
    if (this.#design.kind === "sparse") return count <= AFFORDABLE_GRAM && count * count <= entries / 2;
    return count <= LARGEST_GRAM && count <= Math.max(DENSE_GRAM, 3 * this.#links);
  }

  /** The whole Hessian grows as the square of the classes, and a sweep only as their number. */
  #hasManyClasses({ count }: WorkingSet): boolean {
    return this.#columns.lists.length >= MANY_CLASSES && count > AFFORDABLE_GRAM;
  }

  /** Whether several targets sweep faster through the Gram matrix of their columns than through the rows. */
  suitsSharedGram(set: WorkingSet): boolean {
    const { entries, lists } = this.#columns.follow(set);
    const columns = Math.max(...lists.map((list) => list.count));
    return columns <= AFFORDABLE_GRAM && columns * set.count <= GRAM_ENTRIES_PER_ENTRY * entries;
  }

  refreshCost(set: WorkingSet): number {
    if (!this.suitsGram(set)) return 0;
    const { count } = set;
    const { entries } = this.#columns;
    const { pass, product } = ENTRY_COSTS[this.#design.kind];
    const iteration = ITERATION_OVERHEAD + entries * pass + ROW_LOSS * this.#links + 1.5 * count * count;
    const factoring = count ** 3 / 50 + 3 * count * count;
    return (entries * (1 + count * product) + factoring) / iteration;
  }

  /** How many products with the Hessian cost as much as writing it out and factoring it. */
  productsPerFactor(set: WorkingSet): number {
    const { count } = set;
    const { entries } = this.#columns.follow(set);
    if (count > AFFORDABLE_GRAM || this.#needsOnlyHistograms(set)) return Infinity;
    const factors = set.terms.grouped ? FACTORS_FOR_GROUPS : 1;
    return count / 4 + (factors * count ** 3) / (100 * entries + 2000 * count);
  }

  quickerOrder(set: WorkingSet): Int32Array | undefined {
    const several = this.#columns.lists.length > 1;
    const helps = several ? !this.#shared && !this.suitsGram(set) : this.#design.kind === "sparse";
    return anyOrderWillDo(set) && helps ? this.#columns.sorted(set) : undefined;
  }
}
