import readWorkbook, { type Sheet } from "read-excel-file/universal";
import { gather } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { listNames, nameIndex, quote } from "../names.js";
import { type Batch, type Context, parsing } from "./batch.js";
import { gridBatches } from "./grid.js";
import { isEmpty } from "./layout.js";

/** The sheet asked for, or else the first that looks like data and not like a cover page. */
function chooseSheet(sheets: Sheet[], { options: { sheet }, source, notes }: Context): Sheet {
  const names = sheets.map((other) => other.sheet);
  if (sheet !== undefined) {
    const named = typeof sheet === "string" ? sheets[nameIndex(names)(sheet)] : undefined;
    const chosen = named ?? sheets[Number(sheet) - 1];
    if (!chosen) throw new Error(`${source} has no sheet ${quote(String(sheet))}; it has ${listNames(names)}`);
    return chosen;
  }
  const sizes = sheets.map(({ data }) => data.filter((row) => row.filter((cell) => !isEmpty(cell)).length > 1).length);
  const largest = Math.max(...sizes);
  const chosen = sheets[sizes.findIndex((size) => size === largest || size >= Math.min(largest / 2, 20))];
  if (sheets.length > 1)
    notes.push(`Of the sheets ${listNames(names)}, ${quote(chosen.sheet)} is read; \`sheet\` picks another.`);
  return chosen;
}

export async function* readXlsx(context: Context): AsyncIterable<Batch> {
  const { source, options } = context;
  const bytes = await gather(context.bytes, LIMITS.xlsxBytes, source);
  const sheets = await parsing("an xlsx workbook (unpack any other zip file first)", source, () => readWorkbook(bytes));
  if (sheets.length === 0) throw new Error(`${source} has no sheets`);
  const skip = options.skip ?? 0;
  const rows = chooseSheet(sheets, context).data.slice(skip);
  // A table need not start in column A.
  const margin = rows.reduce((least, row) => {
    const first = row.findIndex((cell) => !isEmpty(cell));
    return first < 0 ? least : Math.min(least, first);
  }, Number.POSITIVE_INFINITY);
  yield* gridBatches([{ first: skip + 1, rows: margin > 0 ? rows.map((row) => row.slice(margin)) : rows }], context);
}
