export { labelKey, writeDate } from "@shrinkfit/cells";
export { asText, numbersOf } from "./columns.js";
export { FORMATS } from "./declarations.js";
export { compareLabels, mergeSpellings } from "./labels.js";
export { LIMITS, TableTooLargeError } from "./limits.js";
export { findColumn, getColumn, listNames, nameIndex, noSuchColumn, quote, renameOptions } from "./names.js";
export type { ByteSource, CellOptions, ChunkOptions, Input, ReadOptions } from "./options.js";
export { tableFromColumns, tableFromRecords } from "./plain.js";
export { mergeProfiles, type Profile, type Settlement, settleProfile } from "./profile.js";
export { readChunks, readTable } from "./read.js";
export {
  type Chunk,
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
