import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { emptySums, mergeSums, type Runner } from "@shrinkfit/model/stream";
import type { ReadOptions } from "@shrinkfit/tables";
import { pMapIterable } from "p-map";
import workerpool from "workerpool";
import { partitionKeys } from "./partitions.js";
import { cutFiles, type InputFile, type Piece } from "./pieces.js";

// Sums wait for those before them, so that the order of merging is fixed. This many for each thread may be waiting.
const LEAD = 2;
// A reader's garbage is mostly large buffers, which a small nursery frees sooner.
const READER_HEAP = { maxYoungGenerationSizeMb: 12 };

export interface Workforce {
  run: Runner;
  close(): Promise<unknown>;
}

/** Reads the files on every core. */
export async function onThreads(
  files: readonly InputFile[],
  reading: ReadOptions,
  threads: number = Infinity,
): Promise<Workforce> {
  const cores = Math.min(threads, availableParallelism());
  const pieces = await cutFiles(files, cores, reading);
  const keys = partitionKeys(files.map(({ path }) => path));
  const total = pieces.reduce((sum, { bytes }) => sum + bytes, 0);
  const pool = workerpool.pool(fileURLToPath(new URL("./reader.js", import.meta.url)), {
    workerType: "thread",
    maxWorkers: cores,
    workerThreadOpts: { resourceLimits: READER_HEAP },
  });

  const run: Runner = async (task, report) => {
    let done = 0;
    const summarize = async (piece: Piece): Promise<unknown> => {
      let counted = 0;
      const advance = (share: number): void => {
        done += (share - counted) * piece.bytes;
        counted = share;
        report({ done, total });
      };
      const own = await pool.exec("summarize", [{ task, keys }, piece], { on: advance });
      advance(1);
      return own;
    };
    let sums = emptySums(task);
    for await (const own of pMapIterable(pieces, summarize, { concurrency: cores, backpressure: LEAD * cores })) {
      sums = mergeSums(task, sums, own);
    }
    return sums;
  };
  return { run, close: async () => pool.terminate(true) };
}
