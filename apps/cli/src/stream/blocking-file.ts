import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ByteSource } from "@shrinkfit/tables";
import { sourceFrom } from "@shrinkfit/tables/node-internal";

/** A file for a thread that has nothing else to do, so each read blocks. */
export async function withBlockingFile<Result>(
  path: string,
  use: (source: ByteSource) => Promise<Result>,
): Promise<Result> {
  const file = openSync(path, "r");
  try {
    const readInto = async (bytes: Uint8Array, start: number): Promise<void> => {
      // A pool hands out its tasks, and hears from its threads, only in a turn of the event loop.
      await nextTurn();
      for (let filled = 0; filled < bytes.length; ) {
        const count = readSync(file, bytes, filled, bytes.length - filled, start + filled);
        if (count === 0) throw new Error(`${path} changed while it was being read`);
        filled += count;
      }
    };
    return await use(sourceFrom(path, fstatSync(file).size, readInto));
  } finally {
    closeSync(file);
  }
}
