import type { Penalty } from "@shrinkfit/regularizers";
import type { Scaling } from "../problem/scaling.js";
import { isKinked, penaltyFor, type Settings } from "../problem/settings.js";
import { BlockNorm } from "./block-norm.js";

// Coefficients from small to large, at which to look at a penalty.
const SAMPLE_SIZES = [1e-3, 1, 1e3];

/** The penalty, its factors, groups and bounds, laid out on the solver's coordinates. */
export class PenaltyLayout {
  readonly penalty: Penalty;
  readonly kinked: boolean;
  readonly convex: boolean;
  /** Whether the penalty may curve upwards. */
  readonly curvesUp: boolean;
  readonly bounded: boolean;
  /** Whether some coordinates are penalized as one. */
  readonly grouped: boolean;
  /** Whether a block's step goes by a loose bound on its curvature, and so falls short. */
  readonly shortSteps: boolean;
  /** Whether the penalty jumps at 0. */
  readonly jumps: boolean;
  readonly size: number;
  /** The coordinates of one output. */
  readonly width: number;
  /** How many of the coordinates are intercepts. They come first in a working set. */
  readonly intercepts: number;
  /** What λ is multiplied by: 0 for a free coordinate, and Infinity for one that is left out. */
  readonly multipliers: Float64Array;
  readonly #scaling: Scaling;
  readonly #settings: Settings;
  /** By coordinate. */
  readonly #blocks: (BlockNorm | undefined)[] = [];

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
    this.grouped = Boolean(penalty.groups || (penalty.joint && classes > 1));
    this.shortSteps = this.grouped && (scaling.coupled || Boolean(penalty.groups));
    this.jumps = penalty.concavity === Infinity;
    this.size = classes * width;
    this.width = width;
    this.intercepts = classes * (width - features);
    const multipliers = new Float64Array(this.size);
    for (let j = 0; j < features; j++) multipliers[j] = factors[j] === 0 ? Infinity : (penaltyFactors?.[j] ?? 1);
    for (let k = 1; k < classes; k++) multipliers.copyWithin(k * width, 0, width);
    this.multipliers = multipliers;
    if (this.grouped) this.#formBlocks();
  }

  #formBlocks(): void {
    const { features, classes, width } = this.#scaling;
    const { multipliers } = this;
    const { groups, joint, l1Ratio = 0 } = this.penalty;
    const named = new Map<number | string, number[]>();
    for (let j = 0; j < features; j++) {
      const name = groups?.[j] ?? j;
      if (!named.get(name)?.push(j)) named.set(name, [j]);
    }
    this.#blocks.length = this.size;
    const outputs = joint ? classes : 1;
    for (const group of named.values()) {
      const root = Math.sqrt(group.length);
      for (let first = 0; first < classes; first += outputs) {
        const members: number[] = [];
        for (let k = first; k < first + outputs; k++) {
          for (const j of group) if (multipliers[j] > 0 && multipliers[j] < Infinity) members.push(k * width + j);
        }
        const block = new BlockNorm(members, l1Ratio / root, 1 - l1Ratio);
        for (const member of members) {
          // The norm of one coordinate is a multiple of its size, which needs no block.
          multipliers[member] *= members.length > 1 ? root : root * block.leastSlope;
          if (members.length > 1) this.#blocks[member] = block;
        }
      }
    }
  }

  /** The block in which a coordinate is penalized as one with others, if there is one. */
  blockOf(coordinate: number): BlockNorm | undefined {
    return this.grouped ? this.#blocks[coordinate] : undefined;
  }

  groupOf(coordinate: number): readonly number[] | undefined {
    return this.blockOf(coordinate)?.members;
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

  /** A bound on the largest eigenvalue of a block's Hessian, from the sum and the largest of its diagonal. */
  blockCurvature(trace: number, largest: number): number {
    if (this.penalty.groups) return trace;
    // One feature's outputs are independent, or coupled by entries that add up to the diagonal's.
    return this.#scaling.coupled ? Math.min(trace, 2 * largest) : largest;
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
    const block = this.blockOf(coordinate);
    return block ? block.dual(gradient) : Math.abs(slope);
  }
}
