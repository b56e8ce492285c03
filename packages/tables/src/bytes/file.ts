import { Buffer } from "node:buffer";
import type { ByteSource } from "../options.js";

/** A file as a source of bytes, given how to read from it. */
export function sourceFrom(name: string, size: number, readInto: NonNullable<ByteSource["readInto"]>): ByteSource {
  const read = async (start: number, end: number): Promise<ArrayBuffer> => {
    const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, size) - start));
    await readInto(bytes, start);
    return bytes.buffer;
  };
  return { name, size, readInto, slice: (start: number, end: number) => ({ arrayBuffer: () => read(start, end) }) };
}
