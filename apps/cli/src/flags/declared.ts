import type { OptionDeclaration, OptionGroup, Shape } from "@shrinkfit/core";
import type { Option } from "commander";
import { flag, group } from "./define.js";
import * as parse from "./parsers.js";

type Syntax = [placeholder: string, parser?: parse.Parser<unknown> | readonly string[]];

/** How a value of each shape is typed. */
function syntaxOf(choices: readonly string[] = []): Record<Exclude<Shape, "code" | "switch">, [string, unknown?]> {
  return {
    text: ["text"],
    texts: ["a,b", parse.names],
    column: ["column"],
    columns: ["columns", parse.names],
    number: ["number", parse.number],
    numbers: ["numbers", parse.numbers],
    choice: ["name", choices],
    choices: ["names", parse.severalOf(choices)],
    "number-or-text": ["value", parse.numberOrText],
    "number-by-name": ["a=1,b=2", parse.byName],
    "number-or-by-name": ["0|a=1,b=2", parse.bound],
    "range-by-name": ["a=0..9", parse.ranges],
    "column-pairs": ["a:b,c:d", parse.columnPairs],
  };
}

/** `--l1-ratio` for `l1Ratio`. */
export function flagName(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function flagsFor(name: string, { help, accepts: { shape, choices }, default: usual }: OptionDeclaration): Option[] {
  if (shape === "code") return [];
  if (shape === "switch") {
    const isOn = usual === true;
    const opposite = flag(flagName(name).replace("--", "--no-"), `Turns off the default: ${help}`);
    return [flag(flagName(name), help).hideHelp(isOn), opposite.hideHelp(!isOn)];
  }
  const [placeholder, parser] = syntaxOf(choices)[shape] as Syntax;
  const asides = [
    shape === "choices" && `(choices: ${choices?.join(", ")})`,
    usual !== undefined && `(default: ${usual})`,
  ];
  return [flag(`${flagName(name)} <${placeholder}>`, [help, ...asides].filter(Boolean).join(" "), parser)];
}

/** Flags for the options whose syntax does not follow from their shape. Each gets the option's help. */
export type OwnSyntax = Readonly<Record<string, (help: string) => Option[]>>;

/** The flags of a library's declared options. */
export function declaredFlags({ title, options }: OptionGroup, own: OwnSyntax = {}): Option[] {
  const flags = Object.entries(options).flatMap(([name, option]) => own[name]?.(option.help) ?? flagsFor(name, option));
  return group(title, flags);
}
