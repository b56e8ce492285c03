import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ByteSource } from "@shrinkfit/tables";

/**
 * A file for a thread that has nothing else to do. Each read blocks, and has a turn of the event loop to itself, so
 * the packed page of one Parquet column is garbage before that of the next is read.
 */
export async function withBlockingFile<Result>(
  path: string,
  use: (source: ByteSource) => Promise<Result>,
): Promise<Result> {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const read = async (start: number, end: number): Promise<ArrayBuffer> => {
      await nextTurn();
      const bytes = Buffer.allocUnsafeSlow(Math.min(end, size) - start);
      for (let filled = 0; filled < bytes.length; ) {
        const count = readSync(file, bytes, filled, bytes.length - filled, start + filled);
        if (count === 0) throw new Error(`${path} changed while it was being read`);
        filled += count;
      }
      return bytes.buffer;
    };
    return await use({ name: path, size, slice: (start, end) => ({ arrayBuffer: () => read(start, end) }) });
  } finally {
    closeSync(file);
  }
}
