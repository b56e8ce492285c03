import type { WorkingSet } from "../outer/working-set.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { addedCurvature, proximalGroup, proximalValue, stepCurvature } from "./proximal.js";

// A slope this share beyond its threshold is no accident of rounding.
const CLEARLY = 1e-3;

/**
 * What a sweep moves: every coordinate; only those that change the support, leaving the rest to a Newton step; or only
 * those that are 0 or far from their value at the λ before, where a guess is at its worst.
 */
export type Reach = "all" | "support" | "unsettled";

/** Coordinate descent: one proximal step for each coordinate or group of the working set, in turn. */
export class Sweeper {
  /** Whether the last sweep took a coordinate to, from or across 0, or to or from a bound. */
  changed: boolean = false;
  /**
   * Blocks that span the outputs are too many to factor, so sweeps must finish them. Where columns share a common factor, a
   * new order each time does that far sooner than a fixed one.
   */
  readonly shuffles: boolean;
  readonly #set: WorkingSet;
  readonly #order: number[] = [];
  #draw = 1;

  constructor(set: WorkingSet) {
    this.#set = set;
    this.shuffles = Boolean(set.terms.penalty.joint) && set.terms.convex;
  }

  /**
   * Returns how far the objective fell. What is barely past its threshold stays at 0 unless it gains more than
   * `negligible`. A move that stays on one side of 0 is multiplied by `stretch`, which above 1 needs a smooth penalty
   * and no bounds.
   */
  sweep(quadratic: Quadratic, lambda: number, negligible: number, reach: Reach, stretch = 1): number {
    const set = this.#set;
    const supportOnly = reach === "support";
    const unsettledOnly = reach === "unsettled";
    const { values, earlier, spans, multipliers, lower, upper, count } = set;
    const { penalty, bounded, kinked } = set.terms;
    const { curvatures } = quadratic;
    let fall = 0;
    let deferred = 0;
    this.changed = false;
    for (let a = 0; a < count; a += spans[a]) {
      if (unsettledOnly && 2 * Math.abs(values[a] - earlier[a]) < Math.abs(earlier[a])) continue;
      if (spans[a] > 1) {
        if (this.shuffles) this.#defer(a, deferred++);
        else fall += this.#stepGroup(quadratic, a, lambda, negligible, supportOnly, stretch);
        continue;
      }
      const old = values[a];
      const slope = quadratic.slope(a);
      const curvature = stepCurvature(set, a, curvatures[a], lambda);
      let value = proximalValue(set, a, slope, curvature, lambda);
      if (value === old) continue;
      let delta = value - old;
      const weight = lambda * multipliers[a];
      // Comparing values of the objective would lose a small move in rounding.
      let gain = 0.5 * (curvature + addedCurvature(set, a, lambda)) * delta * delta;
      const crosses = kinked && weight > 0 && old * value <= 0;
      if (crosses || (bounded && (old === lower[a] || old === upper[a] || value === lower[a] || value === upper[a]))) {
        if (old !== 0 || bounded) {
          const relief = weight > 0 ? penalty.value(old, weight) - penalty.value(value, weight) : 0;
          gain = Math.max(gain, relief - (slope + 0.5 * curvatures[a] * delta) * delta);
        }
        // A column that nearly repeats another gains little alone, but may gain much with it.
        const matters =
          gain > negligible || (old === 0 && weight > 0 && Math.abs(curvature * delta) > CLEARLY * Math.abs(slope));
        if (old === 0 && !matters) continue;
        this.changed ||= matters;
      } else if (supportOnly) continue;
      else if (stretch > 1 && (old + stretch * delta) * old > 0) {
        delta *= stretch;
        value = old + delta;
        gain *= stretch * (2 - stretch);
      }
      values[a] = value;
      quadratic.move(a, delta);
      fall += gain;
    }
    for (let k = 0; k < deferred; k++)
      fall += this.#stepGroup(quadratic, this.#order[k], lambda, negligible, supportOnly, stretch);
    return fall;
  }

  /** Puts a block at a random place among the `count` before it. The draws are the same in every fit. */
  #defer(a: number, count: number): void {
    this.#draw = (this.#draw * 48271) % 2147483647;
    const place = this.#draw % (count + 1);
    this.#order[count] = this.#order[place] ?? a;
    this.#order[place] = a;
  }

  #stepGroup(
    quadratic: Quadratic,
    a: number,
    lambda: number,
    negligible: number,
    supportOnly: boolean,
    stretch: number,
  ): number {
    const set = this.#set;
    const span = set.spans[a];
    const point = set.blockScratch;
    let trace = 0;
    let largest = 0;
    for (let m = 0; m < span; m++) {
      point[m] = quadratic.slope(a + m);
      trace += quadratic.curvatures[a + m];
      largest = Math.max(largest, quadratic.curvatures[a + m]);
    }
    const curvature = set.terms.blockCurvature(trace, largest);
    proximalGroup(set, a, point, stepCurvature(set, a, curvature, lambda), lambda);
    let gain = 0;
    let agreement = 0;
    let enters = false;
    let leaves = false;
    for (let m = 0; m < span; m++) {
      const old = set.values[a + m];
      gain += 0.5 * curvature * (point[m] - old) ** 2;
      agreement += old * (old + stretch * (point[m] - old));
      enters ||= old === 0 && point[m] !== 0;
      leaves ||= old !== 0 && point[m] === 0;
    }
    const changes = leaves || (enters && gain > negligible);
    if (!changes && (supportOnly || enters || gain === 0)) return 0;
    this.changed ||= changes;
    const beyond = changes || set.terms.shortSteps || agreement <= 0 ? 0 : stretch - 1;
    for (let m = 0; m < span; m++) {
      const value = point[m] + beyond * (point[m] - set.values[a + m]);
      quadratic.move(a + m, value - set.values[a + m]);
      set.values[a + m] = value;
    }
    return gain * (1 - beyond * beyond);
  }
}
