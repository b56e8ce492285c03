import {
  column,
  type DenseMatrix,
  denseMatrix,
  minimumNormSolution,
  multiply,
  multiplyTransposed,
  pivotedFactor,
  selectColumns,
  toDense,
  triangularFactor,
} from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { StandardizedProblem } from "../gradient/standardized.js";
import { targetLessOffset } from "../smooth/from-rows.js";
import { DEPENDENT } from "./ordering.js";
import { Triangle } from "./triangle.js";

/** The standardized columns and, last, the centred target, in no more rows than it takes to keep their products. */
function augmented(problem: StandardizedProblem): DenseMatrix {
  const { rows, settings, shares, shifts, factors, features, targetMean } = problem;
  const last = targetLessOffset(rows).map((value) => value - (settings.intercept ? targetMean : 0));
  if (rows.x.rows > features) return triangularFactor(rows.x, { weights: shares, shifts, factors, last });
  // The extra column comes back as the rows' roots.
  const wide = problem.columns(range(features + 1));
  const target = column(wide, features);
  target.set(target.map((root, i) => root * last[i]));
  return wide;
}

/** A least-squares problem cut down to one row for each independent column. */
export class Reduced {
  readonly rank: number;
  readonly #matrix: DenseMatrix;
  readonly #pivots: number[];
  readonly #features: number;
  readonly #floor: number;

  constructor(problem: StandardizedProblem) {
    const { features } = problem;
    const { taken, rowsOfR, remainder } = pivotedFactor(augmented(problem), {
      candidates: features,
      dependent: DEPENDENT,
    });
    const rank = taken.length;
    const values = new Float64Array(rank * (features + 1));
    for (let j = 0; j <= features; j++) {
      for (let i = 0; i < rank; i++) values[j * rank + i] = rowsOfR.values[i * rowsOfR.rows + j];
    }
    this.rank = rank;
    this.#matrix = denseMatrix({ rows: rank, columns: features + 1, values });
    this.#pivots = taken;
    this.#features = features;
    this.#floor = column(remainder, features).reduce((sum, value) => sum + value * value, 0);
  }

  /** A fresh root for the search. */
  triangle(): Triangle {
    const order = [...new Set([...this.#pivots, ...range(this.#features)])];
    const triangle = new Triangle();
    triangle.resize(this.rank, order.length);
    triangle.features.set(order);
    triangle.target.set(column(this.#matrix, this.#features));
    triangle.floor = this.#floor;
    for (const [place, j] of order.entries()) {
      const values = column(this.#matrix, j);
      for (let i = 0; i < values.length; i++) triangle.values[i * order.length + place] = values[i];
    }
    return triangle;
  }

  /** The least-squares fit on some features. */
  solve(support: number[]): { values: Float64Array; loss: number; kktViolation: number } {
    const chosen = selectColumns(this.#matrix, support);
    const values =
      support.length > 0
        ? minimumNormSolution(toDense(selectColumns(this.#matrix, [...support, this.#features])))
        : new Float64Array(0);
    const fitted = multiply(chosen, values);
    const residual = column(this.#matrix, this.#features).map((value, i) => value - fitted[i]);
    return {
      values,
      loss: residual.reduce((sum, value) => sum + value * value, this.#floor) / 2,
      kktViolation: multiplyTransposed(chosen, residual).reduce((most, slope) => Math.max(most, Math.abs(slope)), 0),
    };
  }
}
