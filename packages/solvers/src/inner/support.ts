import type { Workspace } from "@shrinkfit/linalg/internal";
import type { Penalty } from "@shrinkfit/regularizers";
import type { WorkingSet } from "../outer/working-set.js";
import type { Quadratic } from "../quadratic/quadratic.js";

/** The share by which each diagonal entry of the Hessian is raised, so that dependent columns still give a step. */
export const JITTER: number = 1e-12;
// The columns are centred, or nearly, so they cannot take over all of an intercept's curvature.
const INTERCEPT_SHARE = 1e-6;

/**
 * The positions where the objective is smooth, being off every kink and bound, with the objective's derivatives there.
 * Arrays are indexed like `positions`. The penalty's Hessian is diag(tangent), plus radial·u·uᵀ for a group with the
 * unit direction u.
 */
export class Support {
  count: number = 0;
  readonly positions: Int32Array;
  readonly lossSlopes: Float64Array;
  /** Minus the objective's gradient. */
  readonly descent: Float64Array;
  readonly tangent: Float64Array;
  readonly radial: Float64Array;
  readonly directions: Float64Array;
  /** Where each group starts, and where it ends. */
  readonly groups: number[] = [];
  readonly groupEnds: number[] = [];
  /** Whether the penalty curves anywhere. */
  curved: boolean = false;

  constructor(
    space: Workspace,
    readonly set: WorkingSet,
  ) {
    const { size } = set.terms;
    this.positions = space.integers(size);
    [this.lossSlopes, this.descent, this.tangent, this.radial, this.directions] = Array.from({ length: 5 }, () =>
      space.scratch(size),
    );
  }

  /** Lists the support in the order of the working set. */
  find(lambda: number): void {
    const { set, positions } = this;
    const { values, spans, multipliers, lower, upper, count } = set;
    const kinked = set.terms.kinked && lambda > 0;
    let found = 0;
    for (let a = 0; a < count; a += spans[a]) {
      if ((kinked && multipliers[a] > 0 && set.size(a) === 0) || values[a] === lower[a] || values[a] === upper[a])
        continue;
      if (spans[a] === 1) positions[found++] = a;
      else
        for (let b = a; b < a + spans[a]; b++)
          if (values[b] !== 0 || !this.hasOwnKink(b, lambda)) positions[found++] = b;
    }
    this.count = found;
  }

  /** Whether the penalty has a kink where this member of a group is 0, whatever the others are. */
  hasOwnKink(a: number, lambda: number): boolean {
    return lambda > 0 && this.set.block(a).absolute > 0;
  }

  /** The index after the last member of the group that the k-th position is in. */
  endOfGroup(k: number): number {
    const { positions, count } = this;
    const { places } = this.set;
    const first = positions[k] - places[positions[k]];
    let end = k + 1;
    while (end < count && positions[end] - places[positions[end]] === first) end++;
    return end;
  }

  /** For λ above 0, the penalty must have a slope and a curvature. */
  differentiate(quadratic: Quadratic, lambda: number): void {
    const { set, positions, lossSlopes, descent, tangent, count } = this;
    const { values, spans, multipliers } = set;
    const penalty = set.terms.penalty as Required<Penalty>;
    this.groups.length = this.groupEnds.length = 0;
    let curved = false;
    for (let k = 0; k < count; k++) {
      lossSlopes[k] = quadratic.slope(positions[k]);
      descent[k] = -lossSlopes[k];
    }
    for (let k = 0; k < count; ) {
      const a = positions[k];
      const weight = lambda * multipliers[a];
      let next = k + 1;
      if (spans[a] > 1) next = this.#differentiateGroup(k, weight);
      else {
        descent[k] -= weight > 0 ? penalty.slope(values[a], weight) : 0;
        tangent[k] = weight > 0 ? penalty.curvature(values[a], weight) : 0;
      }
      if (tangent[k] !== 0) curved = true;
      k = next;
    }
    this.curved = curved;
  }

  /** Returns where the group ends. */
  #differentiateGroup(first: number, weight: number): number {
    const { set, positions, descent, tangent, radial, directions } = this;
    const penalty = set.terms.penalty as Required<Penalty>;
    const start = positions[first] - set.places[positions[first]];
    const block = set.block(start);
    const size = block.of(set.values, start);
    const length = block.length(set.values, start);
    const slope = weight > 0 ? penalty.slope(size, weight) : 0;
    const curvature = weight > 0 ? penalty.curvature(size, weight) : 0;
    const end = this.endOfGroup(first);
    this.groups.push(first);
    this.groupEnds.push(end);
    for (let k = first; k < end; k++) {
      const value = set.values[positions[k]];
      directions[k] = length > 0 ? value / length : 0;
      descent[k] -= slope * (block.euclidean * directions[k] + block.absolute * Math.sign(value));
      tangent[k] = length > 0 ? (slope * block.euclidean) / length : curvature;
      radial[k] = curvature - tangent[k];
    }
    return end;
  }

  /** The most that a point with these slopes can gain, going by the least curvature that each coordinate is sure of. */
  mostLeft(slopes: Float64Array, { curvatures }: Quadratic): number {
    const { tangent, count, positions, set } = this;
    if (!this.curved || this.groups.length > 0 || !set.terms.convex) return Infinity;
    let twice = 0;
    for (let k = 0; k < count; k++) {
      const share = positions[k] < set.terms.intercepts ? INTERCEPT_SHARE : JITTER;
      twice += (slopes[k] * slopes[k]) / (tangent[k] + share * curvatures[positions[k]]);
    }
    return twice / 2;
  }

  /** Adds the groups' share of (the penalty's Hessian)·v to `out`. */
  addRadial(v: Float64Array, out: Float64Array): void {
    const { directions, groups, groupEnds } = this;
    for (let g = 0; g < groups.length; g++) {
      const first = groups[g];
      const end = groupEnds[g];
      let along = 0;
      for (let k = first; k < end; k++) along += directions[k] * v[k];
      for (let k = first; k < end; k++) out[k] += this.radial[first] * along * directions[k];
    }
  }
}
