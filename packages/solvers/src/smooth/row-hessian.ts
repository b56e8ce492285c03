import { blend, type Design, type Workspace, withWorkspace, zero } from "@shrinkfit/linalg/internal";
import type { BoundLoss, Family } from "../families/family.js";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import { GramQuadratic } from "../quadratic/gram.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { ResidualQuadratic } from "../quadratic/residual.js";
import { SharedGramQuadratic } from "../quadratic/shared-gram.js";
import { byClass, type ClassColumns } from "./class-columns.js";
import { RowCosts } from "./row-costs.js";
import { RowCoupling } from "./row-coupling.js";
import { RowWeights } from "./row-weights.js";
import type { Hessian } from "./smooth.js";

// A Gram matrix is out of date once a column owes this share of its curvature to rows that have lost theirs.
const MOSTLY = 0.7;

/** ZᵀWZ, for the columns Z and the rows' curvatures W. */
export class RowHessian implements Hessian {
  readonly costs: RowCosts;
  readonly #space: Workspace;
  readonly #design: Design;
  readonly #scaling: Scaling;
  readonly #columns: ClassColumns;
  readonly #curvatures: Float64Array[];
  readonly #gradient: Float64Array;
  readonly #weights: RowWeights;
  readonly #coupling: RowCoupling | undefined;
  readonly #perRow: Float64Array;
  readonly #gram: GramQuadratic;
  readonly #shared: SharedGramQuadratic | undefined;
  #residual: ResidualQuadratic | undefined;

  /** `terms` and `gradient` are those of the smooth's present point. */
  constructor(
    space: Workspace,
    { design, family, scaling, shares }: { design: Design; family: Family; scaling: Scaling; shares: Float64Array },
    columns: ClassColumns,
    terms: BoundLoss,
    gradient: Float64Array,
  ) {
    this.#space = space;
    this.#design = design;
    this.#scaling = scaling;
    this.#columns = columns;
    this.#curvatures = byClass(terms.curvature, scaling.classes);
    this.#gradient = gradient;
    this.#weights = new RowWeights(space, shares, family);
    this.#coupling = terms.coupling && new RowCoupling(space, design, terms.coupling.bind(terms));
    this.#perRow = space.scratch(design.rows);
    this.#gram = new GramQuadratic(space, gradient.length, (set, from, out) => {
      this.#weights.addHessian(design, set, from, out);
      this.#coupling?.subtractFrom(out, set.members.subarray(0, set.count), from);
    });
    if (family.quadratic && scaling.classes > 1) {
      this.#shared = new SharedGramQuadratic(space, scaling, (listed, from, out) =>
        this.#weights.addHessian(design, listed, from, out),
      );
    }
    const exhaustedAt = (): number => (this.#residual?.exhausted ? this.#residual.count : 0);
    this.costs = new RowCosts(design, columns, exhaustedAt, this.#shared);
  }

  get meanCurvature(): number {
    return this.#weights.total;
  }

  /** What summing in single precision adds to the diagonal, as a share of it. */
  get singleNoise(): number {
    return this.#weights.singleNoise;
  }

  refresh(inflation: number, damping: number): void {
    this.#weights.take(this.#curvatures, inflation, damping);
    this.#coupling?.take(inflation);
    this.#gram.forget();
    this.#shared?.forget();
    this.#residual?.forget();
  }

  outdated(set: WorkingSet): boolean {
    const { classes, width } = this.#scaling;
    const [gram, probe] = [this.#gram, this.#perRow];
    return withWorkspace(1, (space) => {
      const sums = space.zeros(classes * width);
      this.#curvatures.forEach((curvature, k) => {
        const { columns, count } = this.#columns.follow(set).lists[k];
        if (this.#weights.faded(k, curvature, probe) > 0)
          this.#design.dots(columns, count, probe, sums.subarray(k * width));
      });
      return gram.members.some((j, a) => sums[j] ** 2 > MOSTLY * gram.curvatures[a]);
    });
  }

  model(set: WorkingSet, gram: boolean): Quadratic {
    if (this.#shared && (gram || this.costs.suitsSharedGram(set))) return this.#shared.at(set, this.#gradient, gram);
    if (gram) return this.#gram.at(set, this.#gradient);
    const { features, width } = this.#scaling;
    this.#residual ??= new ResidualQuadratic(this.#space, this.#design, this.#weights, this.#columns, width > features);
    // Columns may prove so dependent that one solve without a factor costs more than making one.
    return this.#residual.at(set, this.#gradient, this.costs.productsPerFactor(set));
  }

  column(coordinate: number, out: Float64Array): void {
    const design = this.#design;
    const { features, width } = this.#scaling;
    const k = Math.floor(coordinate / width);
    const j = coordinate - k * width;
    const weights = this.#weights.marginal[k];
    const weighted = this.#perRow;
    zero(weighted, design.rows);
    design.add(j, 1, weights, weighted);
    if (width > features)
      blend(weighted, 1, weights, -design.dot(j, weights) / design.dot(features, weights), design.rows);
    zero(out, out.length);
    withWorkspace(1, (space) => design.dots(space.counting(width), width, weighted, out.subarray(k * width)));
  }
}
