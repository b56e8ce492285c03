import { failure } from "@shrinkfit/core";

/** The most that is read. A file past `rows` or `cells` can still be read in chunks. */
export const LIMITS = {
  columns: 2_000_000,
  rows: 50_000_000,
  /** Rows × columns, or the non-zeros of a sparse table. */
  cells: 250_000_000,
  /** Characters in one row of text. */
  rowLength: 32_000_000,
  /** Bytes of the formats that are parsed whole: JSON; xlsx; and Arrow, or Parquet from a pipe or gzip. */
  jsonBytes: 400_000_000,
  xlsxBytes: 100_000_000,
  binaryBytes: 2_000_000_000,
} as const;

/** The table does not fit in memory. Reading it in chunks would work. */
export class TableTooLargeError extends RangeError {
  override name = "TableTooLargeError";
}

export const count = (value: number): string => Math.round(value).toLocaleString("en");

export function checkColumns(columns: number, source: string): void {
  if (columns <= LIMITS.columns) return;
  const message = `${source} has ${count(columns)} columns, and the limit is ${count(LIMITS.columns)}. Use fewer`;
  throw failure("too-large", message, RangeError);
}

/** `share` is the part of the file that gave these counts, so that a file far past the limit is refused at its start. */
export function checkSize(size: { rows: number; cells: number }, share: number, most: number, source: string): void {
  for (const [unit, limit] of [
    ["rows", LIMITS.rows],
    ["cells", most],
  ] as const) {
    const expected = share > 0 ? size[unit] / share : 0;
    if (size[unit] <= limit && expected <= 1.5 * limit) continue;
    const amount = expected > 1.5 * limit ? `about ${count(expected)}` : `over ${count(limit)}`;
    const advice = "Use a sample of its rows, or stream it";
    const message = `${source} has ${amount} ${unit}, and the limit in memory is ${count(limit)}. ${advice}`;
    throw failure("too-large-for-memory", message, TableTooLargeError);
  }
}
