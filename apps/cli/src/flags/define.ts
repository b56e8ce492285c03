import { Command, Option } from "commander";
import type { Parser } from "./parsers.js";

/** A flag's attribute name is that of the library option that it sets. `accepts` is a parser or the choices. */
export function flag<Value>(usage: string, description: string, accepts?: Parser<Value> | readonly string[]): Option {
  const option = new Option(usage, description);
  if (typeof accepts === "function") return option.argParser<Value>(accepts);
  return accepts ? option.choices(accepts) : option;
}

export function group(title: string, options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(`${title}:`));
}

/** The values of those `options` that were given. */
export function valuesOf<Values>(command: Command, options: readonly Option[]): Values {
  const given = options
    .map((option) => option.attributeName())
    .filter((name) => command.getOptionValueSource(name) === "cli");
  return Object.fromEntries(given.map((name) => [name, command.getOptionValue(name)])) as Values;
}

export type Example = [purpose: string, args: string];

export function examples(list: readonly Example[]): string {
  return `\nExamples:\n${list.map(([purpose, args]) => `  # ${purpose}\n  shrinkfit ${args}`).join("\n\n")}`;
}

export interface CommandText {
  name: string;
  usage: string;
  summary: string;
  examples: readonly Example[];
}

export function defineCommand(text: CommandText, outputs: Option[], options: readonly Option[]): Command {
  const command = new Command(text.name)
    .usage(`${text.usage} [options]`)
    .description(text.summary)
    .addHelpText("after", examples(text.examples));
  const output = group("Output", [
    ...outputs,
    flag("--json", "give the result as JSON"),
    flag("-q, --quiet", "show no notes and no progress"),
  ]);
  for (const option of [...output, ...options]) command.addOption(option);
  return command;
}

export const FILE_HELP =
  "CSV, TSV, spaced text, JSON, JSON Lines, xlsx, Parquet, Arrow or LIBSVM, gzipped or not; - or nothing for standard input";
