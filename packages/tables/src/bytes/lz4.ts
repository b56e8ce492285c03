import lz4 from "lz4js";

// The LZ4 Frame Format, version 1.6: its magic number, and the flags that say which fields it has.
const MAGIC = 0x184d2204;
const HAS = { dictionary: 1, contentSize: 8, blockChecksums: 16 };
const STORED = 2 ** 31;

/** Unpacks a frame that must give `length` bytes. lz4js decodes the blocks; its own walk misplaces their checksums. */
export function unpackLz4(frame: Uint8Array, length: number): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const flags = frame[4];
  if (view.getUint32(0, true) !== MAGIC || flags & HAS.dictionary) throw new Error("a buffer is not an LZ4 frame");
  const plain = new Uint8Array(length);
  let [position, filled] = [flags & HAS.contentSize ? 15 : 7, 0];
  for (let word = view.getUint32(position, true); word !== 0; word = view.getUint32(position, true)) {
    const [start, size] = [position + 4, word % STORED];
    if (start + size > frame.length) throw new Error("an LZ4 block is cut short");
    if (word >= STORED) plain.set(frame.subarray(start, start + size), filled);
    filled = word >= STORED ? filled + size : lz4.decompressBlock(frame, plain, start, size, filled);
    position = start + size + (flags & HAS.blockChecksums ? 4 : 0);
  }
  return plain.subarray(0, filled);
}
