import { type DenseMatrix, denseMatrix, multiply, toDense } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import { legendre } from "@shrinkfit/transforms";
import type { Random } from "@shrinkfit/validation";
import { range, sum } from "d3-array";
import { MODEL_DEGREE, ROWS, TARGET_DEGREES } from "./controls.js";

/** Textbook weight decay: the constant is a column like any other, and is penalized. Its λ is n times Shrinkfit's. */
export const DECAY = { penalty: ridge(), intercept: false, standardize: false } as const;

const basis = legendre({ degree: Math.max(...TARGET_DEGREES), range: [-1, 1] }).fit([[-1], [1]]);

/** P₀ … P₁₀₀ at each x. */
export function legendreColumns(x: readonly number[]): DenseMatrix {
  const terms = toDense(basis.apply(x.map((value) => [value])));
  const values = new Float64Array(terms.values.length + x.length).fill(1);
  values.set(terms.values, x.length);
  return denseMatrix({ rows: x.length, columns: terms.columns + 1, values });
}

export function upTo({ rows, values }: DenseMatrix, degree: number): DenseMatrix {
  return denseMatrix({ rows, columns: degree + 1, values: values.subarray(0, rows * (degree + 1)) });
}

export function evaluate(columns: DenseMatrix, weights: ArrayLike<number>): Float64Array {
  return multiply(upTo(columns, weights.length - 1), weights);
}

export interface Draw {
  x: number[];
  columns: DenseMatrix;
  /** The columns that the model has. */
  model: DenseMatrix;
  /** Of variance 1. */
  noise: number[];
  /** The Legendre weights of a random target of this degree, whose mean square is 1 on average. */
  target(degree: number): number[];
}

export function draw(random: Random): Draw {
  const x = range(ROWS).map(() => 2 * random.uniform() - 1);
  const columns = legendreColumns(x);
  const normals = range(columns.columns).map(random.normal);
  return {
    x,
    columns,
    model: upTo(columns, MODEL_DEGREE),
    noise: x.map(random.normal),
    target(degree) {
      const scale = Math.sqrt(sum(range(degree + 1), (q) => 1 / (2 * q + 1)));
      return normals.slice(0, degree + 1).map((value) => value / scale);
    },
  };
}

/** The mean squared gap over [−1, 1] between two Legendre series. */
export function gap(weights: ArrayLike<number>, target: readonly number[]): number {
  let total = 0;
  for (let q = 0; q < Math.max(weights.length, target.length); q++) {
    total += ((q < weights.length ? weights[q] : 0) - (q < target.length ? target[q] : 0)) ** 2 / (2 * q + 1);
  }
  return total;
}
