import type { Details, InfluentialRow } from "@shrinkfit/model";
import type { Command } from "commander";
import { type CommandText, defineCommand, FILE_HELP, flag } from "../flags/define.js";
import { MODEL_FLAGS, modelOptions } from "../flags/model.js";
import { READING_FLAGS, readOptions } from "../flags/reading.js";
import { toJson } from "../io/escape.js";
import { STANDARD_INPUT } from "../io/input.js";
import { checkOutputs, writePieces } from "../io/output.js";
import { announce, print, worded } from "../io/terminal.js";
import { diagnosisView } from "../views/diagnosis.js";
import { drawReport, titleOf } from "./report.js";
import { type Fitted, fitFile } from "./training.js";

const TEXT: CommandText = {
  name: "diagnose",
  usage: "FILE --target COLUMN",
  summary: "Fit, and show the conditioning, the rows that dominate, and why each feature is out.",
  examples: [
    ["Look into the cross-validated lasso", "diagnose houses.csv --target price"],
    [
      "What a ridge term does to the condition number",
      "diagnose houses.csv --target price --penalty ridge --lambda 0.1",
    ],
    ["Every feature and the whole path, for a script", "diagnose houses.csv --target price --json"],
  ],
};

/** The details, with each row also numbered as in its file. */
function diagnosisData({ result, rowNumbers }: Fitted): object {
  const { target, family, penalty, lambda, converged, objective, kktViolation, dualityGap, rows, columns } = result;
  const { diagnostics, explanations, path } = result.details as Details;
  const { notices, notes, warnings } = worded(result);
  const influential = Object.entries(diagnostics?.rows ?? {}).map(([name, list]) => [
    name,
    list.map((entry: InfluentialRow) => ({ ...entry, row: rowNumbers?.[entry.row] ?? entry.row + 1 })),
  ]);
  return {
    ...{ target, family, penalty, lambda, converged, objective, kktViolation, dualityGap, rows },
    conditioning: diagnostics?.conditioning,
    influentialRows: Object.fromEntries(influential),
    explanations,
    path: path && { ...path, terms: undefined },
    columns,
    notices,
    notes,
    warnings,
  };
}

async function diagnose(
  file: string | undefined,
  flags: Record<string, string | undefined>,
  command: Command,
): Promise<void> {
  const path = file ?? STANDARD_INPUT;
  const options = { ...modelOptions(command), details: true };
  checkOutputs([path], { "--report": flags.report });
  const fitted = await fitFile(path, readOptions(command), options);
  const title = titleOf([path]);
  announce(fitted.result.notices, "note");
  if (flags.report) await writePieces(flags.report, [await drawReport(fitted, title)]);
  await print(flags.json ? toJson(diagnosisData(fitted)) : diagnosisView(fitted, { title, all: Boolean(flags.all) }));
  announce(fitted.result.notices, "warning");
}

export function diagnoseCommand(): Command {
  const outputs = [
    flag("--report <file>", "write an HTML report that opens offline"),
    flag("--all", "explain every feature, and show how each column was read"),
  ];
  return defineCommand(TEXT, outputs, [...MODEL_FLAGS, ...READING_FLAGS])
    .argument("[FILE]", FILE_HELP)
    .action(diagnose);
}
