import { on } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { emptySums, mergeSums, type Runner } from "@shrinkfit/model/stream";
import type { ByteSource } from "@shrinkfit/tables";
import type { Piece, ReaderReply } from "./reader.js";

// Only Parquet can be cut. Each piece reads the file's footer again, so there are no more than keep the threads level.
const PIECE_BYTES = 2 ** 24;
const PIECES_PER_THREAD = 8;
// Sums wait for those before them, so that the order of merging is fixed. This many for each thread may be waiting.
const LEAD = 2;
// A reader's garbage is mostly large buffers, which a small nursery frees sooner.
const READER_HEAP = { maxYoungGenerationSizeMb: 12 };

export interface Workforce {
  run: Runner;
  close(): Promise<unknown>;
}

export interface InputFile {
  path: string;
  source: ByteSource;
}

async function piecesOf({ path, source }: InputFile, file: number, most: number): Promise<Piece[]> {
  const parquet = Buffer.from(await source.slice(0, 4).arrayBuffer()).toString() === "PAR1";
  const count = parquet ? Math.min(most, Math.ceil(source.size / PIECE_BYTES)) : 1;
  return Array.from({ length: count }, (_, index) => ({ path, file, index, count, bytes: source.size / count }));
}

async function readOn(worker: Worker, piece: Piece, onShare: (share: number) => void): Promise<unknown> {
  worker.postMessage(piece);
  for await (const [reply] of on(worker, "message") as AsyncIterable<[ReaderReply]>) {
    if ("error" in reply) throw new Error(reply.error);
    if ("sums" in reply) return reply.sums;
    onShare(reply.share);
  }
  return undefined;
}

/** Reads the files on every core. */
export async function onThreads(
  files: readonly InputFile[],
  threads: number = availableParallelism(),
): Promise<Workforce> {
  const cores = Math.min(threads, availableParallelism());
  const pieces: Piece[] = [];
  for (const [at, file] of files.entries()) {
    pieces.push(...(await piecesOf(file, at, Math.ceil((PIECES_PER_THREAD * cores) / files.length))));
  }
  const size = pieces.reduce((sum, { bytes }) => sum + bytes, 0);
  const script = new URL("./reader.js", import.meta.url);
  const workers = Array.from(
    { length: Math.min(cores, pieces.length) },
    () => new Worker(script, { resourceLimits: READER_HEAP }),
  );

  const run: Runner = async (task, report) => {
    let sums = emptySums(task);
    let [next, done, total] = [0, 0, size];
    // Settles once the sums of every piece that has been handed out are merged.
    let merged: Promise<void> = Promise.resolve();
    const work = async (worker: Worker): Promise<void> => {
      worker.postMessage(task);
      const waiting: Promise<void>[] = [];
      while (next < pieces.length) {
        const piece = pieces[next++];
        let counted = 0;
        const advance = (share: number): void => {
          done += (share - counted) * piece.bytes;
          counted = share;
          report({ done, total });
        };
        const reading = readOn(worker, piece, advance);
        const merging = Promise.all([reading, merged]).then(([own]) => {
          if (own !== undefined) sums = mergeSums(task, sums, own);
        });
        merged = merging;
        // A failure is thrown by whichever waits for it first.
        merging.catch(() => undefined);
        if ((await reading) === undefined) total -= (1 - counted) * piece.bytes;
        else {
          advance(1);
          if (waiting.push(merging) > LEAD) await waiting.shift();
        }
      }
    };
    await Promise.all(workers.map(work));
    await merged;
    return sums;
  };
  return { run, close: () => Promise.all(workers.map((worker) => worker.terminate())) };
}
