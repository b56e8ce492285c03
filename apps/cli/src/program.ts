import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { diagnoseCommand } from "./commands/diagnose.js";
import { evaluateCommand } from "./commands/evaluate.js";
import { exportCommand } from "./commands/export.js";
import { fitCommand } from "./commands/fit.js";
import { predictCommand } from "./commands/predict.js";
import { selectCommand } from "./commands/select.js";
import { examples } from "./flags/define.js";
import { printableLines } from "./io/escape.js";
import { launch, tell } from "./io/host.js";
import { configureTerminal } from "./io/terminal.js";

function prepareTerminal(program: Command, command: Command): void {
  const flags = new Map<string, string>();
  for (const option of program.commands.flatMap(({ options }) => options)) {
    if (!flags.has(option.attributeName())) flags.set(option.attributeName(), option.long as string);
  }
  flags.set("degrees", "--degree");
  configureTerminal({ quiet: command.opts().quiet === true, flags });
}

export function createProgram(): Command {
  const program = new Command("shrinkfit")
    .description("Regularized linear models, from a data file to a report.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => tell({ kind: "stdout", text }),
      writeErr: (text) => tell({ kind: "stderr", text }),
      outputError: (text, write) => write(printableLines(text)),
      getOutHelpWidth: () => launch.stdout.columns,
      getErrHelpWidth: () => launch.stderr.columns,
    })
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage().replace(" [options]", "")}` })
    .hook("preAction", prepareTerminal)
    .addHelpText(
      "after",
      examples([
        ["Fit a cross-validated lasso", "fit houses.csv --target price --out model.json --report report.html"],
        ["Apply it", "predict model.json new.csv --interval 0.9"],
        ["See a command's options", "fit --help"],
      ]),
    );
  for (const command of [
    fitCommand(),
    predictCommand(),
    evaluateCommand(),
    exportCommand(),
    selectCommand(),
    diagnoseCommand(),
  ]) {
    program.addCommand(command.copyInheritedSettings(program));
  }
  return program;
}
