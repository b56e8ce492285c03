export { type BinnedParts, binnedMatrix } from "./binned.js";
export { type ColumnMoments, columnMoments } from "./column-moments.js";
export { asMatrix, column, type MatrixInput, type MlMatrixLike, toDense, toRows } from "./convert.js";
export { type GramOptions, gram } from "./gram.js";
export { minimumNormSolution } from "./least-squares.js";
export {
  type BinnedBlock,
  type BinnedFactor,
  type BinnedMatrix,
  type DenseMatrix,
  denseMatrix,
  type Matrix,
  type SparseMatrix,
  type StoredMatrix,
  sparseMatrix,
} from "./matrix.js";
export { Moments } from "./moments.js";
export type { MomentsData, MomentsJson, MomentsOptions } from "./moments-data.js";
export { multiply, multiplyTransposed, product } from "./multiply.js";
export { type PivotedFactor, type PivotOptions, pivotedFactor } from "./pivoted.js";
export { type TriangleOptions, triangularFactor } from "./qr.js";
export { selectColumns, selectRows } from "./select.js";
