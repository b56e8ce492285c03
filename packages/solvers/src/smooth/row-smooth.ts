import { type Design, dot, times, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { BoundLoss, Family } from "../families/family.js";
import type { Smoothing } from "../families/kind.js";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import { byClass, ClassColumns } from "./class-columns.js";
import { Extrapolator } from "./extrapolator.js";
import { RowHessian } from "./row-hessian.js";
import { RowScreening } from "./row-screening.js";
import type { Costs, Rounding, Smooth } from "./smooth.js";

export interface RowParts {
  design: Design;
  family: Family;
  scaling: Scaling;
  shares: Float64Array;
  y: Float64Array;
  offset?: Float64Array;
  start: number;
}

/** Any family's loss, from the rows themselves. */
export class RowSmooth implements Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  readonly exact: boolean;
  readonly start: number;
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  readonly hessian: RowHessian;
  readonly costs: Costs;
  readonly screening: RowScreening;
  readonly smoothing?: Smoothing;
  readonly #parts: RowParts;
  readonly #terms: BoundLoss;
  /** Views for each class. A residual is the rows' shares times their slopes. */
  readonly #links: Float64Array[];
  readonly #residuals: Float64Array[];
  readonly #columns: ClassColumns;
  readonly #extrapolators: Extrapolator[];

  constructor(space: Workspace, parts: RowParts) {
    const { design, family, scaling, shares } = parts;
    const { classes, features, width } = scaling;
    this.#parts = parts;
    this.scaling = scaling;
    this.rows = design.rows;
    this.exact = family.quadratic;
    this.start = parts.start;
    this.#terms = family.bind(space, parts.y, shares);
    this.smoothing = this.#terms.smoothing;
    this.gradient = space.zeros(classes * width);
    this.#links = byClass(this.#terms.link, classes);
    this.#residuals = byClass(this.#terms.slope, classes);
    this.#columns = new ClassColumns(space, design, classes);
    this.hessian = new RowHessian(space, parts, this.#columns, this.#terms, this.gradient);
    this.costs = this.hessian.costs;
    this.screening = new RowScreening(space, parts, this.#residuals, this.gradient);
    const carried = this.screening.estimates ? [this.gradient, this.#terms.slope] : [this.gradient];
    this.#extrapolators = carried.map((values) => new Extrapolator(space, values));

    this.variances = new Float64Array(classes * width).fill(1);
    for (let j = 0; j < features; j++) {
      this.variances[j] = design.factors[j] ** 2 * (design.sds[j] ** 2 + (width > features ? 0 : design.means[j] ** 2));
    }
    for (let k = 1; k < classes; k++) this.variances.copyWithin(k * width, 0, width);
  }

  get rounding(): Rounding | undefined {
    const { design } = this.#parts;
    if (!design.rounded) return undefined;
    return { hessianNoise: design.single ? this.hessian.singleNoise : 0, entryNoise: 0, refine: () => design.refine() };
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

  extrapolate(ratio: number, exactOn?: WorkingSet): void {
    for (const extrapolator of this.#extrapolators) extrapolator.extrapolate(ratio);
    // Some members had only an estimate last time.
    if (exactOn && ratio !== 0 && this.screening.estimates)
      this.#columns.follow(exactOn).dots(this.#residuals, this.gradient);
  }
}
