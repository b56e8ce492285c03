import type { Response } from "@shrinkfit/solvers/internal";
import { pointCount } from "@shrinkfit/transforms/internal";
import type { Input } from "./inputs.js";
import type { Side } from "./sides.js";

/** What a fit leaves unexplained in some rows: the loss's weighted slope and curvature, rows × outputs. */
export interface Residuals {
  /** Their positions among all the rows. */
  rows: Int32Array;
  slopes: Float64Array;
  curvatures: Float64Array;
  /** What a cell's squared slope over its curvature comes to by chance. */
  dispersion: number;
}

/** A χ² statistic of the residuals in some cells, with its degrees of freedom. */
export interface Pattern {
  statistic: number;
  cells: number;
}

export const BINS = 8;
// Each cell is shrunk as if it had this many more rows, of residual 0.
const PRIOR_ROWS = 3;
// The fit has taken up the rest of what chance put into the cells.
const CHANCE_LEFT = 0.7;

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

/** The largest `tamed` share of the slopes are held to the size of the next. */
export function residualsOf(
  { family, y, weights }: Response,
  link: Float64Array,
  rows: Int32Array,
  tamed = 0,
): Residuals {
  const { slope, curvature } = family.rowTerms(y, link, weights);
  const most = tamed > 0 ? slope.map(Math.abs).sort()[Math.floor((1 - tamed) * slope.length)] : Infinity;
  const weightAt = (at: number): number => weights?.[at % rows.length] ?? 1;
  const slopes = slope.map((value, at) => Math.min(Math.max(value, -most), most) * weightAt(at));
  const curvatures = curvature.map((value, at) => (family.identityLink ? 1 : value) * weightAt(at));
  return { rows, slopes, curvatures, dispersion: sum(slopes.map((value) => value * value)) / sum(curvatures) };
}

/** How much a step for each cell may gain, once it is shrunk by the share that chance explains. */
export function gainOf({ statistic, cells }: Pattern): number {
  const excess = Math.max(0, statistic - CHANCE_LEFT * cells);
  return excess > 0 ? excess ** 2 / statistic : 0;
}

/** Whether a pattern is above what chance gives by so many standard deviations. */
export function isSignificant({ statistic, cells }: Pattern, deviations: number): boolean {
  return statistic > cells + deviations * Math.sqrt(2 * cells);
}

/** Looks for curves and pairs in the residuals, by their histograms on a few bins of each input. */
export class Screen {
  readonly #residuals: Residuals;
  readonly #prior: number;
  readonly #bins = new Map<Input, Uint8Array>();
  /** The slope and curvature of each cell, side by side. */
  readonly #cells = new Float64Array(2 * BINS * BINS);
  readonly #merged = new Float64Array(2 * BINS * BINS);

  constructor(residuals: Residuals) {
    this.#residuals = residuals;
    this.#prior = (PRIOR_ROWS * sum(residuals.curvatures)) / residuals.curvatures.length;
  }

  #binsOf(input: Input): Uint8Array {
    if (!this.#bins.has(input)) {
      const { axis, positions } = input.side(BINS);
      const scale = input.bends ? BINS / (pointCount(axis) - 1) : 1;
      const { rows } = this.#residuals;
      const bins = new Uint8Array(rows.length);
      for (let i = 0; i < rows.length; i++) bins[i] = Math.min(BINS - 1, positions[rows[i]] * scale);
      this.#bins.set(input, bins);
    }
    return this.#bins.get(input) as Uint8Array;
  }

  #count(first: Uint8Array, second: Uint8Array, start: number): void {
    const { slopes, curvatures } = this.#residuals;
    const cells = this.#cells.fill(0);
    for (let i = 0; i < first.length; i++) {
      const at = 2 * (BINS * first[i] + second[i]);
      cells[at] += slopes[start + i];
      cells[at + 1] += curvatures[start + i];
    }
  }

  /** Adds the cells to a pattern, after halving the bins of each side so many times. */
  #addTo(pattern: Pattern, first: number, second: number): void {
    const [cells, merged] = [this.#cells, this.#merged.fill(0)];
    for (let cell = 0; cell < BINS * BINS; cell++) {
      const at = 2 * (BINS * ((cell / BINS) >> first) + ((cell % BINS) >> second));
      merged[at] += cells[2 * cell];
      merged[at + 1] += cells[2 * cell + 1];
    }
    this.#addCells(pattern, merged);
  }

  #addCells(pattern: Pattern, cells: Float64Array): void {
    for (let at = 0; at < cells.length; at += 2) {
      pattern.statistic += (cells[at] * cells[at]) / (cells[at + 1] + this.#prior) / this.#residuals.dispersion;
      pattern.cells += cells[at + 1] / (cells[at + 1] + this.#prior);
    }
  }

  /** The pattern with a cell for each point of a side. */
  pointwise({ axis, positions }: Side): Pattern {
    const { rows, slopes, curvatures } = this.#residuals;
    const points = pointCount(axis);
    const cells = new Float64Array((2 * points * slopes.length) / rows.length);
    for (let k = 0; k < slopes.length; k++) {
      const at = 2 * (Math.floor(k / rows.length) * points + Math.round(positions[rows[k % rows.length]]));
      cells[at] += slopes[k];
      cells[at + 1] += curvatures[k];
    }
    const pattern = { statistic: 0, cells: 0 };
    this.#addCells(pattern, cells);
    return pattern;
  }

  /** The strongest pattern along one input, or on the grid of two, at 8, 4 or 2 bins a side. */
  pattern(a: Input, b: Input = a): Pattern {
    const { rows, slopes } = this.#residuals;
    const patterns = [0, 1, 2].map((): Pattern => ({ statistic: 0, cells: 0 }));
    for (let start = 0; start < slopes.length; start += rows.length) {
      this.#count(this.#binsOf(a), this.#binsOf(b), start);
      for (const [halvings, pattern] of patterns.entries())
        this.#addTo(pattern, a.bends ? halvings : 0, b.bends ? halvings : 0);
    }
    return patterns.reduce((best, next) => (gainOf(next) > gainOf(best) ? next : best));
  }
}

export function pairsAmong(inputs: readonly Input[]): [Input, Input][] {
  return inputs.flatMap((b, k) => inputs.slice(0, k).map((a): [Input, Input] => [a, b]));
}

/** The `most` items that score highest, the highest first. */
export function highest<Item>(items: readonly Item[], most: number, score: (item: Item) => number): [Item, number][] {
  return items
    .map((item): [Item, number] => [item, score(item)])
    .sort(([, a], [, b]) => b - a)
    .slice(0, most);
}
