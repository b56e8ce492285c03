import { blend, type Design, dot, exceeding, times, type Workspace, withWorkspace, zero } from "@shrinkfit/linalg";
import type { BoundLoss, Family } from "../families/family.js";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import { GramQuadratic } from "../quadratic/gram.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { ResidualQuadratic } from "../quadratic/residual.js";
import { ClassColumns } from "./class-columns.js";
import { RowWeights } from "./row-weights.js";
import { Screen } from "./screen.js";
import type { Smooth } from "./smooth.js";
import { Trend } from "./trend.js";

export interface RowParts {
  design: Design;
  family: Family;
  scaling: Scaling;
  shares: Float64Array;
  y: Float64Array;
  offset?: Float64Array;
  start: number;
}

const LARGEST_GRAM = 6000;
const AFFORDABLE_GRAM = 2000;
const SMALL_GRAM = 100;
const RETRY_GROWTH = 1.5;
// A group's curvature changes with every step, so one solve takes several factors.
const FACTORS_FOR_GROUPS = 8;

function split(values: Float64Array, parts: number): Float64Array[] {
  const length = values.length / parts;
  return Array.from({ length: parts }, (_, k) => values.subarray(k * length, (k + 1) * length));
}

/** Any family's loss, from the rows themselves. */
export class RowSmooth implements Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  readonly exact: boolean;
  readonly start: number;
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  readonly #space: Workspace;
  readonly #parts: RowParts;
  readonly #terms: BoundLoss;
  /** Views for each class. A residual is the rows' shares times their slopes. */
  readonly #links: Float64Array[];
  readonly #residuals: Float64Array[];
  readonly #gradients: Float64Array[];
  readonly #columns: ClassColumns;
  readonly #weights: RowWeights;
  readonly #listed: Int32Array;
  readonly #slopes: Float64Array;
  readonly #screens: Screen[] = [];
  readonly #trends: Trend[];
  readonly #gram: GramQuadratic;
  #residual: ResidualQuadratic | undefined;

  constructor(space: Workspace, parts: RowParts) {
    const { design, family, scaling, shares } = parts;
    const { classes, features, width } = scaling;
    this.#space = space;
    this.#parts = parts;
    this.scaling = scaling;
    this.rows = design.rows;
    this.exact = family.quadratic ?? false;
    this.start = parts.start;
    this.#terms = family.bind(space, parts.y, shares);
    this.gradient = space.zeros(classes * width);
    this.#links = split(this.#terms.link, classes);
    this.#residuals = split(this.#terms.slope, classes);
    this.#gradients = split(this.gradient, classes);
    this.#columns = new ClassColumns(space, design, classes);
    this.#weights = new RowWeights(space, shares, family);
    this.#listed = space.integers(width);
    this.#slopes = space.scratch(classes * width);
    this.#gram = new GramQuadratic(space, classes * width, (set, from, out) =>
      this.#weights.addHessian(design, set, from, out),
    );
    this.#trends = [new Trend(space, this.gradient)];

    this.variances = new Float64Array(classes * width).fill(1);
    for (let j = 0; j < features; j++) {
      this.variances[j] = design.factors[j] ** 2 * (design.sds[j] ** 2 + (width > features ? 0 : design.means[j] ** 2));
    }
    for (let k = 1; k < classes; k++) this.variances.copyWithin(k * width, 0, width);

    if (features > Math.max(500, design.kind === "dense" ? 2 * design.rows : 0)) {
      const { means, shifts, sds, factors } = design;
      const lengths = space.zeros(width);
      for (let j = 0; j < features; j++) lengths[j] = factors[j] * Math.sqrt(sds[j] ** 2 + (means[j] - shifts[j]) ** 2);
      this.#screens = Array.from({ length: classes }, () => new Screen(space, design, lengths, shares));
      this.#trends.push(new Trend(space, this.#terms.slope));
    }
  }

  get meanCurvature(): number {
    return this.#weights.total;
  }

  get rounded(): boolean {
    return this.#parts.design.rounded;
  }

  get roughness(): number {
    return this.#parts.design.single ? this.#weights.roughness : 0;
  }

  refine(): void {
    this.#parts.design.refine();
  }

  evaluate(set: WorkingSet): number {
    const { shares, offset } = this.#parts;
    const { link, loss } = this.#terms;
    if (offset) link.set(offset);
    else zero(link, link.length);
    this.#columns.follow(set).combine(undefined, set.count, set.values, this.#links);
    this.#terms.evaluate();
    for (const residual of this.#residuals) times(residual, 1, residual, shares, this.rows);
    this.#columns.dots(this.#residuals, this.gradient);
    return dot(shares, loss, this.rows);
  }

  complete({ members, count }: WorkingSet, scales: Float64Array, level: number): void {
    const { width } = this.scaling;
    const { gradient: all } = this;
    // A screen writes its estimates over the members' exact slopes too.
    const covered = this.#screens.length > 0 ? count : 0;
    const exact = this.#slopes;
    for (let a = 0; a < covered; a++) exact[a] = all[members[a]];
    this.#gradients.forEach((gradient, k) => {
      const own = scales.subarray(k * width, (k + 1) * width);
      if (this.#screens[k]) this.#screens[k].estimate(this.#residuals[k], own, level, gradient);
      else {
        const outsiders = exceeding(gradient, own, Number.MAX_VALUE, own, 0, this.#listed);
        this.#parts.design.dots(this.#listed, outsiders, this.#residuals[k], gradient);
      }
    });
    for (let a = 0; a < covered; a++) all[members[a]] = exact[a];
  }

  sharpen(coordinates: ArrayLike<number>): void {
    const { width } = this.scaling;
    for (let k = 0; k < this.#screens.length; k++) {
      let count = 0;
      for (let m = 0; m < coordinates.length; m++) {
        const j = coordinates[m] - k * width;
        if (j >= 0 && j < width) this.#listed[count++] = j;
      }
      this.#parts.design.dots(this.#listed, count, this.#residuals[k], this.#gradients[k]);
    }
  }

  arrange(set: WorkingSet): void {
    if (this.#parts.design.kind === "sparse" && !set.terms.penalty.groups && set.terms.convex)
      this.#columns.sortByLength(set);
  }

  extrapolate(ratio: number, exactOn?: WorkingSet): void {
    for (const trend of this.#trends) trend.extrapolate(ratio);
    // Some members had only an estimate last time.
    if (exactOn && ratio !== 0 && this.#screens.length > 0)
      this.#columns.follow(exactOn).dots(this.#residuals, this.gradient);
  }

  refresh(stiffness: number, lift: number): void {
    this.#weights.take(split(this.#terms.curvature, this.scaling.classes), stiffness, lift);
    this.#gram.forget();
    this.#residual?.forget();
  }

  outdated(set: WorkingSet): boolean {
    const { classes, width } = this.scaling;
    const [gram, probe, { design }] = [this.#gram, this.#terms.loss, this.#parts];
    return withWorkspace(1, (space) => {
      const sums = space.zeros(classes * width);
      split(this.#terms.curvature, classes).forEach((curvature, k) => {
        const { columns, count } = this.#columns.follow(set).lists[k];
        if (this.#weights.faded(k, curvature, probe) > 0) design.dots(columns, count, probe, sums.subarray(k * width));
      });
      return gram.members.some((j, a) => sums[j] ** 2 > 0.7 * gram.curvatures[a]);
    });
  }

  refreshCost(set: WorkingSet): number {
    if (!this.suitsGram(set)) return 0;
    // In nanoseconds, roughly.
    const { count } = set;
    const { entries } = this.#columns;
    const dense = this.#parts.design.kind === "dense";
    const iteration = 20_000 + entries * (dense ? 0.3 : 1.5) + 8 * this.#terms.link.length + 1.5 * count * count;
    return (entries * (1 + count * (dense ? 0.04 : 0.5)) + count ** 3 / 50 + 3 * count * count) / iteration;
  }

  suitsGram(set: WorkingSet): boolean {
    const { count } = set;
    const { entries } = this.#columns.follow(set);
    const residual = this.#residual;
    // A factor's cost grows faster than that of doing without, which therefore gets another try on a larger set.
    if (count <= SMALL_GRAM || (residual?.exhausted && count < RETRY_GROWTH * residual.count))
      return count <= AFFORDABLE_GRAM;
    if (this.#parts.design.kind === "sparse") return count <= AFFORDABLE_GRAM && count * count <= entries / 2;
    return count <= LARGEST_GRAM && count <= Math.max(1200, 3 * this.#terms.link.length);
  }

  quadratic(set: WorkingSet, gram: boolean): Quadratic {
    if (gram) return this.#gram.at(set, this.gradient);
    const { features, width } = this.scaling;
    this.#residual ??= new ResidualQuadratic(
      this.#space,
      this.#parts.design,
      this.#weights,
      this.#columns,
      width > features,
    );
    // Columns may prove so dependent that one solve without a factor costs more than making one.
    const { count } = set;
    const { entries } = this.#columns.follow(set);
    const factors = set.terms.penalty.groups ? FACTORS_FOR_GROUPS : 1;
    const patience =
      count <= AFFORDABLE_GRAM ? count / 4 + (factors * count ** 3) / (100 * entries + 2000 * count) : Infinity;
    return this.#residual.at(set, this.gradient, patience);
  }

  hessianColumn(coordinate: number, out: Float64Array): void {
    const { design } = this.#parts;
    const { features, width } = this.scaling;
    const k = Math.floor(coordinate / width);
    const j = coordinate - k * width;
    const weights = this.#weights.marginal[k];
    const spread = this.#terms.loss;
    zero(spread, this.rows);
    design.add(j, 1, weights, spread);
    if (width > features) blend(spread, 1, weights, -design.dot(j, weights) / design.dot(features, weights), this.rows);
    for (let column = 0; column < width; column++) this.#listed[column] = column;
    zero(out, out.length);
    design.dots(this.#listed, width, spread, out.subarray(k * width));
  }
}
