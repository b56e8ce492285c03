import { failure, note, quote, text } from "@shrinkfit/core";
import { gather, peek, tooLargeToParse } from "../bytes/stream.js";
import { decode } from "../bytes/text.js";
import { LIMITS } from "../limits.js";
import { at } from "../place.js";
import { type Batch, type Context, parsing, sliceColumns, slicerOf } from "./batch.js";
import { REMARKS } from "./detect.js";
import { gridBatches, type Rows } from "./grid.js";
import { keyName, parseJson } from "./json-text.js";
import { lineBlocks, lineBytes, narrowBytes } from "./lines.js";
import { isRecord, recordBatcher, recordBatches } from "./records.js";

type Keyed = Record<string, unknown>;

const isRows = (value: unknown): value is unknown[][] =>
  Array.isArray(value) && value.length > 0 && value.every(Array.isArray);

/** Named columns, as arrays or as pandas writes them: `{ "x": { "0": 1.5, "1": 2 } }`. */
function asColumns(document: Keyed, source: string): unknown[][] | undefined {
  const [names, values] = [Object.keys(document).map(keyName), Object.values(document)];
  if (values.length > 0 && values.every(isRecord)) {
    const index = [...new Set(values.flatMap(Object.keys))];
    return values.map((column) => index.map((key) => (Object.hasOwn(column, key) ? column[key] : undefined)));
  }
  if (values.length === 0 || !values.every(Array.isArray)) return undefined;
  const odd = values.findIndex((column) => column.length !== values[0].length);
  if (odd < 0) return values;
  const [column, first] = [{ column: names[odd] }, { column: names[0] }];
  throw failure(
    "uneven-columns",
    text`${source}: column ${column} has ${values[odd].length} rows, but ${first} has ${values[0].length}`,
  );
}

const mixesTypes = (cells: unknown[]): boolean =>
  new Set(cells.filter((cell) => cell !== null && cell !== undefined).map((cell) => typeof cell)).size > 1;

/**
 * Whether the outer keys name rows, as in pandas' `index` layout. The first sign that tells the two ways apart decides:
 * columns have known names, rows are numbered, a column has cells of one type, and there are more rows than columns.
 */
function isKeyedByRow(document: Keyed, { options: { readings } }: Context): boolean {
  const records = Object.values(document);
  if (records.length === 0 || !records.every(isRecord)) return false;
  const [first] = records;
  const [outer, inner] = [document, first].map((record) => Object.keys(record).map(keyName));
  const isKnown = (keys: string[]): number => Number(keys.some((key) => readings?.has(key)));
  const isNumbered = (keys: string[]): number => Number(keys.every((key) => /^\d+$/.test(key)));
  const [firstKey] = Object.keys(first);
  const signs = [
    isKnown(inner) - isKnown(outer),
    isNumbered(outer) - isNumbered(inner),
    Number(mixesTypes(Object.values(first))) - Number(mixesTypes(records.map((record) => record[firstKey]))),
    outer.length - inner.length,
  ];
  return (signs.find((sign) => sign !== 0) ?? 0) > 0;
}

function batchesOf(document: unknown, context: Context): AsyncIterable<Batch> | Iterable<Batch> {
  const { source, notices } = context;
  if (isRows(document)) return gridBatches([{ first: 1, rows: document }], context);
  if (Array.isArray(document)) return recordBatches(document, source);
  if (!isRecord(document)) throw failure("not-a-table", `${source} holds a single JSON value, not a table`);
  if (Array.isArray(document.columns) && isRows(document.data)) {
    const options = { ...context.options, header: true, skip: 0 };
    return gridBatches([{ first: 0, rows: [document.columns, ...document.data] }], { ...context, options });
  }
  const lists = Object.keys(document).filter((key) => Array.isArray(document[key]) && isRecord(document[key][0]));
  const listed = lists.map(keyName).map(quote).join(", ");
  if (lists.length > 1) throw failure("not-a-table", `${source} holds several tables: ${listed}. Save one alone`);
  if (lists.length === 1) {
    notices.push(note("json-layout", `The rows are those under the key ${listed}.`));
    return batchesOf(document[lists[0]], context);
  }
  if (isKeyedByRow(document, context)) return batchesOf(Object.values(document), context);
  const columns = asColumns(document, source);
  if (!columns) return batchesOf([document], context);
  return sliceColumns({ names: Object.keys(document).map(keyName) }, columns.map(slicerOf), columns[0].length);
}

/** One JSON document: an array of objects or of arrays, an object of columns, or an object that wraps its rows. */
export async function* readJson(context: Context): AsyncIterable<Batch> {
  const { file, source, options, notices } = context;
  if ((file?.size ?? 0) > LIMITS.jsonBytes) throw tooLargeToParse(LIMITS.jsonBytes, source);
  const bytes = await gather(options.skip ? lineBytes(context) : narrowBytes(context), LIMITS.jsonBytes, source);
  yield* batchesOf(
    await parsing("JSON", source, () => parseJson(decode(bytes, notices).replace(REMARKS, ""))),
    context,
  );
}

/** The value on each line; `undefined` for a blank one. */
async function* lineValues(context: Context): AsyncIterable<{ first: number; values: unknown[] }> {
  let first = (context.options.skip ?? 0) + 1;
  for await (const block of lineBlocks(context)) {
    const lines = block.replace(REMARKS, "").split("\n").slice(0, -1);
    const values = lines.map((line, i) => {
      try {
        return line.trim() === "" ? undefined : parseJson(line);
      } catch (cause) {
        const place = at({ source: context.source, row: first + i });
        throw failure("bad-row", text`${place} is not JSON: ${(cause as Error).message}`);
      }
    });
    yield { first, values };
    first += lines.length;
  }
}

/** One JSON object, or one array of cells, per line. */
export async function* readJsonLines(context: Context): AsyncIterable<Batch> {
  const { head, all } = await peek(lineValues(context), 1, ({ values }) => values.filter(Boolean).length);
  async function* asRows(): AsyncIterable<Rows> {
    for await (const { first, values } of all)
      yield { first, rows: values.map((row) => (Array.isArray(row) ? row : [row])) };
  }
  if (Array.isArray(head.at(-1)?.values.find(Boolean))) return yield* gridBatches(asRows(), context);
  const toBatch = recordBatcher(context.source);
  for await (const { first, values } of all) {
    const filled = [...values.keys()].filter((i) => values[i] !== undefined);
    yield toBatch(
      filled.map((i) => values[i]),
      filled.map((i) => first + i),
    );
  }
}
