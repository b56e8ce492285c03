import { failure } from "@shrinkfit/core";
import { EigenvalueDecomposition, Matrix as MlMatrix, SingularValueDecomposition } from "ml-matrix";
import { asMatrix, type MatrixInput, toRows } from "../convert.js";
import { checkFinite } from "../finite.js";
import type { DenseMatrix, Matrix } from "../matrix.js";

/** The largest order of an eigenproblem or SVD. Their time grows as its cube, to several seconds here. */
export const MAX_ORDER = 1000;

/** The input is valid, but past a stated limit of size. */
export class TooLargeError extends RangeError {
  override readonly name = "TooLargeError";
}

export function checkOrder({ rows, columns }: Pick<Matrix, "rows" | "columns">): void {
  if (Math.min(rows, columns) <= MAX_ORDER) return;
  throw new TooLargeError(
    `a spectrum is computed for at most ${MAX_ORDER} rows or at most ${MAX_ORDER} columns, but this matrix is ${rows} × ${columns}`,
  );
}

/** A matrix that a spectrum can be computed for, or an error that says why not. */
export function checkedMatrix(input: MatrixInput): Matrix {
  const x = asMatrix(input, "the matrix");
  if (x.rows === 0 || x.columns === 0)
    throw failure("bad-matrix", `the matrix is empty: it is ${x.rows} × ${x.columns}`, RangeError);
  checkOrder(x);
  checkFinite(x, "the matrix");
  return x;
}

/** A copy as an ml-matrix `Matrix`. */
export function toMlMatrix(input: MatrixInput): MlMatrix {
  const x = asMatrix(input);
  return x.rows === 0 ? new MlMatrix(0, x.columns) : new MlMatrix(toRows(x));
}

export interface Spectrum {
  /** From the largest down. */
  values: Float64Array;
  /** Column k is the unit vector of `values[k]`. */
  vectors: DenseMatrix;
}

/** The eigenvalues and eigenvectors of a symmetric matrix. */
export function symmetricEigen(input: MatrixInput): Spectrum {
  const a = toMlMatrix(checkedMatrix(input));
  if (!a.isSquare() || MlMatrix.sub(a, a.transpose()).max() > 1e-10 * MlMatrix.abs(a).max()) {
    throw failure(
      "bad-matrix",
      `the matrix must be symmetric, but this ${a.rows} × ${a.columns} one is not`,
      RangeError,
    );
  }
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(a, { assumeSymmetric: true });
  return {
    values: Float64Array.from(realEigenvalues).reverse(),
    vectors: asMatrix(eigenvectorMatrix.flipRows()) as DenseMatrix,
  };
}

/** The singular values and right singular vectors of a square matrix. */
export function squareSpectrum(a: Matrix): Spectrum {
  const svd = new SingularValueDecomposition(toMlMatrix(a), { computeLeftSingularVectors: false });
  return { values: Float64Array.from(svd.diagonal), vectors: asMatrix(svd.rightSingularVectors) as DenseMatrix };
}
