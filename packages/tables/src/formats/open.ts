import { failure } from "@shrinkfit/core";
import { type Bytes, blocksOf, concat, peek, sourceOf } from "../bytes/stream.js";
import { type ChunkOptions, checkReadOptions, type Input } from "../options.js";
import type { Format } from "../table.js";
import type { Batch, Context, Reader } from "./batch.js";
import { detectFormat } from "./detect.js";

const HEAD_BYTES = 64 * 1024;

/** Each format's library is loaded when a file needs it. */
const READERS: Record<Exclude<Format, "libsvm">, () => Promise<Reader>> = {
  csv: async () => (await import("./delimited.js")).readDelimited,
  json: async () => (await import("./json.js")).readJson,
  jsonl: async () => (await import("./json.js")).readJsonLines,
  xlsx: async () => (await import("./xlsx.js")).readXlsx,
  parquet: async () => (await import("./parquet.js")).readParquet,
  arrow: async () => (await import("./arrow.js")).readArrow,
};

export interface OpenInput {
  format: Format;
  context: Context;
  open(): Promise<AsyncIterable<Batch>>;
  close(): Promise<unknown>;
}

function normalize(input: Input): Exclude<Input, string | ArrayBuffer | Uint8Array> {
  if (typeof input === "string") return sourceOf(new TextEncoder().encode(input));
  if (input instanceof Uint8Array) return sourceOf(input);
  if (input instanceof ArrayBuffer) return sourceOf(new Uint8Array(input));
  if (typeof input === "object" && input !== null && ("size" in input || Symbol.asyncIterator in input)) return input;
  throw failure(
    "not-a-table",
    `the input must be text, bytes, a Blob or a stream of bytes, but it is ${String(input)}`,
    TypeError,
  );
}

async function* unpack(packed: Bytes, source: string): Bytes {
  try {
    yield* (await import("#gunzip")).gunzip(packed);
  } catch (cause) {
    throw failure("damaged-file", `${source} is a damaged or incomplete gzip file (${(cause as Error).message})`);
  }
}

/** Unpacks the input and finds its format. */
export async function openInput(given: Input, givenOptions: ChunkOptions): Promise<OpenInput> {
  checkReadOptions(givenOptions);
  const input = normalize(given);
  const file = "size" in input ? input : undefined;
  const options = { ...givenOptions, name: givenOptions.name ?? file?.name };
  const source = options.name ?? "the table";

  const state = { notices: [], share: 0, semicolons: false, isNeeded: () => true };
  const onBytes = (done: number, total?: number): void => {
    state.share = total ? done / total : 0;
    options.onProgress?.({ done, total });
  };
  async function* counted(stream: Bytes): Bytes {
    let done = 0;
    for await (const block of stream) {
      done += block.length;
      onBytes(done);
      yield block;
    }
  }
  // Every piece of a text reads the start of the file, for its header.
  const range = options.piece?.range;
  const end = (range?.start === 0 ? range.end : file?.size) ?? 0;
  const raw =
    "size" in input ? blocksOf(input, { start: 0, end }, range?.start ? () => undefined : onBytes) : counted(input);
  const start = (bytes: Bytes) => peek(bytes, HEAD_BYTES, (block) => block.length);
  let stream = await start(raw);
  let head = concat(stream.head);
  const packed = head[0] === 0x1f && head[1] === 0x8b;
  if (packed) {
    stream = await start(unpack(stream.all, source));
    head = concat(stream.head);
  }
  const context = Object.assign(state, {
    source,
    options,
    onBytes,
    bytes: stream.all,
    head,
    file: packed ? undefined : file,
  });
  if (head.length === 0) throw failure("no-rows", `${source} is empty`);
  const format = options.format ?? detectFormat(context);
  return {
    format,
    context,
    open: async () => (await READERS[format as keyof typeof READERS]())(context),
    close: async () => raw[Symbol.asyncIterator]().return?.(),
  };
}
