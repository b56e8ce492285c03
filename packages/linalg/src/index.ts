export { asMatrix, column, type MatrixInput, type MlMatrixLike, toDense, toRows } from "./convert.js";
export {
  asNumbers,
  type DenseMatrix,
  denseMatrix,
  type Matrix,
  type SparseMatrix,
  show,
  sparseMatrix,
} from "./matrix.js";
export { pick, range, selectColumns, selectRows } from "./select.js";
