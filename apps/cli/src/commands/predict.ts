import { type Notice, note, text } from "@shrinkfit/core";
import {
  type Model,
  neededColumns,
  type Predictions,
  type PredictOptions,
  predictionColumns,
  predictor,
} from "@shrinkfit/model";
import { type Chunk, readChunks } from "@shrinkfit/tables";
import type { Command } from "commander";
import { type CommandText, defineCommand, FILE_HELP, flag, valuesOf } from "../flags/define.js";
import { names } from "../flags/parsers.js";
import { PREDICTION_FLAGS } from "../flags/prediction.js";
import { READING_FLAGS, readOptions } from "../flags/reading.js";
import { printableLines } from "../io/escape.js";
import { launch } from "../io/host.js";
import { openInput, openModel, STANDARD_INPUT } from "../io/input.js";
import { checkOutputs, writePieces } from "../io/output.js";
import { announce, print } from "../io/terminal.js";
import { rowFormat } from "../views/row-formats.js";
import type { NamedColumn } from "../views/rows.js";

const TEXT: CommandText = {
  name: "predict",
  usage: "MODEL FILE",
  summary: "Apply a saved model to each row of a file, and give CSV.",
  examples: [
    ["Predictions, with probabilities for classes", "predict model.json new.csv"],
    ["With ids and a 90% interval", "predict model.json new.csv --id name,date --interval 0.9 --out predicted.csv"],
    ["With the three columns that moved each row most", "predict model.json new.csv --reasons 3"],
    ["As JSON, from a pipe", "predict model.json --json < new.jsonl"],
  ],
};

interface PredictFlags {
  out?: string;
  id?: string[];
  link?: boolean;
  json?: boolean;
  escape: boolean;
}

function columnsOf(model: Model, chunk: Chunk, predictions: Predictions, flags: PredictFlags): NamedColumn[] {
  const results = predictionColumns(model, predictions, { link: flags.link || Boolean(predictions.reasons) });
  const ids = (flags.id ?? []).map((name, k): NamedColumn => {
    const clashes = results.some(([other]) => other === name);
    return [clashes ? `${name} (input)` : name, chunk.verbatim?.[k] ?? []];
  });
  return [...ids, ...results];
}

async function predict(
  modelPath: string,
  file: string | undefined,
  flags: PredictFlags,
  command: Command,
): Promise<void> {
  const path = file ?? STANDARD_INPUT;
  const out = flags.out === "-" ? undefined : flags.out;
  checkOutputs([modelPath, path], { "--out": out });
  const format = rowFormat(out, flags);
  const model = await openModel(modelPath);
  const options = valuesOf<PredictOptions>(command, PREDICTION_FLAGS);
  const apply = predictor(model, options);
  const [input, reading] = await openInput(path, { ...readOptions(command, model), verbatim: flags.id });
  const only = neededColumns(model, options);

  let readingNotices: readonly Notice[] = [];
  const span = { first: 0, last: 0, rows: 0 };
  async function* blocks(): AsyncIterable<NamedColumn[]> {
    for await (const chunk of readChunks(input, { ...reading, only })) {
      readingNotices = chunk.notices;
      span.first ||= chunk.rowNumbers?.[0] ?? 0;
      span.last = chunk.rowNumbers?.at(-1) ?? span.last;
      span.rows += chunk.rows;
      yield columnsOf(model, chunk, apply.predict(chunk), flags);
    }
  }
  const pieces = format(blocks());
  if (out) await writePieces(out, pieces);
  else
    for await (const piece of pieces) await print(launch.stdout.isTerminal ? printableLines(`${piece}`) : `${piece}`);
  announce([...readingNotices, ...apply.notices()], "note");
  announce(apply.notices(), "warning");
  if (span.last - span.first >= span.rows) {
    const message = text`Blank rows within the table get no prediction, so the output does not line up with the file; ${{ option: "id" }} names each row.`;
    announce([note("blank-rows", message)], "note");
  }
}

export function predictCommand(): Command {
  const outputs = [
    flag("-o, --out <file>", "write here, and not to standard output: a .csv, .json or .xlsx file"),
    flag("--id <columns>", "columns to carry through, as they are written", names),
    flag("--link", "add the linear predictor η"),
    flag("--no-escape", "put no ' before text that a spreadsheet would run as a formula"),
  ];
  return defineCommand(TEXT, outputs, [...PREDICTION_FLAGS, ...READING_FLAGS])
    .argument("<MODEL>", "a file saved by fit --out")
    .argument("[FILE]", FILE_HELP)
    .action(predict);
}
