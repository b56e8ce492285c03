import { column, type Matrix, type SparseMatrix, sparseMatrix } from "@shrinkfit/linalg";
import { createDesign, type Workspace } from "@shrinkfit/linalg/internal";
import { resolveFamily } from "../families/resolve.js";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import { quadraticAdder } from "../quadratic/sum.js";
import { RowSmooth } from "./row-smooth.js";
import type { Costs, Hessian, Smooth, SmoothPenalty } from "./smooth.js";

// Differences are so ill-conditioned that a factor of up to this size pays even on wide data.
const WORTH_FACTORING = 3000;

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
  readonly smoothing: Smooth["smoothing"];
  readonly gradient: Float64Array;
  readonly variances: Float64Array;
  readonly hessian: Hessian;
  readonly costs: Costs;
  readonly penalty: SmoothPenalty;
  readonly #loss: Smooth;
  readonly #matrixLoss: RowSmooth;
  #lambda = 0;
  #size = 0;

  constructor(space: Workspace, loss: Smooth, matrix: Matrix, penaltyFactors?: Float64Array) {
    ({
      scaling: this.scaling,
      rows: this.rows,
      exact: this.exact,
      start: this.start,
      smoothing: this.smoothing,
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
    this.#matrixLoss = new RowSmooth(space, {
      design,
      family: resolveFamily("gaussian"),
      scaling,
      shares,
      y: new Float64Array(rows.rows),
      start: 0,
    });
    this.#loss = loss;
    this.gradient = space.zeros(size);
    const { hessian: own, variances } = this.#matrixLoss;
    const add = quadraticAdder(space, size);
    this.hessian = {
      get meanCurvature() {
        return loss.hessian.meanCurvature;
      },
      refresh(inflation, damping) {
        loss.hessian.refresh(inflation, damping);
        if (own.meanCurvature === 0) own.refresh(1, 0);
      },
      model: (set, gram) => add(loss.hessian.model(set, gram), own.model(set, gram), this.#lambda, set.count),
      column: (coordinate, out) => loss.hessian.column(coordinate, out),
    };
    this.costs = {
      suitsGram: (set) => set.count <= WORTH_FACTORING || loss.costs.suitsGram(set),
      refreshCost: (set) => loss.costs.refreshCost(set),
    };
    this.penalty = {
      diagonal: variances.map((variance) => variance * rows.rows),
      setLambda: (lambda) => this.#setLambda(lambda),
    };
  }

  #setLambda(lambda: number): number {
    this.#lambda = lambda;
    const [loss, penalty] = [this.#loss.gradient, this.#matrixLoss.gradient];
    for (let j = 0; j < loss.length; j++) this.gradient[j] = loss[j] + lambda * penalty[j];
    return lambda * this.#size;
  }

  evaluate(set: WorkingSet): number {
    const loss = this.#loss.evaluate(set);
    this.#size = this.#matrixLoss.evaluate(set);
    this.#setLambda(this.#lambda);
    return loss;
  }

  // Without a kink every coordinate is in the working set, and nothing is screened or extrapolated.
  extrapolate(): void {}
}
