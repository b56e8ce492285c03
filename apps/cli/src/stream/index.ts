import type { ReadOptions } from "@shrinkfit/tables";
import type { Command, Option } from "commander";
import { type Fitted, fitFile } from "../commands/training.js";
import type { GivenOptions } from "../flags/model.js";

export const STREAM_FLAGS: Option[] = [];

export interface FitJob {
  /** What `findInputs` gave; "-" is standard input. */
  paths: string[];
  reading: ReadOptions;
  options: GivenOptions;
  command: Command;
}

/** The files that the arguments of `fit` stand for. */
export async function findInputs(args: string[], _command: Command): Promise<string[]> {
  return args;
}

export async function fitInputs({ paths, reading, options }: FitJob): Promise<Fitted> {
  if (paths.length > 1) throw new Error("give one file");
  return fitFile(paths[0], reading, options);
}
