import type { ColumnMetaData, Compressors, DecodedArray, PageHeader, SchemaTree } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readBriefly, type Scratch } from "../bytes/scratch.js";
import { copyLiterals } from "../bytes/snappy.js";
import type { ByteSource } from "../options.js";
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

/** What the columns of a file share. They read one after another. */
export interface PagedFile {
  file: ByteSource;
  compressors: Compressors | undefined;
  packed: Scratch;
}

const readerOf = (bytes: Uint8Array): { view: DataView; offset: number } => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

/** The doubles at the end of a plain page, unless it has gaps: then they are too few to follow its definition levels. */
function plainDoubles(page: Uint8Array, count: number, isOptional: boolean): Float64Array | undefined {
  const start = isOptional ? 4 + readerOf(page).view.getUint32(0, true) : 0;
  return start + 8 * count === page.length ? new Float64Array(page.buffer, page.byteOffset + start, count) : undefined;
}

/**
 * The cells of one flat column in one row group, a page at a time, since a whole row group may be larger than memory.
 * A page lasts until the next is asked for.
 */
export async function* readPages(
  paged: PagedFile,
  column: ColumnMetaData,
  schemaPath: SchemaTree[],
  { element, toCells }: ParquetType,
  unpacked: Scratch,
): AsyncGenerator<DecodedArray> {
  const { compressors } = paged;
  const pathInSchema = column.path_in_schema;
  const decoder = { ...column, pathInSchema, element, schemaPath, compressors, parsers: DEFAULT_PARSERS };
  let position = Number(column.dictionary_page_offset || column.data_page_offset);
  const end = position + Number(column.total_compressed_size);
  const read = (length: number): Promise<Uint8Array> =>
    readBriefly(paged.file, position, Math.min(position + length + HEADER_BYTES, end), paged.packed);
  const nextHeader = (bytes: Uint8Array): PageHeader | undefined => {
    if (position >= end) return undefined;
    const reader = readerOf(bytes);
    const header = parquetHeader(reader);
    position += reader.offset;
    return header;
  };

  let dictionary: DecodedArray | undefined;
  let mayBePlain = column.type === "DOUBLE";
  const decode = (header: PageHeader, packed: Uint8Array): DecodedArray => {
    if (mayBePlain && header.data_page_header?.encoding === "PLAIN") {
      const page = unpacked.take(header.uncompressed_page_size);
      const isCopied = column.codec === "SNAPPY" && packed.length > page.length && copyLiterals(packed, page);
      if (!isCopied) page.set(decompressPage(packed, page.length, column.codec, compressors));
      const doubles = plainDoubles(page, header.data_page_header.num_values, element.repetition_type !== "REQUIRED");
      if (doubles) return doubles;
      mayBePlain = false;
    }
    // The library's values may be a view of the bytes that it is given.
    const { data = [] } = readPage(readerOf(packed.slice()), header, decoder, dictionary, 0);
    if (header.type !== "DICTIONARY_PAGE") return toCells(data);
    dictionary = convert(data, decoder);
    return [];
  };

  for (let header = nextHeader(await read(0)); header; ) {
    const length = header.compressed_page_size;
    if (!(length >= 0 && position + length <= end)) throw new Error("a page runs past the end of its column");
    const bytes = await read(length);
    checkSum(bytes.subarray(0, length), header.crc);
    const cells = decode(header, bytes.subarray(0, length));
    position += length;
    header = nextHeader(bytes.subarray(length));
    if (cells.length > 0) yield cells;
  }
}
