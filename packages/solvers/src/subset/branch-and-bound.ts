import { DEPENDENT, ForwardOrdering } from "./ordering.js";
import { Triangle } from "./triangle.js";

export interface Limits {
  minSize: number;
  maxSize: number;
  /** How many matrix entries the search may touch. */
  work: number;
  /** Called about a hundred times a second with the work done. It may throw, to cancel. */
  checkIn(done: number): void;
}

export interface Subset {
  support: number[];
  /** No subset of this size has a smaller residual sum of squares. */
  lowerBound: number;
  optimal: boolean;
}

const CHECK_IN_EVERY = 5e6;
/** Past its budget, the search may spend this much more to bound the branches that it leaves open. */
const OVERDRAFT = 1.05;

/**
 * The dropping-columns tree of Gatu and Kontoghiorghes (2006). A node has some features in the model and an ordered
 * list of free ones, and scores every prefix of the list. Child j takes the first j of them and bars the next, so each
 * subset is met once. Nothing below a node fits better than all its features together, which is the bound.
 */
class Search {
  /** By size: the least residual sum of squares so far, its features, and the least bound of a branch left open. */
  readonly least: Float64Array;
  readonly supports: number[][] = [];
  readonly open: Float64Array;
  private readonly model: Int32Array;
  private readonly levels: Triangle[] = [];
  private readonly ordering: ForwardOrdering;
  /** Smaller gains than this are rounding, and chasing them would visit every subset that fits exactly. */
  private readonly slack: number;
  private work = 0;
  private nextCheckIn = CHECK_IN_EVERY;

  constructor(
    root: Triangle,
    private readonly limits: Limits,
  ) {
    this.least = new Float64Array(limits.maxSize + 1).fill(Number.POSITIVE_INFINITY);
    this.open = this.least.slice();
    this.model = new Int32Array(limits.maxSize);
    this.ordering = new ForwardOrdering(root.columns);
    this.slack = 1e-26 * root.target.reduce((sum, value) => sum + value ** 2, root.floor);
  }

  /** The largest wanted size, from `from` to `to`, that a branch with this bound might improve; 0 if none. */
  private largestHopeful(bound: number, from: number, to: number): number {
    for (let size = to; size >= from && size >= this.limits.minSize; size--) {
      if (bound + this.slack < this.least[size] * (1 - 1e-12)) return size;
    }
    return 0;
  }

  /** Scores the node's prefixes up to `maxSize`, and returns how many of its leading columns are independent. */
  private scorePrefixes(node: Triangle, fixed: number, maxSize: number): number {
    const { values, target, rows, columns, features } = node;
    let usable = 0;
    while (usable < rows && fixed + usable < maxSize && Math.abs(values[usable * (columns + 1)]) > DEPENDENT) {
      this.model[fixed + usable] = features[usable];
      usable++;
    }
    for (let count = rows, residual = node.floor; count > 0; count--) {
      if (count <= usable && residual < this.least[fixed + count]) {
        this.least[fixed + count] = residual;
        this.supports[fixed + count] = Array.from(this.model.subarray(0, fixed + count));
      }
      residual += target[count - 1] ** 2;
    }
    return usable;
  }

  /** Searches the subsets that add some of the node's columns to the first `fixed` features of the model. */
  visit(node: Triangle, fixed: number, sizeLimit: number, depth: number): void {
    this.levels[depth] ??= new Triangle();
    const child = this.levels[depth];
    // Child 0 is the last, so it overwrites the node. The recursion is then no deeper than the largest size.
    for (; ; this.drop(node, node, 0)) {
      const maxSize = this.largestHopeful(node.floor, fixed + 1, Math.min(sizeLimit, fixed + node.rows));
      if (maxSize === 0) return;
      if (this.work > this.limits.work && this.supports.length > 0) {
        this.leaveOpen(node.floor, fixed + 1, maxSize);
        return;
      }
      this.work += this.ordering.apply(node, maxSize - fixed);
      const usable = this.scorePrefixes(node, fixed, maxSize);
      // The ordering put the best column first, which settles a search for one more feature.
      if (usable === 0 || maxSize === fixed + 1) return;
      for (let j = Math.min(usable, maxSize - fixed - 1, node.columns - 2, node.rows - 1); j > 0; j--) {
        const hopeful = this.largestHopeful(node.floor, fixed + j + 1, maxSize);
        if (hopeful === 0) continue;
        if (this.work > OVERDRAFT * this.limits.work) this.leaveOpen(node.floor, fixed + j + 1, hopeful);
        else this.visit(this.drop(child, node, j), fixed + j, hopeful, depth + 1);
      }
    }
  }

  private drop(child: Triangle, parent: Triangle, column: number): Triangle {
    child.dropFrom(parent, column);
    this.work += child.rows * child.columns;
    if (this.work > this.nextCheckIn) {
      this.nextCheckIn = this.work + CHECK_IN_EVERY;
      this.limits.checkIn(Math.min(this.work, this.limits.work));
    }
    return child;
  }

  private leaveOpen(bound: number, from: number, to: number): void {
    for (let size = from; size <= to; size++) this.open[size] = Math.min(this.open[size], bound);
  }

  /** The best subset of each wanted size, as far as the columns proved independent. */
  results(): Subset[] {
    const minSize = Math.min(this.limits.minSize, this.supports.length - 1);
    return this.supports.slice(minSize).map((support) => {
      const size = support.length;
      const optimal = this.largestHopeful(this.open[size], size, size) === 0;
      return {
        support: support.sort((a, b) => a - b),
        lowerBound: Math.min(this.open[size], this.least[size]),
        optimal,
      };
    });
  }
}

/** The best subsets of `root`'s columns, which must have unit length, by rising size. `root` is used up. */
export function branchAndBound(root: Triangle, limits: Limits): Subset[] {
  const search = new Search(root, limits);
  search.visit(root, 0, limits.maxSize, 0);
  return search.results();
}
