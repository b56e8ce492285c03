// The bulky parts of a fit, reduced to what is drawn: plain data whose size does not grow with the table.
export { type ClassCurves, type ClassScore, type HeldOut, heldOut, type Residuals } from "./held-out.js";
export { importantTerms, type Ranking } from "./importance.js";
export { type PathLine, type PathLines, pathLines } from "./path.js";
