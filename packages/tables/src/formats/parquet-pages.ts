import type { AsyncBuffer, ColumnMetaData, Compressors, DecodedArray, SchemaTree } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import type { ParquetType } from "./parquet-types.js";

// Room for a page's header, whose length is not stored. Each read takes in the next one too.
const HEADER_BYTES = 64 * 1024;

const host = globalThis as {
  process?: { getBuiltinModule?(name: "node:zlib"): { crc32(bytes: Uint8Array): number } };
};

/** Where the platform can compute it, a page's checksum catches damage that would still decode. */
function checkSum(bytes: Uint8Array, stored: number | undefined): void {
  if (stored === undefined) return;
  const found = host.process?.getBuiltinModule?.("node:zlib").crc32(bytes);
  if (found !== undefined && found !== stored >>> 0) throw new Error("a page does not match its checksum");
}

/** The cells of one flat column in one row group, a page at a time. A whole row group may be larger than memory. */
export async function* readPages(
  file: AsyncBuffer,
  column: ColumnMetaData,
  schemaPath: SchemaTree[],
  { element, toCells }: ParquetType,
  compressors: Compressors | undefined,
): AsyncGenerator<DecodedArray> {
  const pathInSchema = column.path_in_schema;
  const decoder = { ...column, pathInSchema, element, schemaPath, compressors, parsers: DEFAULT_PARSERS };
  let position = Number(column.dictionary_page_offset || column.data_page_offset);
  const end = position + Number(column.total_compressed_size);
  const fetch = async (length: number): Promise<DataView> =>
    new DataView(await file.slice(position, Math.min(position + length + HEADER_BYTES, end)));

  let dictionary: DecodedArray | undefined;
  let reader = { view: await fetch(0), offset: 0 };
  while (position < end) {
    const start = reader.offset;
    const header = parquetHeader(reader);
    position += reader.offset - start;
    const length = header.compressed_page_size;
    if (!(length >= 0 && position + length <= end)) throw new Error("a page runs past the end of its column");
    const ahead = reader.view.byteLength - reader.offset;
    if (ahead < Math.min(length + HEADER_BYTES, end - position)) reader = { view: await fetch(length), offset: 0 };
    checkSum(new Uint8Array(reader.view.buffer, reader.offset, length), header.crc);
    const { data = [] } = readPage(reader, header, decoder, dictionary, 0);
    position += length;
    if (header.type === "DICTIONARY_PAGE") dictionary = convert(data, decoder);
    else if (data.length > 0) yield toCells(data);
  }
}
