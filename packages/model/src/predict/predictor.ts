import { type Notice, sentences, text, warning, word } from "@shrinkfit/core";
import type { Model, PredictOptions } from "@shrinkfit/predict";
import { parseModel, splitTargets } from "@shrinkfit/predict/internal";
import type { Table, TableData } from "@shrinkfit/tables";
import { toTableAtOnce } from "@shrinkfit/tables/internal";
import { wholeTable } from "../data/sample.js";
import { readOptions } from "../file/json.js";
import type { Predictions, Predictor, Remarks } from "../types/prediction.js";
import { collector } from "./collect.js";
import { Surprises } from "./surprises.js";
import { tableScorer } from "./table.js";

export function remarks(notices: Notice[]): Remarks {
  return { notices, notes: sentences(notices, "note"), warnings: sentences(notices, "warning") };
}

/** The baseline hazard ends with the last training event, so nothing is known of later times. */
function lateTimes({ baseline = [] }: Model, { at = [] }: PredictOptions): Notice[] {
  const last = baseline.reduce((latest, { times }) => Math.max(latest, times.at(-1) ?? 0), 0);
  if (at.every((time) => time <= last)) return [];
  const message = text`${{ option: "at" }} goes past the last event in training, at ${last}. Later chances stay at their value then, and so may be too high.`;
  return [warning("beyond-follow-up", message)];
}

/**
 * Predicts one table after another, such as the chunks of a file. Columns match by name, and others are ignored. For
 * objects one at a time, use `predictor` of `@shrinkfit/predict`, which this runs on.
 *
 * @example
 * const apply = predictor(model, { interval: 0.9 });
 * for await (const chunk of readChunks(file, readOptions(model))) console.log(apply.predict(chunk).prediction);
 */
export function predictor(given: Model, options: PredictOptions = {}): Predictor<TableData> {
  const model = parseModel(given, "the model");
  const reading = readOptions(model);
  const surprises = new Surprises();
  const parts = splitTargets(model).map((part, t) => {
    const score = tableScorer(part, options, t === 0 ? surprises : undefined);
    return (table: Table): Predictions => {
      const [predictions, write] = collector(part, options, table.rows);
      score(wholeTable(table), write);
      return predictions;
    };
  });
  const notices = (): Notice[] => [
    ...surprises.notices(options.extrapolate ?? model.extrapolate),
    ...lateTimes(model, options),
  ];
  return {
    predict(rows: TableData): Predictions {
      const table = toTableAtOnce(rows, reading);
      const targets = parts.map((part) => part(table));
      return model.targets ? { ...targets[0], targets } : targets[0];
    },
    notices,
    notes: () => notices().map(({ message }) => word(message)),
  };
}

/**
 * Predicts every row of a table.
 *
 * @example
 * const { prediction, interval, notes } = predict(model, table, { interval: 0.9 });
 */
export function predict(model: Model, rows: TableData, options?: PredictOptions): Predictions & Remarks {
  const once = predictor(model, options);
  return { ...once.predict(rows), ...remarks(once.notices()) };
}
