export { checkNumber, checkOptionNames, show } from "@shrinkfit/core";
export { type BinnedParts, binnedMatrix } from "./binned.js";
export { type ColumnMoments, columnMoments, sharesOf } from "./column-moments.js";
export { asMatrix, column, type MatrixInput, type MlMatrixLike, toDense, toRows } from "./convert.js";
export { createDesign } from "./design/create.js";
export type { Design, DesignOptions } from "./design/design.js";
export { checkFinite } from "./finite.js";
export { type GramOptions, gram, rowGram } from "./gram.js";
export { minimumNormSolution } from "./least-squares.js";
export {
  asNumbers,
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
export { RowSpace } from "./row-space.js";
export { pick, range, selectColumns, selectRows, transposeSparse } from "./select.js";
export { Slab } from "./slab.js";
export { momentsCost } from "./sparse-moments.js";
export { Block } from "./wasm/block.js";
export { Cholesky } from "./wasm/cholesky.js";
export { availableThreads, spawn, type Thread } from "./wasm/spawn.js";
export { blend, dot, exceeding, exp, extrapolate, log, logLoss, times, zero } from "./wasm/vector.js";
export { memoryBytes, Workspace, withWorkspace } from "./wasm/workspace.js";
