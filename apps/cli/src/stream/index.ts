import { statSync } from "node:fs";
import { LIMITS, type ReadOptions, TableTooLargeError } from "@shrinkfit/tables";
import { type Command, InvalidArgumentError, type Option } from "commander";
import { type Fitted, fitFile } from "../commands/training.js";
import { flag, group, valuesOf } from "../flags/define.js";
import type { GivenOptions } from "../flags/model.js";
import { STANDARD_INPUT } from "../io/input.js";
import { note } from "../io/terminal.js";
import { isRemote } from "./inputs.js";

export { findInputs } from "./inputs.js";

// At its peak, a fit in memory holds about five copies of each number.
const BYTES_PER_CELL = 40;
// The size of a smaller file is not worth the time that it takes to ask how much memory is free.
const SMALL_BYTES = 2 ** 20;

export interface StreamFlags {
  stream?: boolean;
  spark?: string;
  sparkConf?: string[];
}

function setting(value: string, earlier: string[] = []): string[] {
  if (!/^[^=]+=/.test(value)) throw new InvalidArgumentError("Expected KEY=VALUE.");
  return [...earlier, value];
}

export const STREAM_FLAGS: Option[] = group(
  "Large data (several files, or one too large for memory, are streamed anyway)",
  [
    flag("--stream", "read the files in passes, in memory that does not grow with their rows"),
    flag("--spark <master>", "read them on Apache Spark, such as local[4], yarn or spark://host:7077"),
    flag("--spark-conf <key=value>", "a Spark setting; it may be repeated", setting),
  ],
);

export interface FitJob {
  /** What `findInputs` gave; "-" is standard input. */
  paths: string[];
  reading: ReadOptions;
  options: GivenOptions;
  command: Command;
}

/** Fits one file in memory if it fits there, and streams anything else. */
export async function fitInputs(job: FitJob): Promise<Fitted> {
  const { paths, reading, options, command } = job;
  const flags = valuesOf<StreamFlags>(command, STREAM_FLAGS);
  if (flags.sparkConf && flags.spark === undefined) throw new Error("--spark-conf needs --spark");
  const [path] = paths;
  if (!flags.stream && flags.spark === undefined && paths.length === 1 && !isRemote(path)) {
    const status = path === STANDARD_INPUT ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!status?.isFile() || status.size < SMALL_BYTES) return fitFile(path, reading, options);
    const maxCells = Math.min(LIMITS.cells, Math.floor(process.availableMemory() / BYTES_PER_CELL));
    try {
      return await fitFile(path, { ...reading, maxCells }, options);
    } catch (error) {
      if (!(error instanceof TableTooLargeError)) throw error;
      note(`${path} is too large for memory, so it is streamed.`);
    }
  }
  return (await import("./fit.js")).fitStreamed(job, flags);
}
