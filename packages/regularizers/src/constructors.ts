export { elasticNet } from "./elastic-net.js";
export { groupLasso } from "./group-lasso.js";
export { l0 } from "./l0.js";
export { lasso } from "./lasso.js";
export { mcp } from "./mcp.js";
export { ridge } from "./ridge.js";
export { scad } from "./scad.js";
export { tikhonov } from "./tikhonov.js";
