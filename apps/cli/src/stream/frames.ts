import type { Writable } from "node:stream";

// As in the Spark bridge, a message is its length, in four little-endian bytes, and then its bytes.
const LENGTH_BYTES = 4;

export function writeFrame(stream: Writable, payload: Uint8Array): void {
  const prefix = Buffer.alloc(LENGTH_BYTES);
  prefix.writeUInt32LE(payload.length);
  stream.write(prefix);
  stream.write(payload);
}

export async function* readFrames(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer, undefined> {
  let held: Buffer[] = [];
  let size = 0;
  let length: number | undefined;
  for await (const block of stream) {
    held.push(block);
    size += block.length;
    while (size >= (length ?? LENGTH_BYTES)) {
      const whole = held.length === 1 ? held[0] : Buffer.concat(held);
      const taken = whole.subarray(0, length ?? LENGTH_BYTES);
      held = [whole.subarray(taken.length)];
      size -= taken.length;
      if (length !== undefined) yield taken;
      length = length === undefined ? taken.readUInt32LE() : undefined;
    }
  }
  if (size > 0 || length !== undefined) throw new Error("a message from Spark was cut short");
}
