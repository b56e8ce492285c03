import { serializeModel, summarize } from "@shrinkfit/model";
import type { Command } from "commander";
import { type CommandText, defineCommand, FILE_HELP, flag } from "../flags/define.js";
import { MODEL_FLAGS, modelOptions } from "../flags/model.js";
import { READING_FLAGS, readOptions } from "../flags/reading.js";
import { toJson } from "../io/escape.js";
import { STANDARD_INPUT } from "../io/input.js";
import { checkOutputs, writePieces } from "../io/output.js";
import { announce, print, worded } from "../io/terminal.js";
import { findInputs, fitInputs, STREAM_FLAGS } from "../stream/index.js";
import { fitView } from "../views/fit.js";
import { outOfFoldColumns } from "../views/out-of-fold.js";
import { asCsv } from "../views/rows.js";
import { drawReport, titleOf } from "./report.js";

const TEXT: CommandText = {
  name: "fit",
  usage: "FILE... --target COLUMN",
  summary: "Fit a model, with λ chosen by cross-validation.",
  examples: [
    ["A lasso, saved, with a report", "fit houses.csv --target price --drop id --out model.json --report report.html"],
    ["A sparser classifier, judged by AUC", "fit customers.xlsx --target churned --measure auc --rule 1se"],
    ["Search over degrees and elastic nets", "fit trial.csv --target response --degree 1..4 --l1-ratio 0.2,0.5,1"],
    ["Counts, with an exposure", "fit claims.parquet --target claims --family poisson --offset log_years"],
    ["Files larger than memory", "fit 'logs/*.parquet' --target clicked --out model.json"],
    ["Plain least squares, from a pipe", "fit --target y --lambda 0 --json < data.csv"],
  ],
};

async function fit(args: string[], flags: Record<string, string | undefined>, command: Command): Promise<void> {
  const { out, report, outOfFold } = flags;
  const options = { ...modelOptions(command), details: report !== undefined };
  const paths = args.length > 0 ? await findInputs(args) : [STANDARD_INPUT];
  checkOutputs(paths, { "--out": out, "--report": report, "--out-of-fold": outOfFold });
  if (outOfFold && paths.length > 1) throw new Error("--out-of-fold cannot go with several files");
  const fitted = await fitInputs({ paths, reading: readOptions(command), options, command });
  const { result } = fitted;
  const title = titleOf(paths);
  announce(result.notices, "note");
  const html = report ? await drawReport(fitted, title) : "";
  const heldOut = outOfFold ? outOfFoldColumns(fitted) : [];
  // Files come first, since a reader that closes the pipe ends the process.
  if (out) await writePieces(out, [serializeModel(result.model)]);
  if (report) await writePieces(report, [html]);
  if (outOfFold) await writePieces(outOfFold, asCsv([heldOut], true));
  const view = { title, all: Boolean(flags.all), out, report };
  await print(flags.json ? toJson(summarize(worded(result))) : fitView(result, view));
  announce(result.notices, "warning");
}

export function fitCommand(): Command {
  const outputs = [
    flag("-o, --out <file>", "save the model, for predict and evaluate"),
    flag("--report <file>", "write an HTML report that opens offline"),
    flag("--out-of-fold <file>", "write each row's held-out prediction as CSV").conflicts(["stream", "spark"]),
    flag("--all", "list every feature that is kept, not only the first"),
  ];
  return defineCommand(TEXT, outputs, [...MODEL_FLAGS, ...STREAM_FLAGS, ...READING_FLAGS])
    .argument("[FILE...]", FILE_HELP)
    .action(fit);
}
