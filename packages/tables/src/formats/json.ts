import { tooLargeToParse } from "../bytes/stream.js";
import { decodeText, lineBlocks } from "../bytes/text.js";
import { LIMITS } from "../limits.js";
import { quote } from "../names.js";
import { type Batch, type Context, countFrom, parsing, sliceColumns } from "./batch.js";
import { REMARKS } from "./detect.js";
import { gridBatches } from "./grid.js";
import { isRecord, recordBatcher } from "./records.js";

const PYTHON_NUMBERS: Record<string, string> = { NaN: "null", Infinity: "1e999" };

/** Python writes NaN and Infinity, which JSON does not have. */
function parseJson(text: string): unknown {
  if (!text.includes("NaN") && !text.includes("Infinity")) return JSON.parse(text);
  return JSON.parse(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\b(?:NaN|Infinity)\b/g, (found) => PYTHON_NUMBERS[found] ?? found),
  );
}

const isRows = (value: unknown): value is unknown[][] =>
  Array.isArray(value) && value.length > 0 && value.every(Array.isArray);

/** Named columns, as arrays or as pandas writes them: `{ "x": { "0": 1.5, "1": 2 } }`. */
function asColumns(document: Record<string, unknown>, source: string): unknown[][] | undefined {
  const [names, values] = [Object.keys(document), Object.values(document)];
  if (values.length > 0 && values.every(isRecord)) {
    const index = [...new Set(values.flatMap(Object.keys))];
    return values.map((column) => index.map((key) => (Object.hasOwn(column, key) ? column[key] : undefined)));
  }
  if (values.length === 0 || !values.every(Array.isArray)) return undefined;
  const odd = values.findIndex((column) => column.length !== values[0].length);
  if (odd < 0) return values;
  throw new Error(
    `${source}: column ${quote(names[odd])} has ${values[odd].length} rows, but ${quote(names[0])} has ${values[0].length}`,
  );
}

/** Rows under their numbers, as in pandas' `index` layout: `{ "0": { "x": 1.5 }, "1": { "x": 2 } }`. */
function isKeyedByRow(document: Record<string, unknown>): boolean {
  const isNumbered = (record: object): boolean => Object.keys(record).every((key) => /^\d+$/.test(key));
  const [first] = Object.values(document);
  return isRecord(first) && isNumbered(document) && !isNumbered(first);
}

function batchesOf(document: unknown, context: Context): AsyncIterable<Batch> | Iterable<Batch> {
  const { source, notes } = context;
  if (isRows(document)) return gridBatches([{ first: 1, rows: document }], context);
  if (Array.isArray(document)) return [recordBatcher(source)(document, countFrom(1, document.length))];
  if (!isRecord(document)) throw new Error(`${source} holds a single JSON value, not a table`);
  if (Array.isArray(document.columns) && isRows(document.data)) {
    const options = { ...context.options, header: true, skip: 0 };
    return gridBatches([{ first: 0, rows: [document.columns, ...document.data] }], { ...context, options });
  }
  const lists = Object.keys(document).filter((key) => Array.isArray(document[key]) && isRecord(document[key][0]));
  if (lists.length > 1)
    throw new Error(`${source} holds several tables: ${lists.map(quote).join(", ")}. Save one alone`);
  if (lists.length === 1) {
    notes.push(`The rows are those under the key ${quote(lists[0])}.`);
    return batchesOf(document[lists[0]], context);
  }
  if (isKeyedByRow(document)) return batchesOf(Object.values(document), context);
  const columns = asColumns(document, source);
  return columns ? sliceColumns(Object.keys(document), columns, 1) : batchesOf([document], context);
}

/** One JSON document: an array of objects or of arrays, an object of columns, or an object that wraps its rows. */
export async function* readJson(context: Context): AsyncIterable<Batch> {
  const { file, source, options } = context;
  let text = "";
  for await (const piece of options.skip ? lineBlocks(context) : decodeText(context)) {
    text += piece;
    if (Math.max(text.length, file?.size ?? 0) > LIMITS.jsonBytes) throw tooLargeToParse(LIMITS.jsonBytes, source);
  }
  yield* batchesOf(await parsing("JSON", source, () => parseJson(text.replace(REMARKS, ""))), context);
}

/** One JSON object per line. */
export async function* readJsonLines(context: Context): AsyncIterable<Batch> {
  const toBatch = recordBatcher(context.source);
  let row = context.options.skip ?? 0;
  for await (const block of lineBlocks(context)) {
    const records: unknown[] = [];
    const rowNumbers: number[] = [];
    for (const line of block.replace(REMARKS, "").split("\n").slice(0, -1)) {
      row++;
      if (line.trim() === "") continue;
      try {
        records.push(parseJson(line));
      } catch (cause) {
        throw new Error(`${context.source}, row ${row} is not JSON: ${(cause as Error).message}`, { cause });
      }
      rowNumbers.push(row);
    }
    yield toBatch(records, rowNumbers);
  }
}
