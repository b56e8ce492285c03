/** Safari can neither make a stream from an iterable nor iterate over one. */
export async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const blocks = packed[Symbol.asyncIterator]();
  const stream = new ReadableStream({
    pull: (out) => blocks.next().then(({ done, value }) => (done ? out.close() : out.enqueue(value))),
  });
  const reader = stream.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}
