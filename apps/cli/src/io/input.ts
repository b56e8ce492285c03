import { basename } from "node:path";
import { isatty } from "node:tty";
import type { Model } from "@shrinkfit/model";
import { loadModel } from "@shrinkfit/model/node";
import { type Input, type ReadOptions, readTable, type Table } from "@shrinkfit/tables";
import { fileError, openFile } from "@shrinkfit/tables/node";
import { tell } from "./host.js";
import { note, progress } from "./terminal.js";

export const STANDARD_INPUT = "-";

export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

/** A file or standard input, and options that name it and show the progress of reading it. */
export async function openInput(path: string, options: ReadOptions): Promise<[Input, ReadOptions]> {
  const name = nameOf(path);
  const stage = `reading ${basename(name)}`;
  const named: ReadOptions = {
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

/** Reads a table and works on it. If the work fails, the notes on how it was read are shown: they often hold the cause. */
export async function withTable<Result>(
  path: string,
  options: ReadOptions,
  work: (table: Table) => Result | Promise<Result>,
): Promise<Result> {
  const table = await readTable(...(await openInput(path, options)));
  try {
    return await work(table);
  } catch (error) {
    note(...table.notes);
    throw error;
  }
}
