export { asText, numbersOf, writeDate } from "./columns.js";
export { compareLabels, labelKey } from "./labels.js";
export { findColumn, getColumn, quote } from "./names.js";
export type { ByteSource, CellOptions, Input, ReadOptions } from "./options.js";
export { tableFromColumns, tableFromRecords } from "./plain.js";
export {
  type Column,
  type DateOrder,
  type DecimalMark,
  type Format,
  locateRow,
  type NumberColumn,
  type ReadableColumn,
  type Reading,
  readable,
  type SparseColumn,
  type Table,
  type TextColumn,
  type UnreadableColumn,
} from "./table.js";
