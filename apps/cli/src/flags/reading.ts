import { type Model, readOptions as readOptionsOf } from "@shrinkfit/model";
import type { ReadOptions } from "@shrinkfit/tables";
import { FILE_OPTIONS, VALUE_OPTIONS } from "@shrinkfit/tables/internal";
import type { Command } from "commander";
import { declaredFlags } from "./declared.js";
import { flag, valuesOf } from "./define.js";
import { separator } from "./parsers.js";

export const READING_FLAGS = declaredFlags(
  { ...FILE_OPTIONS, options: { ...FILE_OPTIONS.options, ...VALUE_OPTIONS.options } },
  {
    header: () => [
      flag("--header", "The first row holds the names."),
      flag("--no-header", "The first row holds data."),
    ],
    separator: () => [flag("--separator <char>", 'One character, "tab", or "space" for runs of spaces.', separator)],
  },
);

/** With a model, the file is read as its training file was. */
export function readOptions(command: Command, model?: Model): ReadOptions {
  const given = valuesOf<ReadOptions>(command, READING_FLAGS);
  const { categorical, numeric } = command.opts();
  return model ? { ...readOptionsOf(model), ...given } : { ...given, categorical, numeric };
}
