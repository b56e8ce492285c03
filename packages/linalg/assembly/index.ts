export { histogram, lookUp, sumLines, wideHistogram, widen, wideSum } from "./binned";
export { addColumns, addProducts, dotColumns } from "./blocks";
export { factorRows, removeFactorRow, solveLower, solveUpper } from "./cholesky";
export { exp, log, logLoss } from "./elementary";
export { describe, rescale } from "./moments";
export { mirror } from "./products";
export { addWidened, narrow, timesSingle } from "./single";
export {
  sparseAdd,
  sparseAddColumns,
  sparseDot,
  sparseDotColumns,
  sparseMeasureColumns,
  sparseWeightedDot,
} from "./sparse";
export { addWeighted, blend, copy, dot, exceeding, extrapolate, weightedDot, zero } from "./vector";
