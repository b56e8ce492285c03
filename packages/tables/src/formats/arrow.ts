import { CompressionType, setCompressionCodec, tableFromIPC } from "@uwdata/flechette";
import { gather } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { type Batch, type Context, parsing, sliceColumns, storedNames } from "./batch.js";

/** Arrow's file and stream formats, and Feather 2, whose writers pack with LZ4 by default. */
export async function* readArrow(context: Context): AsyncIterable<Batch> {
  const { source } = context;
  const bytes = await gather(context.bytes, LIMITS.binaryBytes, source);
  const [{ default: lz4 }, zstd] = await Promise.all([import("lz4js"), import("fzstd")]);
  const encode = (): never => {
    throw new Error("this codec only reads");
  };
  setCompressionCodec(CompressionType.LZ4_FRAME, {
    decode: (packed) => lz4.decompress(packed),
    encode: (plain) => lz4.compress(plain),
  });
  setCompressionCodec(CompressionType.ZSTD, { decode: (packed) => zstd.decompress(packed), encode });

  const table = await parsing("Arrow", source, () => tableFromIPC(bytes, { useDate: true, useBigInt: true }));
  const names = storedNames(table.names.map(String), context.notes);
  const columns = await parsing("Arrow", source, () => table.children.map((column) => column.toArray()));
  for (const batch of sliceColumns(names, columns, 1)) {
    context.share = batch.rowNumbers[batch.rowNumbers.length - 1] / table.numRows;
    yield batch;
  }
}
