export { factorRows, removeFactorRow, solveFactored } from "./cholesky";
export { addColumns, dotColumns } from "./columns";
export { exp, log } from "./elementary";
export { describe, rescale } from "./moments";
export { addProducts, mirror } from "./products";
export { sparseAdd, sparseAddColumns, sparseDot, sparseDotColumns, sparseWeightedDot } from "./sparse";
export { addWeighted, blend, dot, exceeding, weightedDot, zero } from "./vector";
