export { labelKey, writeDate } from "@shrinkfit/cells";
export { FILE_OPTIONS, VALUE_OPTIONS } from "./declarations.js";
export { compareLabels, mergeSpellings } from "./labels.js";
export { listNames, nameIndex, noSuchColumn } from "./names.js";
export { locateRow } from "./table.js";
