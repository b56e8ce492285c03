export { type GroupedOptions, groupedKFold } from "./grouped.js";
export { type HoldOutOptions, holdOut } from "./hold-out.js";
export { type FoldOptions, foldsByNumber, kFold, leaveOneOut } from "./k-fold.js";
export { type RepeatedOptions, repeatedKFold } from "./repeated.js";
export type { Split, Splitter } from "./split.js";
export { stratifiedKFold } from "./stratified.js";
export { type TimeOrderedOptions, timeOrdered } from "./time-ordered.js";
