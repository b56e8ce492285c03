// For the other Shrinkfit packages. It may change in any release.

export { sharesOf } from "./column-moments.js";
export { stored } from "./convert.js";
export { createDesign } from "./design/create.js";
export type { Design, DesignOptions } from "./design/design.js";
export { checkFinite } from "./finite.js";
export { rowGram } from "./gram.js";
export * from "./index.js";
export { asNumbers } from "./matrix.js";
export { RowSpace } from "./row-space.js";
export { pick, range, transposeSparse } from "./select.js";
export { Slab } from "./slab.js";
export { momentsCost } from "./sparse-moments.js";
export { Block } from "./wasm/block.js";
export { Cholesky } from "./wasm/cholesky.js";
export { addCrossProducts } from "./wasm/cross-products.js";
export { availableThreads, spawn, type Thread } from "./wasm/spawn.js";
export { blend, dot, exceeding, exp, extrapolate, log, logLoss, times, zero } from "./wasm/vector.js";
export { memoryBytes, Workspace, withWorkspace } from "./wasm/workspace.js";
