export type { DateOrder, DecimalMark, Reading } from "@shrinkfit/cells";
export { labelKey, writeDate } from "@shrinkfit/cells";
export { quote } from "@shrinkfit/core";
export { asText, numbersOf } from "./columns.js";
export { FORMATS } from "./declarations.js";
export type { ArrowTable } from "./formats/vectors.js";
export { compareLabels, mergeSpellings } from "./labels.js";
export { LIMITS, TableTooLargeError } from "./limits.js";
export { type NamedColumns, type TableData, tableFromColumns, tableFromRecords, toTable } from "./memory.js";
export { findColumn, getColumn, listNames, nameIndex, noSuchColumn } from "./names.js";
export type { ByteSource, CellOptions, ChunkOptions, Input, Piece, ReadOptions } from "./options.js";
export { mergeProfiles, type Profile } from "./profile.js";
export { readChunks, readTable } from "./read.js";
export { withReadings } from "./reread.js";
export { type Settlement, settleProfile } from "./settle.js";
export {
  type Chunk,
  type Column,
  type Format,
  locateRow,
  type NumberColumn,
  type ReadableColumn,
  readable,
  type SparseColumn,
  type Table,
  type TextColumn,
  type UnreadableColumn,
} from "./table.js";
