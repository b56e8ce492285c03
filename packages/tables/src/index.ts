export type { DateOrder, DecimalMark, Reading } from "@shrinkfit/cells";
export { asText, numbersOf } from "./columns.js";
export type { ArrowTable } from "./formats/vectors.js";
export { LIMITS, TableTooLargeError } from "./limits.js";
export { type NamedColumns, type TableData, tableFromColumns, tableFromRecords, toTable } from "./memory.js";
export { findColumn, getColumn } from "./names.js";
export type { ByteSource, CellOptions, ChunkOptions, Input, Piece, ReadOptions } from "./options.js";
export { mergeProfiles, type Profile } from "./profile.js";
export { readChunks, readTable } from "./read.js";
export { withReadings } from "./reread.js";
export { type Settlement, settleProfile } from "./settle.js";
export type {
  Chunk,
  Column,
  Format,
  NumberColumn,
  ReadableColumn,
  SparseColumn,
  Table,
  TextColumn,
  UnreadableColumn,
} from "./table.js";
