import { quote } from "shlex";
import type { Choices, Reading } from "./request.js";

/** All that it takes to repeat a fit elsewhere. */
export interface Recipe {
  path: string;
  reading: Reading;
  options: Choices & { lambda?: number };
}

function given(options: object): [string, unknown][] {
  return Object.entries(options).filter(([, value]) => value !== undefined);
}

/** A terminal acts on a pasted control character even inside quotes, so those are spelled out. */
function shellWord(text: string): string {
  const spell = (control: string): string => `$'${encodeURIComponent(control).replaceAll("%", "\\x")}'`;
  return text.replace(/(\p{Cc})|\P{Cc}+/gu, (run, control) => (control ? spell(run) : quote(run)));
}

/** The command line splits a list as CSV is split. */
function listItem(name: string): string {
  return /[",]|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
}

function flags([option, value]: [string, unknown]): string[] {
  const name = option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  if (typeof value === "boolean") return [value ? `--${name}` : `--no-${name}`];
  // With "=", a value that starts with a dash cannot be taken for a flag.
  return (Array.isArray(value) ? value.map(listItem) : [String(value)]).map((item) => `--${name}=${shellWord(item)}`);
}

/** For bash and zsh. */
export function command({ path, reading, options }: Recipe): string {
  const file = shellWord(path.startsWith("-") ? `./${path}` : path);
  const words = [...given(options), ...given(reading)].flatMap(flags);
  return ["shrinkfit fit", file, ...words, "--out=model.json"].join(" ");
}

function literal(options: object): string {
  const members = given(options).map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`);
  return `{\n${members.join("")}}`;
}

export function typescript({ path, reading, options }: Recipe): string {
  const how = given(reading).length > 0 ? `, ${literal(reading)}` : "";
  return `import { fitModel } from "@shrinkfit/model";
import { saveModel } from "@shrinkfit/model/node";
import { readTable } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";

const table = await readTable(await openFile(${JSON.stringify(path)})${how});
const result = await fitModel(table, ${literal(options)});
await saveModel("model.json", result.model);
`;
}
