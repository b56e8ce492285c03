import { evaluate, type PredictOptions } from "@shrinkfit/model";
import { noticesOf } from "@shrinkfit/tables/internal";
import type { Command } from "commander";
import { type CommandText, defineCommand, FILE_HELP, flag, group, valuesOf } from "../flags/define.js";
import { NEW_VALUE_FLAGS } from "../flags/prediction.js";
import { READING_FLAGS, readOptions } from "../flags/reading.js";
import { toJson } from "../io/escape.js";
import { openModel, STANDARD_INPUT, withTable } from "../io/input.js";
import { announce, print, worded } from "../io/terminal.js";
import { evaluationView } from "../views/evaluation.js";
import { titleOf } from "./report.js";

const TEXT: CommandText = {
  name: "evaluate",
  usage: "MODEL FILE",
  summary: "Score a saved model on a file that has its target.",
  examples: [
    ["The errors on a test set", "evaluate model.json test.csv"],
    ["Weighted, for a script", "evaluate model.json test.csv --weights exposure --json"],
  ],
};

const FLAGS = [
  ...group("Columns", [
    flag("--weights <column>", "the weight of each row (default: the model's column, if it is there)"),
  ]),
  ...NEW_VALUE_FLAGS,
];

async function run(
  modelPath: string,
  file: string | undefined,
  flags: { json?: boolean },
  command: Command,
): Promise<void> {
  const path = file ?? STANDARD_INPUT;
  const model = await openModel(modelPath);
  const evaluation = await withTable(path, readOptions(command, model), (table) => {
    const found = evaluate(model, table, valuesOf<PredictOptions>(command, FLAGS));
    return { ...found, notices: [...noticesOf(table), ...found.notices] };
  });
  announce(evaluation.notices, "note");
  announce(evaluation.notices, "warning");
  await print(
    flags.json
      ? toJson({ target: model.target, ...worded(evaluation) })
      : evaluationView(evaluation, model, titleOf([path])),
  );
}

export function evaluateCommand(): Command {
  return defineCommand(TEXT, [], [...FLAGS, ...READING_FLAGS])
    .argument("<MODEL>", "a file saved by fit --out")
    .argument("[FILE]", FILE_HELP)
    .action(run);
}
