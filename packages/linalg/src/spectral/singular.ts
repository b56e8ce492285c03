import type { MatrixInput } from "../convert.js";
import { gram } from "../gram.js";
import type { DenseMatrix, Matrix } from "../matrix.js";
import { triangularFactor } from "../qr.js";
import { denseProduct, scaleColumns, transpose } from "./dense.js";
import { checkedMatrix, type Spectrum, squareSpectrum, symmetricEigen } from "./ml-matrix.js";

/** Up to this condition number XᵀX keeps 10 digits of every singular value, and it is far quicker than a QR. */
const SAFE_TO_SQUARE = 1e3;
const SMALL_WORK = 1e6;

function tallSpectrum(x: Matrix, threads: number): Spectrum {
  if (x.rows * x.columns ** 2 > SMALL_WORK) {
    const { values, vectors } = symmetricEigen(gram(x, { threads }));
    if (values[x.columns - 1] > values[0] / SAFE_TO_SQUARE ** 2) return { values: values.map(Math.sqrt), vectors };
  }
  return squareSpectrum(triangularFactor(x));
}

/** X = U·diag(values)·Vᵀ. U and V have `rank` columns, and the longer one is only worked out on request. */
export interface SingularDecomposition {
  /** min(rows, columns) of them, from the largest down. */
  values: Float64Array;
  /** How many values stand clear of rounding: above ε·max(rows, columns) times the largest. */
  rank: number;
  left(): DenseMatrix;
  right(): DenseMatrix;
  /** The Moore–Penrose inverse V·diag(1/values)·Uᵀ, or for a tall X its transpose. */
  longInverse(): DenseMatrix;
}

export function singularDecomposition(input: MatrixInput, threads: number = Infinity): SingularDecomposition {
  const x = checkedMatrix(input);
  const wide = x.columns > x.rows;
  const tall = wide ? transpose(x) : x;
  const { values, vectors } = tallSpectrum(tall, threads);
  const kept = values.filter((value) => value > Number.EPSILON * Math.max(tall.rows, 8) * values[0]);
  const scaled = (power: number): DenseMatrix =>
    scaleColumns(
      vectors,
      kept.map((value) => value ** power),
    );
  const short = (): DenseMatrix => scaled(0);
  const long = (): DenseMatrix => denseProduct(tall, scaled(-1), threads);
  return {
    values,
    rank: kept.length,
    left: wide ? short : long,
    right: wide ? long : short,
    longInverse: () =>
      kept[0] < SAFE_TO_SQUARE * kept[kept.length - 1]
        ? denseProduct(tall, denseProduct(scaled(-2), transpose(short()), threads), threads)
        : denseProduct(long(), transpose(scaled(-1)), threads),
  };
}

/** From the largest down. */
export function singularValues(x: MatrixInput): Float64Array {
  return singularDecomposition(x).values;
}

/** The number of independent columns, up to rounding. It depends on their scales, so standardize them first. */
export function rank(x: MatrixInput): number {
  return singularDecomposition(x).rank;
}
