import {
  type AsyncBuffer,
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  parquetMetadataAsync,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { Scratch } from "../bytes/scratch.js";
import { gather, sourceOf } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { type Batch, batchRows, type Context, countFrom, parsing, storedNames } from "./batch.js";
import { type PagedFile, readPages } from "./parquet-pages.js";
import { durationUnits, type ParquetType, parquetType } from "./parquet-types.js";

/** hyparquet unpacks Snappy itself, but several times slower than the WebAssembly that comes with the other codecs. */
async function compressorsFor({ row_groups }: FileMetaData): Promise<Compressors | undefined> {
  const packed = row_groups.some(({ columns }) => columns.some(({ meta_data }) => meta_data?.codec !== "UNCOMPRESSED"));
  return packed ? (await import("hyparquet-compressors")).compressors : undefined;
}

/** Hands out the next cells of a column, as many at a time as are asked for. */
type Cursor = (count: number) => Promise<ArrayLike<unknown>>;

function cursorOn(pages: AsyncIterator<DecodedArray>): Cursor {
  let page: DecodedArray = [];
  let at = 0;
  const next = async (most: number): Promise<DecodedArray> => {
    if (at === page.length) {
      const { done, value } = await pages.next();
      if (done) throw new Error("a column has fewer rows than its row group");
      [page, at] = [value, 0];
    }
    const start = at;
    at = Math.min(page.length, at + most);
    return Array.isArray(page) ? page.slice(start, at) : page.subarray(start, at);
  };
  return async (count: number): Promise<ArrayLike<unknown>> => {
    const first = await next(count);
    if (first.length === count) return first;
    const cells: unknown[] = Array.from<unknown>(first);
    while (cells.length < count) for (const cell of await next(count - cells.length)) cells.push(cell);
    return cells;
  };
}

/** Lists and records are never features, so they are not decoded: an empty list stands for each cell. */
function openColumns(
  paged: PagedFile,
  schema: SchemaTree,
  types: readonly ParquetType[],
  group: RowGroup,
  scratches: readonly Scratch[],
): Cursor[] {
  const chunks = new Map(group.columns.map(({ meta_data }) => [meta_data?.path_in_schema[0], meta_data]));
  return schema.children.map((child, j): Cursor => {
    const { name, repetition_type } = child.element;
    if (child.children.length > 0 || repetition_type === "REPEATED") return async (count) => new Array(count).fill([]);
    const column = chunks.get(name);
    if (!column) throw new Error(`a row group lacks the column ${name}`);
    return cursorOn(readPages(paged, column, [schema, child], types[j], scratches[j]));
  });
}

/** Holds one page of each column at a time. A piece of the file is the row groups that start in its share of the rows. */
export async function* readParquet(context: Context): AsyncIterable<Batch> {
  const { source, options } = context;
  const bytes = context.file ?? sourceOf(await gather(context.bytes, LIMITS.binaryBytes, source));
  const file: AsyncBuffer = {
    byteLength: bytes.size,
    slice: (start, end = bytes.size) => bytes.slice(start, end).arrayBuffer(),
  };
  const metadata = await parsing("Parquet", source, () => parquetMetadataAsync(file));
  const paged = { file: bytes, compressors: await compressorsFor(metadata), packed: new Scratch() };
  const schema = await parsing("Parquet", source, () => parquetSchema(metadata));
  const names = storedNames(
    schema.children.map(({ element }) => element.name),
    context.notices,
  );
  const durations = await parsing("Parquet", source, () => durationUnits(metadata));
  const types = schema.children.map(({ element }) => parquetType(element, durations.get(element.name)));
  const declared = types.map(
    ({ declaresText }, j) => declaresText && schema.children[j].element.repetition_type !== "REPEATED",
  );
  const rows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  const { index, count } = options.piece ?? { index: 0, count: 1 };
  const scratches = names.map(() => new Scratch());
  const step = batchRows(names.length);

  let end = 0;
  for (const group of metadata.row_groups) {
    const start = end;
    end += Number(group.num_rows);
    if (Math.floor((start * count) / rows) !== index) continue;
    const cursors = await parsing("Parquet", source, () => openColumns(paged, schema, types, group, scratches));
    for (let first = start; first < end; first += step) {
      const length = Math.min(step, end - first);
      const columns: (ArrayLike<unknown> | undefined)[] = [];
      await parsing("Parquet", source, async () => {
        for (const [j, take] of cursors.entries())
          columns.push(context.isNeeded(names[j], j) ? await take(length) : undefined);
      });
      context.share = Math.min(1, ((first + length) * count) / rows - index);
      options.onProgress?.({ done: Math.round(context.share * bytes.size), total: bytes.size });
      yield { names, declared, columns, rowNumbers: countFrom(first + 1, length) };
    }
  }
}
