import {
  type AsyncBuffer,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
} from "hyparquet";
import { gather, sourceOf } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { type Batch, type Context, parsing, sliceColumns, storedNames } from "./batch.js";

/** hyparquet unpacks Snappy itself, but several times slower than the WebAssembly that comes with the other codecs. */
async function compressorsFor({ row_groups }: FileMetaData): Promise<Compressors | undefined> {
  const packed = row_groups.some(({ columns }) => columns.some(({ meta_data }) => meta_data?.codec !== "UNCOMPRESSED"));
  return packed ? (await import("hyparquet-compressors")).compressors : undefined;
}

/** Reads one row group at a time. */
export async function* readParquet(context: Context): AsyncIterable<Batch> {
  const { source, options } = context;
  const bytes = context.file ?? sourceOf(await gather(context.bytes, LIMITS.binaryBytes, source));
  const file: AsyncBuffer = {
    byteLength: bytes.size,
    slice: (start, end = bytes.size) => bytes.slice(start, end).arrayBuffer(),
  };
  const metadata = await parsing("Parquet", source, () => parquetMetadataAsync(file));
  const compressors = await compressorsFor(metadata);
  const scan = await parsing("Parquet", source, () => parquetScan({ file, metadata, compressors }));
  const stored = parquetSchema(metadata).children.map(({ element }) => element.name);
  const names = storedNames(stored, context.notes);
  const rows = Number(metadata.num_rows);

  for (const range of scan.ranges) {
    const columns = [];
    for (const column of stored)
      columns.push(await parsing("Parquet", source, () => scan.readColumn({ column, ...range })));
    if (columns.some(({ length }) => length !== range.rowEnd - range.rowStart)) {
      throw new Error(`${source} is a damaged Parquet file: a column lacks rows after row ${range.rowStart}`);
    }
    for (const batch of sliceColumns(names, columns, range.rowStart + 1)) {
      context.share = batch.rowNumbers[batch.rowNumbers.length - 1] / rows;
      options.onProgress?.({ done: Math.round(context.share * bytes.size), total: bytes.size });
      yield batch;
    }
  }
}
