import { CompressionType, compressionRegistry, RecordBatchReader } from "apache-arrow";
import { decompress as unpackZstd } from "fzstd";
import { unpackLz4 } from "../bytes/lz4.js";
import { gather } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { type Batch, type Context, parsing } from "./batch.js";
import { type ArrowTable, arrowBatches, arrowNames } from "./vectors.js";

/** A packed buffer comes right after its unpacked length, which the library neither passes on nor checks. */
function checked(unpack: (packed: Uint8Array, length: number) => Uint8Array): {
  decode(packed: Uint8Array): Uint8Array;
} {
  return {
    decode(packed: Uint8Array): Uint8Array {
      const length = Number(new DataView(packed.buffer).getBigInt64(packed.byteOffset - 8, true));
      const plain = unpack(packed, length);
      if (plain.length !== length) throw new Error(`a buffer unpacks to ${plain.length} bytes, and not to ${length}`);
      return plain;
    },
  };
}

const CODECS = [
  [CompressionType.LZ4_FRAME, checked(unpackLz4)],
  // fzstd's result may start 12 bytes into its buffer, where no array of 64-bit numbers can.
  [CompressionType.ZSTD, checked((packed) => unpackZstd(packed).slice())],
] as const;

/** Whether the schema at the start has a type that Apache Arrow lacks in JavaScript: run ends, or list views. */
function hasRareType(start: Uint8Array): boolean {
  try {
    RecordBatchReader.from(start).open();
    return false;
  } catch (error) {
    return /Unrecognized type/.test((error as Error).message);
  }
}

/** Flechette has those types, but cannot stream, nor read Polars' categories. */
async function readRareTypes(bytes: Uint8Array): Promise<ArrowTable> {
  const { setCompressionCodec, tableFromIPC } = await import("@uwdata/flechette");
  for (const [type, { decode }] of CODECS) setCompressionCodec(type, { decode, encode: (plain) => plain });
  return tableFromIPC(bytes, { useBigInt: true });
}

/** Arrow's stream format, a batch at a time; and its file format and Feather 2, whose writers pack with LZ4 by default. */
export async function* readArrow(context: Context): AsyncIterable<Batch> {
  const { source, head, bytes, notices } = context;
  for (const [type, codec] of CODECS) if (!compressionRegistry.get(type)) compressionRegistry.set(type, codec);
  const isFile = String.fromCharCode(...head.subarray(0, 6)) === "ARROW1";
  const whole = isFile || hasRareType(head) ? await gather(bytes, LIMITS.binaryBytes, source) : undefined;
  if (whole && hasRareType(whole)) {
    const table = await parsing("Arrow", source, () => readRareTypes(whole));
    return yield* arrowBatches(table, arrowNames(table, notices));
  }
  if (isFile) context.share = 0;
  const reader = await parsing("Arrow", source, () =>
    whole ? RecordBatchReader.from(whole) : RecordBatchReader.from(bytes),
  );
  await parsing("Arrow", source, () => reader.open());
  let names: string[] | undefined;
  for (let rows = 0; ; ) {
    const { done, value } = await parsing("Arrow", source, () => reader.next());
    if (done) return;
    names ??= arrowNames(value, notices);
    yield* arrowBatches(value, names, rows + 1);
    rows += value.numRows;
  }
}
