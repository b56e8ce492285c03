import { FILTERS, type FilterName, type ModelOptions } from "@shrinkfit/model";
import { MODEL_GROUPS } from "@shrinkfit/model/options";
import type { Command } from "commander";
import { progress } from "../io/terminal.js";
import { declaredFlags, type OwnSyntax } from "./declared.js";
import { flag, valuesOf } from "./define.js";
import { type Degrees, degrees, number } from "./parsers.js";

/** A name may hold a comma, so only repeating the flag makes a list. */
const oneOrMore = (name: string, earlier?: string | string[]): string | string[] =>
  earlier === undefined ? name : [earlier, name].flat();

const OWN_SYNTAX: OwnSyntax = {
  target: (help) => [
    flag("-t, --target <column>", `${help} Repeat it for each. It is required, except for LIBSVM.`, oneOrMore),
  ],
  degree: (help) => [flag("--degree <3|1..10|a=3>", `${help} With a name, that of one column.`, degrees)],
  degrees: () => [],
  filter: (help) => [
    flag("--filter <method>", help, FILTERS),
    flag("--top <number>", "The filter keeps so many terms.", number),
    flag("--threshold <number>", "The filter keeps the terms that score above this.", number),
  ],
  nested: (help) => [flag("--nested [number]", help, number)],
};

export const MODEL_FLAGS = MODEL_GROUPS.flatMap((options) => declaredFlags(options, OWN_SYNTAX));

/** The target may be left to the file's format. */
export type GivenOptions = Omit<ModelOptions, "target"> & Partial<Pick<ModelOptions, "target">>;

type ModelFlags = Omit<GivenOptions, "degree" | "filter"> & {
  degree?: Degrees;
  filter?: FilterName;
  top?: number;
  threshold?: number;
};

export function modelOptions(command: Command): GivenOptions {
  const { degree, filter: method, top, threshold, ...options } = valuesOf<ModelFlags>(command, MODEL_FLAGS);
  if ((method === undefined) !== (top === undefined && threshold === undefined)) {
    throw new Error(
      "a filter needs both --filter, and --top or --threshold; for example --filter correlation --top 20",
    );
  }
  return { ...options, ...degree, filter: method && { method, top, threshold }, onProgress: progress };
}
