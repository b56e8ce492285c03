import type { Penalty } from "@shrinkfit/regularizers";
import type { Scaling } from "../problem/scaling.js";
import { isKinked, penaltyFor, type Settings } from "../problem/settings.js";

// Coefficients from small to large, at which to look at a penalty.
const SAMPLE_SIZES = [1e-3, 1, 1e3];

/** The penalty, its factors, groups and bounds, laid out on the solver's coordinates. */
export class Terms {
  readonly penalty: Penalty;
  readonly kinked: boolean;
  readonly convex: boolean;
  /** Whether the penalty may curve upwards. */
  readonly curvesUp: boolean;
  readonly bounded: boolean;
  /** Whether some coordinates are penalized as one. */
  readonly grouped: boolean;
  /** Whether the penalty jumps at 0. */
  readonly jumps: boolean;
  readonly size: number;
  /** How many of the coordinates are intercepts. They come first in a working set. */
  readonly intercepts: number;
  /** What λ is multiplied by: 0 for a free coordinate, and Infinity for one that is left out. */
  readonly multipliers: Float64Array;
  readonly #scaling: Scaling;
  readonly #settings: Settings;
  /** Each feature's group, less the members that are left out. */
  readonly #groups: number[][] | undefined;

  constructor(settings: Settings, scaling: Scaling, identityLink: boolean) {
    const { penalty, penaltyFactors } = settings;
    const { features, classes, width, factors, targetScale } = scaling;
    this.#scaling = scaling;
    this.#settings = settings;
    this.penalty = penaltyFor(settings, identityLink, targetScale);
    this.kinked = isKinked(this.penalty);
    this.convex = !this.penalty.concavity;
    this.curvesUp = SAMPLE_SIZES.some((size) => (this.penalty.curvature?.(size, 1) ?? 1) > 0);
    this.bounded = Boolean(settings.lower || settings.upper);
    this.grouped = Boolean(penalty.groups);
    this.jumps = penalty.concavity === Infinity;
    this.size = classes * width;
    this.intercepts = classes * (width - features);
    const multipliers = new Float64Array(this.size);
    for (let j = 0; j < features; j++) multipliers[j] = factors[j] === 0 ? Infinity : (penaltyFactors?.[j] ?? 1);
    if (penalty.groups) {
      const named = new Map<number | string, number[]>();
      const all = Array.from(penalty.groups, (name, j) => {
        const group = named.get(name) ?? [];
        named.set(name, group);
        group.push(j);
        return group;
      });
      for (let j = 0; j < features; j++) multipliers[j] *= Math.sqrt(all[j].length);
      for (const [name, group] of named)
        named.set(
          name,
          group.filter((j) => multipliers[j] < Infinity),
        );
      this.#groups = Array.from(penalty.groups, (name) => named.get(name) as number[]);
    }
    for (let k = 1; k < classes; k++) multipliers.copyWithin(k * width, 0, width);
    this.multipliers = multipliers;
  }

  /** The coordinates that are penalized as one with this one, if there are others. */
  groupOf(coordinate: number): readonly number[] | undefined {
    if (!this.#groups || this.multipliers[coordinate] === 0) return undefined;
    const j = coordinate % this.#scaling.width;
    const group = this.#groups[j];
    if (group.length <= 1) return undefined;
    return coordinate === j ? group : group.map((member) => coordinate - j + member);
  }

  /** The first `count` listed coordinates and the rest of their groups, each once. */
  withGroups(listed: Int32Array, count: number): number[] {
    const seen = new Uint8Array(this.size);
    const all: number[] = [];
    for (let k = 0; k < count; k++) {
      if (seen[listed[k]]) continue;
      for (const member of this.groupOf(listed[k]) ?? [listed[k]]) {
        seen[member] = 1;
        all.push(member);
      }
    }
    return all;
  }

  lower(coordinate: number): number {
    return this.#bound(this.#settings.lower, coordinate, -Infinity);
  }

  upper(coordinate: number): number {
    return this.#bound(this.#settings.upper, coordinate, Infinity);
  }

  #bound(bounds: Float64Array | undefined, coordinate: number, loose: number): number {
    if (!bounds) return loose;
    const j = coordinate % this.#scaling.width;
    return j < bounds.length ? bounds[j] / this.#scaling.factors[j] : loose;
  }

  /** A coordinate's value in the user's units. One that sits on a bound gives that very number. */
  coefficient(coordinate: number, value: number): number {
    const j = coordinate % this.#scaling.width;
    const { lower, upper } = this.#settings;
    if (lower && value <= this.lower(coordinate)) return lower[j];
    if (upper && value >= this.upper(coordinate)) return upper[j];
    return value * this.#scaling.factors[j];
  }

  /** How hard the loss pulls a coordinate, or its whole group, away from 0 in a direction that is allowed. */
  pull(coordinate: number, gradient: Float64Array): number {
    const slope = gradient[coordinate];
    if (this.bounded && (slope < 0 ? this.upper(coordinate) <= 0 : this.lower(coordinate) >= 0)) return 0;
    const group = this.groupOf(coordinate);
    if (!group) return Math.abs(slope);
    let squares = 0;
    for (let m = 0; m < group.length; m++) squares += gradient[group[m]] * gradient[group[m]];
    return Math.sqrt(squares);
  }
}
