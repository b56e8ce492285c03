import { failure } from "@shrinkfit/core";
import type { ByteSource } from "../options.js";

/** Large enough that opening the file for each read costs nothing. */
const READ_BYTES = 1024 * 1024;
/** Small enough that a block's text, and the strings made from it, die young. */
const BLOCK_BYTES = 64 * 1024;

export type Bytes = AsyncIterable<Uint8Array>;

export function sourceOf(bytes: Uint8Array): ByteSource {
  const slice = (start: number, end: number) => ({
    arrayBuffer: async () => new Uint8Array(bytes.subarray(start, end)).buffer,
  });
  return { size: bytes.length, slice };
}

/** The bytes of a range. The next read is under way while a reader works on the last. */
export async function* blocksOf(
  source: ByteSource,
  { start, end }: { start: number; end: number },
  onBytes: (done: number, total: number) => void,
): Bytes {
  const read = (from: number): Promise<ArrayBuffer> =>
    source.slice(from, Math.min(from + READ_BYTES, end)).arrayBuffer();
  let ahead: Promise<ArrayBuffer> | undefined;
  for (let from = start; from < end; from += READ_BYTES) {
    const bytes = new Uint8Array(await (ahead ?? read(from)));
    // Many readers want only the first block.
    ahead = from > start && from + READ_BYTES < end ? read(from + READ_BYTES) : undefined;
    ahead?.catch(() => undefined);
    for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
      const block = bytes.subarray(at, at + BLOCK_BYTES);
      onBytes(from - start + at + block.length, end - start);
      yield block;
    }
  }
}

export function concat(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** The first items, until their `size` adds up to `wanted`, and the stream with those items put back. */
export async function peek<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  wanted: number,
  size: (item: Item) => number,
): Promise<{ head: Item[]; all: AsyncIterable<Item> }> {
  const iterator = (async function* (): AsyncGenerator<Item> {
    yield* items;
  })();
  const head: Item[] = [];
  for (let total = 0; total < wanted; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    head.push(value);
    total += size(value);
  }
  async function* all(): AsyncIterable<Item> {
    try {
      yield* head;
      yield* iterator;
    } finally {
      await iterator.return(undefined);
    }
  }
  return { head, all: all() };
}

/** Every byte, for a format that cannot be parsed piece by piece. */
export async function gather(bytes: Bytes, most: number, source: string): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bytes) {
    parts.push(part);
    size += part.length;
    if (size > most) throw tooLargeToParse(most, source);
  }
  return concat(parts);
}

export function tooLargeToParse(most: number, source: string): Error {
  const limit = `${Math.round(most / 1e6)} MB`;
  const advice = "Save it as CSV, JSON Lines or a Parquet file";
  return failure("too-large", `${source} is over ${limit}, the limit for its format. ${advice}`, RangeError);
}
