import { Cholesky, type Workspace } from "@shrinkfit/linalg/internal";
import type { Entries, Quadratic } from "../quadratic/quadratic.js";
import { JITTER, type Support } from "./support.js";

const MOST_SLACK = 1e4;
const [OUTSIDE, WANTED, FACTORED] = [0, 1, 2];

// Rough costs, in one unit: of rotating a row out of a factor, and of factoring again from that row on.
const rotationCost = (row: number, size: number): number => (size - row) * (0.7 * (size - row) + 0.1 * row);
const refactorCost = (row: number, size: number): number => (size ** 3 - row ** 3) / 60 + 0.5 * (size ** 2 - row ** 2);
const iterationsPerFactor = (size: number): number => 4 + size / 25;

/**
 * An approximate inverse of the Hessian on the support. Where the Hessian is written out, it is a Cholesky factor that
 * follows the support from step to step, and is exact for the lasso. Otherwise it is the diagonal.
 */
export class Preconditioner {
  /** The factored matrix is at most this many times the Hessian, so what it says is left to gain is short by no more. */
  slack: number = 1;
  /** Whether any matrix so far had a pivot that was not positive. */
  metSingular: boolean = false;
  readonly #support: Support;
  readonly #factor: Cholesky;
  /** The position that each row of the factor stands for. */
  readonly #order: Int32Array;
  /** By position: whether it is in the support, and if so whether in the factor too. */
  readonly #marks: Uint8Array;
  /** By position: the penalty's curvature when the row was factored. */
  readonly #tangents: Float64Array;
  /** The largest weight that any row was factored under. */
  #weight = 0;
  #version = -1;
  #wasted = 0;

  constructor(space: Workspace, support: Support) {
    this.#support = support;
    this.#factor = new Cholesky(space);
    this.#order = space.integers(support.positions.length);
    this.#tangents = space.scratch(support.positions.length);
    this.#marks = new Uint8Array(support.positions.length);
  }

  /** Counts iterations that an exact factor would have spared. Once they add up to its cost, it is made afresh. */
  charge(iterations: number): void {
    this.#wasted += iterations;
  }

  /** Drops the rows that have left the support, and puts the support into the order of the factor. */
  arrange({ version }: Entries): void {
    const { positions, count } = this.#support;
    const factor = this.#factor;
    const order = this.#order;
    const marks = this.#marks;
    if (version !== this.#version || this.#wasted > iterationsPerFactor(factor.size)) {
      this.#version = version;
      this.#wasted = factor.size = 0;
    }
    const { size } = factor;
    for (let k = 0; k < count; k++) marks[positions[k]] = WANTED;
    for (let row = 0; row < size; row++) if (marks[order[row]] === WANTED) marks[order[row]] = FACTORED;
    if (this.#support.set.terms.grouped) this.#reopenGrownGroups();
    factor.size = this.#rowsToKeep();
    for (let row = factor.size; row < size; row++) if (marks[order[row]] === FACTORED) marks[order[row]] = WANTED;
    for (let row = factor.size - 1; row >= 0; row--) if (marks[order[row]] !== FACTORED) this.drop(row);
    for (let k = 0, row = factor.size; k < count; k++) {
      if (marks[positions[k]] === WANTED) order[row++] = positions[k];
      marks[positions[k]] = OUTSIDE;
    }
    for (let k = 0; k < count; k++) positions[k] = order[k];
  }

  /** A group that has gained a member is factored anew, so that it stays together. */
  #reopenGrownGroups(): void {
    const support = this.#support;
    const { positions, count } = support;
    const marks = this.#marks;
    for (let first = 0, end = 0; first < count; first = end) {
      end = support.endOfGroup(first);
      let grown = false;
      for (let k = first; k < end; k++) grown ||= marks[positions[k]] === WANTED;
      for (let k = first; grown && k < end; k++) marks[positions[k]] = WANTED;
    }
  }

  /** Rows are rotated out one by one, unless it is cheaper to factor everything after them again. */
  #rowsToKeep(): number {
    const { size } = this.#factor;
    const order = this.#order;
    let keep = size;
    let cheapest = 0;
    for (let row = size - 1; row >= 0; row--) {
      if (this.#marks[order[row]] === FACTORED) continue;
      const rotate = cheapest + rotationCost(row, size);
      const refactor = refactorCost(row, size);
      if (refactor < rotate) keep = row;
      cheapest = Math.min(rotate, refactor);
    }
    const { places } = this.#support.set;
    const groupAt = (row: number): number => order[row] - places[order[row]];
    while (keep > 0 && keep < size && groupAt(keep) === groupAt(keep - 1)) keep--;
    return keep;
  }

  drop(row: number): void {
    this.#order.copyWithin(row, row + 1, this.#factor.size);
    this.#factor.remove(row);
  }

  /** Factors the rows that are new. The support must be arranged and differentiated. */
  complete(entries: Entries): void {
    const { positions, count, tangent, radial, directions, groups, set } = this.#support;
    const tangents = this.#tangents;
    const known = this.#factor.size;
    this.#weight = Math.max(known > 0 ? this.#weight : 0, entries.weight);
    let slack = this.#weight > entries.weight ? this.#weight / entries.weight : 1;
    for (let k = 0; k < count; k++) {
      if (k >= known) tangents[positions[k]] = tangent[k];
      else if (tangents[positions[k]] > slack * Math.max(tangent[k], 0))
        slack = tangents[positions[k]] / Math.max(tangent[k], 0);
    }
    if (slack > MOST_SLACK) {
      this.#factor.size = this.#wasted = 0;
      this.complete(entries);
      return;
    }
    this.slack = slack;
    const definite = this.#factor.extend(count, JITTER, (k, row, start) => {
      for (let l = 0; l <= k; l++) row[start + l] = 0;
      entries.addRow(positions[k], positions, k + 1, 1, row, start);
      // A concave penalty's curvature is left out, so that the factor exists.
      row[start + k] += Math.max(tangent[k], 0);
      if (set.spans[positions[k]] === 1) return;
      const along = Math.max(radial[k], -tangent[k]) * directions[k];
      for (let l = groups.findLast((first) => first <= k) as number; l <= k; l++)
        row[start + l] += along * directions[l];
    });
    this.metSingular ||= !definite;
  }

  /** Replaces v by the approximate solution of Hessian·x = v. `repeat` is as for `Cholesky.solve`. */
  apply(quadratic: Quadratic, v: Float64Array, repeat?: number): void {
    const { positions, count, tangent, radial, directions, groups, groupEnds } = this.#support;
    const { entries, curvatures } = quadratic;
    if (entries) {
      this.#factor.solve(v, repeat);
      return;
    }
    // A group's norm curves across its direction but not along it, where a step may therefore be longer.
    const further = groups.map((first, g) => {
      let along = 0;
      let own = 0;
      for (let k = first; k < groupEnds[g]; k++) {
        along += directions[k] * v[k];
        own += directions[k] ** 2 * curvatures[positions[k]];
      }
      const across = own + Math.max(tangent[first], 0);
      return own > 0 ? along * (1 / Math.min(across, Math.max(own, across + radial[first])) - 1 / across) : 0;
    });
    for (let k = 0; k < count; k++) v[k] /= curvatures[positions[k]] + Math.max(tangent[k], 0);
    for (let g = 0; g < groups.length; g++)
      for (let k = groups[g]; k < groupEnds[g]; k++) v[k] += further[g] * directions[k];
  }

  /** The least share of a column's curvature that the columns before it leave unexplained, among those that are asked for in turn. */
  independence({ curvatures, entries }: Quadratic, counts: (a: number) => boolean = () => true): number {
    const factor = this.#factor;
    const order = this.#order;
    let least = entries?.version === this.#version ? 1 : 0;
    for (let k = 0; k < factor.size; k++)
      if (counts(order[k])) least = Math.min(least, factor.entry(k, k) ** 2 / curvatures[order[k]]);
    return least;
  }
}
