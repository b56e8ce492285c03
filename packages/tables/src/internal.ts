export { labelKey, writeDate } from "@shrinkfit/cells";
export { FILE_OPTIONS, FORMATS, VALUE_OPTIONS } from "./declarations.js";
export { compareLabels, mergeSpellings } from "./labels.js";
export { toTableAtOnce } from "./memory.js";
export { listNames, nameIndex, noSuchColumn } from "./names.js";
export { at } from "./place.js";
export { readsAlike } from "./settle.js";
export { locateRow, noticesOf, readable } from "./table.js";
