import { type SelectOptions, selectFeatures } from "@shrinkfit/model";
import { SELECTION_OPTIONS } from "@shrinkfit/model/options";
import type { Command } from "commander";
import { declaredFlags } from "../flags/declared.js";
import { type CommandText, defineCommand, FILE_HELP, flag, valuesOf } from "../flags/define.js";
import { MODEL_FLAGS, modelOptions } from "../flags/model.js";
import { READING_FLAGS, readOptions } from "../flags/reading.js";
import { toJson } from "../io/escape.js";
import { STANDARD_INPUT, withTable } from "../io/input.js";
import { announce, print, worded } from "../io/terminal.js";
import { selectionView } from "../views/selection.js";
import { titleOf } from "./report.js";
import { withTarget } from "./training.js";

const TEXT: CommandText = {
  name: "select",
  usage: "FILE --target COLUMN",
  summary: "Rank the features by a filter, a wrapper and L1, side by side.",
  examples: [
    ["All three rankings, and how often each feature survives resampling", "select houses.csv --target price"],
    [
      "Backward elimination beside chi-squared",
      "select survey.csv --target answer --wrapper backward --rank-by chi-squared",
    ],
    ["Only the quick rankings", "select genes.csv --target tumour --wrapper none --resamples 0 --json"],
  ],
};

const ONLY_FOR_FIT = [
  "filter",
  "top",
  "threshold",
  "nested",
  "method",
  "iterations",
  "early-stopping",
  "auto",
  "cutoff",
  "confidence",
  "pick-lambda",
];

const SELECT_FLAGS = declaredFlags(SELECTION_OPTIONS);

async function select(
  file: string | undefined,
  flags: { json?: boolean; all?: boolean },
  command: Command,
): Promise<void> {
  const path = file ?? STANDARD_INPUT;
  const given = { ...modelOptions(command), ...valuesOf<Partial<SelectOptions>>(command, SELECT_FLAGS) };
  const { options, selection } = await withTable(path, readOptions(command), async (table) => {
    const options = withTarget(given, table);
    return { options, selection: await selectFeatures(table, options) };
  });
  announce(selection.notices, "note");
  await print(
    flags.json
      ? toJson(worded(selection))
      : selectionView(selection, {
          target: [options.target].flat().join(", "),
          title: titleOf([path]),
          all: flags.all,
        }),
  );
}

export function selectCommand(): Command {
  const outputs = [flag("--all", "list every feature, not only the first")];
  const fitFlags = MODEL_FLAGS.filter((option) => !ONLY_FOR_FIT.includes(option.name()));
  return defineCommand(TEXT, outputs, [...SELECT_FLAGS, ...fitFlags, ...READING_FLAGS])
    .argument("[FILE]", FILE_HELP)
    .action(select);
}
