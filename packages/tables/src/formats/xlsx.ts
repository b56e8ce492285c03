import { MILLISECONDS_PER_DAY } from "@shrinkfit/cells";
import { failure, note, quote, text } from "@shrinkfit/core";
import type { Sheet, ReadOptions as WorkbookOptions } from "hucre";
import { readXlsx as readWorkbook } from "hucre/xlsx";
import { gather } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { listNames, nameIndex } from "../names.js";
import { type Batch, type Context, parsing } from "./batch.js";
import { gridBatches } from "./grid.js";
import { isEmpty } from "./layout.js";

/** The sheets of cells. The library cannot tell a sheet that holds only a chart until it fails on it. */
async function readSheets(bytes: Uint8Array, options: WorkbookOptions, charts: string[] = []): Promise<Sheet[]> {
  try {
    return (await readWorkbook(bytes, { sheets: ({ name }) => !charts.includes(name), ...options })).sheets;
  } catch (error) {
    const chart = /missing worksheet file for sheet "(.*)"/.exec((error as Error).message)?.[1];
    if (chart === undefined || charts.includes(chart)) throw error;
    return readSheets(bytes, options, [...charts, chart]);
  }
}

/** The sheet asked for, or else the first visible one that looks like data and not like a cover page. */
function chooseSheet(all: Sheet[], { options: { sheet }, source, notices }: Context): Sheet {
  const visible = all.filter(({ hidden, veryHidden }) => !hidden && !veryHidden);
  const sheets = visible.length > 0 ? visible : all;
  const names = all.map(({ name }) => name);
  if (sheet !== undefined) {
    const named = typeof sheet === "string" ? all[nameIndex(names)(sheet)] : undefined;
    const chosen = named ?? sheets[Number(sheet) - 1];
    if (chosen) return chosen;
    throw failure("no-such-sheet", `${source} has no sheet ${quote(String(sheet))}; it has ${listNames(names)}`);
  }
  const sizes = sheets.map(({ rows }) => rows.filter((row) => row.filter((cell) => !isEmpty(cell)).length > 1).length);
  const largest = Math.max(...sizes);
  const chosen = sheets[sizes.findIndex((size) => size === largest || size >= Math.min(largest / 2, 20))];
  const message = text`Of the sheets ${listNames(names)}, ${quote(chosen.name)} is read; ${{ option: "sheet" }} picks another.`;
  if (all.length > 1) notices.push(note("sheet", message));
  return chosen;
}

/** Whether a number format shows hours, minutes or seconds, and no date: `h:mm` or `[h]:mm:ss`. */
function showsTimeAlone(format: string): boolean {
  const codes = format.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]/gi, "");
  return /[hs]|\[m+\]/i.test(codes) && !/[dy]/i.test(codes);
}

const EPOCH_1904 = Date.UTC(1904, 0, 1);

/** Turns times of day and durations, which come as dates around 1900, into seconds. */
async function mendTimes({ name, rows, cells = new Map() }: Sheet, bytes: Uint8Array): Promise<void> {
  const isTime = new Map<string, boolean>();
  let exact: Sheet | undefined;
  for (const [place, { style }] of cells) {
    const format = style?.numFmt ?? "";
    if (!isTime.has(format)) isTime.set(format, showsTimeAlone(format));
    if (!isTime.get(format)) continue;
    // The calendar of 1900 has a day that never was, so only that of 1904 gives back the cell's number.
    exact ??= (await readSheets(bytes, { sheets: [name], dateSystem: "1904" }))[0];
    const [row, column] = place.split(",").map(Number);
    const time = exact.rows[row]?.[column];
    if (!(time instanceof Date)) continue;
    const milliseconds = time.getTime() - EPOCH_1904;
    const hidesDate = !/\[[hms]+\]/i.test(format) && milliseconds > 10_000 * MILLISECONDS_PER_DAY;
    if (!hidesDate) rows[row][column] = milliseconds / 1000;
  }
}

/** Gives each merged cell its value. One in a row without numbers is a caption, which is not repeated across. */
function fillMerged({ rows, merges = [] }: Sheet): void {
  for (const { startRow, endRow, startCol, endCol } of merges) {
    const value = rows[startRow]?.[startCol] ?? null;
    const isCaption = !rows[startRow]?.some((cell) => typeof cell === "number");
    if (isCaption && startCol < endCol) continue;
    for (const row of rows.slice(startRow, endRow + 1)) row.fill(value, startCol, endCol + 1);
  }
}

export async function* readXlsx(context: Context): AsyncIterable<Batch> {
  const { source, options } = context;
  const bytes = await gather(context.bytes, LIMITS.xlsxBytes, source);
  const kind = "an xlsx workbook (unpack any other zip file first)";
  const sheets = await parsing(kind, source, () => readSheets(bytes, { readStyles: true }));
  if (sheets.length === 0) throw failure("no-rows", `${source} has no sheets`);
  const sheet = chooseSheet(sheets, context);
  await mendTimes(sheet, bytes);
  fillMerged(sheet);
  const skip = options.skip ?? 0;
  const rows = sheet.rows.slice(skip);
  // A table need not start in column A, and cells that are only formatted may lie beyond it.
  let [left, right] = [Number.POSITIVE_INFINITY, 0];
  for (const row of rows) {
    const first = row.findIndex((cell) => !isEmpty(cell));
    if (first < 0) continue;
    left = Math.min(left, first);
    right = Math.max(right, row.findLastIndex((cell) => !isEmpty(cell)) + 1);
  }
  yield* gridBatches([{ first: skip + 1, rows: rows.map((row) => row.slice(left, right)) }], context);
}
