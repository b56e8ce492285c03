import type { Bytes } from "./stream.js";

async function pause(): Promise<undefined> {
  for (let turn = 0; turn < 8; turn++) await undefined;
  return undefined;
}

/**
 * Unpacks gzip. It feeds the decompressor only while output is awaited: `pipeThrough` would let Node queue thousands of
 * blocks ahead of a slow reader.
 */
export async function* gunzip(packed: Bytes, source: string): Bytes {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const blocks = packed[Symbol.asyncIterator]();
  const damaged = (cause: Error): never => {
    throw new Error(`${source} is a damaged or incomplete gzip file (${cause.message})`, { cause });
  };
  let feeding: Promise<void> | undefined;
  let ended = false;
  const feed = async (): Promise<undefined> => {
    const { done, value } = await blocks.next();
    ended = done === true;
    await (done ? writer.close() : writer.write(value as Uint8Array<ArrayBuffer>)).catch(damaged);
    feeding = undefined;
    return undefined;
  };
  try {
    for (;;) {
      const reading = reader.read().catch(damaged);
      // Queued output arrives within a few turns of the microtask queue; only a real wait calls for more input.
      let result = await Promise.race([reading, pause()]);
      while (!result) {
        if (!ended) feeding ??= feed();
        result = await (feeding ? Promise.race([reading, feeding.then(() => undefined)]) : reading);
      }
      if (result.done) return;
      yield result.value;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
