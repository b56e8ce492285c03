import type { ByteSource } from "../options.js";

/** Memory that is used again and again, since fresh memory costs more to touch than its bytes cost to copy. */
export class Scratch {
  #bytes = new Uint8Array();

  /** Bytes that end where an array of doubles can. */
  take(length: number): Uint8Array {
    const end = 8 * Math.ceil(length / 8);
    if (end > this.#bytes.length) this.#bytes = new Uint8Array(end + 1024);
    return this.#bytes.subarray(end - length, end);
  }
}

/** Some bytes of a file, which last until the scratch is next used. */
export async function readBriefly(file: ByteSource, start: number, end: number, scratch: Scratch): Promise<Uint8Array> {
  if (!file.readInto) return new Uint8Array(await file.slice(start, end).arrayBuffer());
  const bytes = scratch.take(end - start);
  await file.readInto(bytes, start);
  return bytes;
}
