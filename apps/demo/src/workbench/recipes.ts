import { quote } from "shlex";
import { given, libraryOptions, type Request } from "./request.js";

// Each recipe repeats a fit elsewhere.

/** A terminal acts on a pasted control character even inside quotes, so those are spelled out. */
function shellWord(text: string): string {
  const spell = (control: string): string => `$'${encodeURIComponent(control).replaceAll("%", "\\x")}'`;
  return text.replace(/(\p{Cc})|\P{Cc}+/gu, (run, control) => (control ? spell(run) : quote(run)));
}

/** The command line splits a list as CSV is split. */
function listItem(name: string): string {
  return /[",]|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
}

/** The command line splits a pair at its colon. */
function item(value: string | string[]): string {
  return listItem(Array.isArray(value) ? value.map((name) => name.replaceAll(":", "\\:")).join(":") : String(value));
}

/** `--l1-ratio` for `l1Ratio`. */
export function flagName(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

function flags([option, value]: [string, unknown]): string[] {
  const name = flagName(option);
  if (typeof value === "boolean") return [value ? name : name.replace("--", "--no-")];
  // A target is never split, so it is never quoted.
  const texts = Array.isArray(value) && option !== "target" ? value.map(item) : [value].flat().map(String);
  // With "=", a value that starts with a dash cannot be taken for a flag.
  return texts.map((text) => `${name}=${shellWord(text)}`);
}

/** For bash and zsh. */
export function command({ source, choices }: Request): string {
  const path = source.file.name;
  const file = shellWord(path.startsWith("-") ? `./${path}` : path);
  const words = given({ target: undefined, ...choices, ...source.reading }).flatMap(flags);
  return ["shrinkfit fit", file, ...words, "--out=model.json"].join(" ");
}

function literal(options: object): string {
  const members = Object.entries(options).map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`);
  return `{\n${members.join("")}}`;
}

export function typescript(request: Request): string {
  const { reading, options } = libraryOptions(request);
  const how = Object.keys(reading).length > 0 ? `, ${literal(reading)}` : "";
  return `import { fitModel } from "@shrinkfit/model";
import { saveModel } from "@shrinkfit/model/node";
import { readTable } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";

const table = await readTable(await openFile(${JSON.stringify(request.source.file.name)})${how});
const result = await fitModel(table, ${literal(options)});
await saveModel("model.json", result.model);
`;
}
