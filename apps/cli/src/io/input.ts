import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { isatty } from "node:tty";
import type { Model } from "@shrinkfit/model";
import { loadModel } from "@shrinkfit/model/node";
import { type Input, type ReadOptions, readTable, type Table } from "@shrinkfit/tables";
import { fileError, openFile } from "@shrinkfit/tables/node";
import { partitionsOf } from "../stream/partitions.js";
import { tell } from "./host.js";
import { announce, progress } from "./terminal.js";

export const STANDARD_INPUT = "-";

export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

/** A file or standard input, and options that name it and show the progress of reading it. */
export async function openInput(path: string, options: ReadOptions): Promise<[Input, ReadOptions]> {
  const name = nameOf(path);
  const stage = `reading ${basename(name)}`;
  const named: ReadOptions = {
    // A file that is read as a model's were may lie in folders, such as year=2024, that were columns to the model.
    ...(options.readings && { constants: [...partitionsOf(path)] }),
    ...options,
    name,
    onProgress: ({ done, total = 0 }) => progress({ stage, done, total }),
  };
  if (path !== STANDARD_INPUT) return [await openFile(path), named];
  if (isatty(0)) throw new Error("no data was given: name a file, or pipe one in");
  tell({ kind: "stdin" });
  return [process.stdin, named];
}

export function openModel(path: string): Promise<Model> {
  return loadModel(path).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? fileError(path, error) : error;
  });
}

/** A thread takes longer to start than it saves on less. */
const BYTES_PER_THREAD = 24e6;

async function readWhole(path: string, options: ReadOptions, threads: number): Promise<Table> {
  const [input, named] = await openInput(path, options);
  const size = typeof input === "object" && "size" in input ? input.size : 0;
  const helpers = Math.min(threads, availableParallelism(), Math.floor(size / BYTES_PER_THREAD)) - 1;
  return helpers > 0 ? (await import("./parallel.js")).readOnThreads(path, named, helpers) : readTable(input, named);
}

/** Reads a table and works on it. If the work fails, the notes on how it was read are shown: they often hold the cause. */
export async function withTable<Result>(
  path: string,
  options: ReadOptions,
  work: (table: Table) => Result | Promise<Result>,
  threads: number = Infinity,
): Promise<Result> {
  const table = await readWhole(path, options, threads);
  try {
    return await work(table);
  } catch (error) {
    announce(table.notices ?? [], "note");
    throw error;
  }
}
