// For the command and the site. It may change in any release, and loads neither Observable Plot nor Preact.
export { shapedColumns } from "./digest/importance.js";
export { thin } from "./digest/thin.js";
export { capitalized } from "./format.js";
export { basisSentence, referenceSentence, scaleSentence } from "./panels/coefficients.js";
export { heldOutTiles, sizeTile } from "./panels/summary.js";
export { pointLabel } from "./shape-labels.js";
