import { EXPORT_OPTIONS, type ExportOptions, exportModel } from "@shrinkfit/export";
import type { Command } from "commander";
import { declaredFlags } from "../flags/declared.js";
import { type CommandText, defineCommand, flag, valuesOf } from "../flags/define.js";
import { printableLines, toJson } from "../io/escape.js";
import { launch } from "../io/host.js";
import { openModel } from "../io/input.js";
import { checkOutputs, writePieces } from "../io/output.js";
import { announce, print, worded } from "../io/terminal.js";

const TEXT: CommandText = {
  name: "export",
  usage: "MODEL",
  summary: "Write a saved model as SQL, a JavaScript module or a spreadsheet formula.",
  examples: [
    ["A query over the table flats", "export model.json --to sql --dialect sqlite --table flats --id id"],
    ["A module, and its types in rent.d.ts", "export model.json --to js --out rent.js"],
    ["A formula for a sheet with these columns", "export model.json --to excel --columns id,area,district"],
  ],
};

const FLAGS = declaredFlags(EXPORT_OPTIONS);
FLAGS.find((option) => option.attributeName() === "to")?.makeOptionMandatory();

/** Where TypeScript looks for a module's types: `a.d.ts` for `a.js`, and `a.d.mts` for `a.mjs`. */
function typesPath(module: string): string | undefined {
  return /\.m?js$/.test(module) ? module.replace(/\.(m?)js$/, ".d.$1ts") : undefined;
}

async function run(modelPath: string, flags: { out?: string; json?: boolean }, command: Command): Promise<void> {
  const out = flags.out === "-" ? undefined : flags.out;
  const exported = exportModel(await openModel(modelPath), valuesOf<ExportOptions>(command, FLAGS));
  const text = flags.json ? toJson(worded(exported)) : exported.text;
  const types = out && exported.types && !flags.json ? typesPath(out) : undefined;
  checkOutputs([modelPath], { "--out": out, "the types of --out": types });
  if (types) await writePieces(types, [exported.types as string]);
  if (out) await writePieces(out, [text]);
  else await print(launch.stdout.isTerminal ? printableLines(text) : text);
  announce(exported.notices, "note");
}

export function exportCommand(): Command {
  const out = flag("-o, --out <file>", "write here, and not to standard output; a module's types go beside it");
  return defineCommand(TEXT, [out], FLAGS).argument("<MODEL>", "a file saved by fit --out").action(run);
}
