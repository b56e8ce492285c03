import { column, createDesign, type Matrix, type SparseMatrix, sparseMatrix, type Workspace } from "@shrinkfit/linalg";
import { resolveFamily } from "../families/resolve.js";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import type { Quadratic } from "../quadratic/quadratic.js";
import { quadraticAdder } from "../quadratic/sum.js";
import { RowSmooth } from "./row-smooth.js";
import type { Smooth } from "./smooth.js";

/** The matrix on the solver's coordinates: a copy for each class, with nothing for the intercept. */
function onCoordinates(
  matrix: Matrix,
  { classes, features, width, factors }: Scaling,
  penaltyFactors?: Float64Array,
): SparseMatrix {
  const [values, rowIndices, columnStarts]: number[][] = [[], [], [0]];
  for (let coordinate = 0; coordinate < classes * width; coordinate++) {
    const j = coordinate % width;
    const multiplier = penaltyFactors?.[j] ?? 1;
    if (j < features && multiplier < Infinity) {
      column(matrix, j).forEach((value, i) => {
        if (value === 0) return;
        values.push(value * factors[j] * Math.sqrt(multiplier));
        rowIndices.push(Math.floor(coordinate / width) * matrix.rows + i);
      });
    }
    columnStarts.push(values.length);
  }
  return sparseMatrix({
    rows: Math.max(1, classes * matrix.rows),
    columns: classes * width,
    values,
    rowIndices,
    columnStarts,
  });
}

/** A loss plus λ·‖matrix·β‖²/2, which is the gaussian loss of the matrix's rows against a target of 0. */
export class TikhonovSmooth implements Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  readonly exact: boolean;
  readonly start: number;
  readonly rounded = false;
  readonly roughness = 0;
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  /** The diagonal of the penalty's own Hessian at λ = 1. */
  readonly stiffnesses: Float64Array;
  readonly #loss: Smooth;
  readonly #penalty: RowSmooth;
  readonly #add: ReturnType<typeof quadraticAdder>;
  #lambda = 0;
  #size = 0;

  constructor(space: Workspace, loss: Smooth, matrix: Matrix, penaltyFactors?: Float64Array) {
    ({
      scaling: this.scaling,
      rows: this.rows,
      exact: this.exact,
      start: this.start,
      variances: this.variances,
    } = loss);
    const rows = onCoordinates(matrix, loss.scaling, penaltyFactors);
    const size = rows.columns;
    const shares = space.scratch(rows.rows).fill(1);
    const design = createDesign(space, rows, {
      shares: space.scratch(rows.rows).fill(1 / rows.rows),
      ones: false,
      factor: () => 1,
    });
    const scaling = { ...loss.scaling, classes: 1, features: size, width: size };
    this.#penalty = new RowSmooth(space, {
      design,
      family: resolveFamily("gaussian"),
      scaling,
      shares,
      y: new Float64Array(rows.rows),
      start: 0,
    });
    this.stiffnesses = this.#penalty.variances.map((variance) => variance * rows.rows);
    this.#loss = loss;
    this.gradient = space.zeros(size);
    this.#add = quadraticAdder(space, size);
  }

  get meanCurvature(): number {
    return this.#loss.meanCurvature;
  }

  weigh(lambda: number): number {
    this.#lambda = lambda;
    const [loss, penalty] = [this.#loss.gradient, this.#penalty.gradient];
    for (let j = 0; j < loss.length; j++) this.gradient[j] = loss[j] + lambda * penalty[j];
    return lambda * this.#size;
  }

  evaluate(set: WorkingSet): number {
    const loss = this.#loss.evaluate(set);
    this.#size = this.#penalty.evaluate(set);
    this.weigh(this.#lambda);
    return loss;
  }

  // Without a kink every coordinate is in the working set, and nothing is extrapolated or swapped.
  complete(): void {}

  extrapolate(): void {}

  hessianColumn(coordinate: number, out: Float64Array): void {
    this.#loss.hessianColumn(coordinate, out);
  }

  refresh(stiffness: number, lift: number): void {
    this.#loss.refresh(stiffness, lift);
    if (this.#penalty.meanCurvature === 0) this.#penalty.refresh(1, 0);
  }

  refreshCost(set: WorkingSet): number {
    return this.#loss.refreshCost(set);
  }

  suitsGram(set: WorkingSet): boolean {
    // Differences are so ill-conditioned that a factor pays even on wide data.
    return set.count <= 3000 || this.#loss.suitsGram(set);
  }

  quadratic(set: WorkingSet, gram: boolean): Quadratic {
    return this.#add(this.#loss.quadratic(set, gram), this.#penalty.quadratic(set, gram), this.#lambda, set.count);
  }
}
