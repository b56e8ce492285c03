import { fileURLToPath } from "node:url";
import type { ReadOptions, Table } from "@shrinkfit/tables";
import { type Helper, readInParts } from "@shrinkfit/tables/node-internal";
import workerpool from "workerpool";
import { withBlockingFile } from "../stream/blocking-file.js";

/** Reads a table with the help of other threads. */
export async function readOnThreads(path: string, options: ReadOptions, helpers: number): Promise<Table> {
  const script = fileURLToPath(new URL("./part-reader.js", import.meta.url));
  const pool = workerpool.pool(script, { workerType: "thread", minWorkers: helpers, maxWorkers: helpers });
  const helper: Helper = async (reading, piece) => pool.exec("read", [path, reading, piece]);
  try {
    return await withBlockingFile(path, (source) => readInParts(source, options, helper, helpers));
  } finally {
    void pool.terminate(true);
  }
}
