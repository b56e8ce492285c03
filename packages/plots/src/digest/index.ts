// The bulky parts of a fit, reduced to what is drawn: plain data whose size does not grow with the table.
export { type ClassCurves, type ClassScore, type Outcomes, precisionOf, recallOf } from "./classes.js";
export { type HeldOut, heldOut, type Residuals } from "./held-out.js";
export {
  type ColumnRanking,
  importantColumns,
  importantTerms,
  type Ranking,
  type ShapedColumn,
  shapedColumns,
} from "./importance.js";
export { type PathLine, type PathLines, pathLines } from "./path.js";
export type { RiskGroup } from "./survival.js";
