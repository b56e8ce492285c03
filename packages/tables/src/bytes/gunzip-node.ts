import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/** Node's own `DecompressionStream` would run thousands of blocks ahead of a slow reader. */
export function gunzip(packed: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // An error reaches the reader of the stream, so the callback has nothing to do.
  return pipeline(Readable.from(packed, { objectMode: false }), createGunzip({ chunkSize: 2 ** 16 }), () => undefined);
}
