import { type Model, readOptions as readOptionsOf } from "@shrinkfit/model";
import { FORMATS, type ReadOptions } from "@shrinkfit/tables";
import type { Command } from "commander";
import { flag, group, valuesOf } from "./define.js";
import { names, number, separator } from "./parsers.js";

export const READING_FLAGS = group("Reading the file (by default all of this is found from its content)", [
  flag("--skip <lines>", "pass over lines above the table", number),
  flag("--header", "the first row holds the names"),
  flag("--no-header", "the first row holds data"),
  flag("--separator <char>", 'one character, "tab", or "space" for runs of spaces', separator),
  flag("--decimal <mark>", "the decimal mark", [".", ","]),
  flag("--date-order <order>", "whether the day or the month comes first", ["dmy", "mdy"]),
  flag("--na <cells>", "the cells that mean missing, in place of NA, N/A, null, ? and the like", names),
  flag("--keep-totals", "keep a last row that holds the column sums"),
  flag("--sheet <name>", "the sheet of a workbook, by name or from 1"),
  flag("--encoding <name>", "an encoding other than UTF-8, UTF-16 and Windows-1252, such as shift_jis"),
  flag("--format <name>", "the format", FORMATS),
]);

/** With a model, the file is read as its training file was. */
export function readOptions(command: Command, model?: Model): ReadOptions {
  const given = valuesOf<ReadOptions>(command, READING_FLAGS);
  return model ? { ...readOptionsOf(model), ...given } : { ...given, categorical: command.opts().categorical };
}
