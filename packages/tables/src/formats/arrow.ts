import { CompressionType, setCompressionCodec, tableFromIPC } from "@uwdata/flechette";
import { type Bytes, concat, gather } from "../bytes/stream.js";
import { LIMITS } from "../limits.js";
import { type Batch, type Context, parsing, sliceColumns, storedNames } from "./batch.js";

// A message of the stream format is this marker, the length of its metadata, the metadata, and a body.
const CONTINUATION = -1;
const PREFIX_BYTES = 8;
// The fields of the metadata's root table, and the value of the first that marks a batch of rows (Message.fbs).
const [KIND, BODY_LENGTH] = [1, 3];
const RECORD_BATCH = 3;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Where a field of a FlatBuffer's root table is, or 0 if it has its default value. */
function fieldAt(view: DataView, field: number): number {
  const table = view.getUint32(0, true);
  const layout = table - view.getInt32(table, true);
  const entry = 4 + 2 * field;
  const offset = entry < view.getUint16(layout, true) ? view.getUint16(layout + entry, true) : 0;
  return offset && table + offset;
}

/** Cuts the stream format into batches, each with the schema and the dictionaries before it. */
async function* streamBatches(bytes: Bytes): AsyncIterable<Uint8Array[]> {
  const blocks = bytes[Symbol.asyncIterator]();
  let rest: Uint8Array = new Uint8Array();
  const take = async (length: number): Promise<Uint8Array> => {
    const parts = [rest];
    for (let size = rest.length; size < length; ) {
      const { done, value } = await blocks.next();
      if (done) break;
      parts.push(value);
      size += value.length;
    }
    const whole = concat(parts);
    rest = whole.subarray(length);
    return whole.subarray(0, length);
  };
  const preamble: Uint8Array[] = [];
  for (let prefix = await take(PREFIX_BYTES); prefix.length > 0; prefix = await take(PREFIX_BYTES)) {
    const length = viewOf(prefix).getInt32(4, true);
    if (length === 0) return;
    const metadata = await take(length);
    const view = viewOf(metadata);
    const bodyLength = fieldAt(view, BODY_LENGTH) && Number(view.getBigInt64(fieldAt(view, BODY_LENGTH), true));
    const body = await take(bodyLength);
    if (metadata.length < length || body.length < bodyLength) throw new Error("it ends in the middle of a batch");
    const message = concat([prefix, metadata, body]);
    if (view.getUint8(fieldAt(view, KIND)) === RECORD_BATCH) yield [...preamble, message];
    else preamble.push(message);
  }
}

async function* wholeFile({ bytes, source }: Context): AsyncIterable<Uint8Array> {
  yield await gather(bytes, LIMITS.binaryBytes, source);
}

/** Arrow's stream format, a batch at a time; and its file format and Feather 2, whose writers pack with LZ4 by default. */
export async function* readArrow(context: Context): AsyncIterable<Batch> {
  const { source, head } = context;
  const [{ default: lz4 }, zstd] = await Promise.all([import("lz4js"), import("fzstd")]);
  const encode = (): never => {
    throw new Error("this codec only reads");
  };
  setCompressionCodec(CompressionType.LZ4_FRAME, {
    decode: (packed) => lz4.decompress(packed),
    encode: (plain) => lz4.compress(plain),
  });
  // fzstd's result may start 12 bytes into its buffer, where no array of 64-bit numbers can.
  setCompressionCodec(CompressionType.ZSTD, { decode: (packed) => new Uint8Array(zstd.decompress(packed)), encode });

  const streamed = head.length >= PREFIX_BYTES && viewOf(head).getInt32(0, true) === CONTINUATION;
  const pieces = (streamed ? streamBatches(context.bytes) : wholeFile(context))[Symbol.asyncIterator]();
  let names: string[] | undefined;
  for (let rows = 0; ; ) {
    const { done, value } = await parsing<Promise<IteratorResult<Uint8Array | Uint8Array[]>>>("Arrow", source, () =>
      pieces.next(),
    );
    if (done) return;
    const table = await parsing("Arrow", source, () => tableFromIPC(value, { useDate: true, useBigInt: true }));
    names ??= storedNames(table.names.map(String), context.notes);
    const columns = await parsing("Arrow", source, () => table.children.map((column) => column.toArray()));
    for (const batch of sliceColumns(names, columns, rows + 1)) {
      if (!streamed) context.share = batch.rowNumbers[batch.rowNumbers.length - 1] / table.numRows;
      yield batch;
    }
    rows += table.numRows;
  }
}
