/** The functions of assembly/index.ts, which documents them. Addresses and strides are in bytes. */
export type Kernels = Record<
  | "addColumns"
  | "addProducts"
  | "addWeighted"
  | "addWidened"
  | "blend"
  | "copy"
  | "describe"
  | "dot"
  | "dotColumns"
  | "exceeding"
  | "exp"
  | "extrapolate"
  | "factorRows"
  | "histogram"
  | "log"
  | "logLoss"
  | "lookUp"
  | "mirror"
  | "narrow"
  | "removeFactorRow"
  | "rescale"
  | "solveLower"
  | "solveUpper"
  | "sparseAdd"
  | "sparseAddColumns"
  | "sparseDot"
  | "sparseDotColumns"
  | "sparseMeasureColumns"
  | "sparseWeightedDot"
  | "sumLines"
  | "timesSingle"
  | "weightedDot"
  | "wideHistogram"
  | "widen"
  | "wideSum"
  | "zero",
  (...parameters: number[]) => number
>;

/** Empty until the runtime starts, which it does before any array exists that a kernel could be called on. */
export const kernels: Kernels = {} as Kernels;
