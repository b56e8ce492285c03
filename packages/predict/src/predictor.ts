import { labelKey } from "@shrinkfit/cells";
import { text } from "@shrinkfit/core";
import { readModel } from "./file/load.js";
import type { Model } from "./file/model.js";
import { splitTargets } from "./file/targets.js";
import { type Cells, objectReader } from "./objects.js";
import type { PredictOptions } from "./options.js";
import type { Predict, Prediction } from "./prediction.js";
import { type Feeder, type Outcome, scorer } from "./scorer.js";

type Result = Prediction<number | string | boolean>;

function zip<Value>(keys: readonly (string | number)[], values: ArrayLike<Value>): Record<string, Value> {
  return Object.fromEntries(keys.map((key, k) => [key, values[k]]));
}

/** A model's classes as the values that they were in the training rows. */
export function classesOf({ labels, labelType }: Model): (string | number | boolean)[] | undefined {
  return labels?.map((label) => (labelType ? (labelType === "number" ? +label : labelKey(label) === "1") : label));
}

function resultWriter(model: Model, { interval, at = [] }: PredictOptions): (outcome: Outcome) => Result {
  const { labels = [] } = model;
  const classes = classesOf(model);
  // Copying an object is several times as fast as making one from its keys.
  const blank = zip<number>(labels, []);
  return (outcome) => {
    const { means, link, chosen, survival, explanation } = outcome;
    const result: Result = { prediction: classes ? classes[chosen] : means[0] };
    if (classes) {
      result.probabilities = { ...blank };
      for (let k = 0; k < labels.length; k++) result.probabilities[labels[k]] = means[k];
    }
    if (interval) [result.lower, result.upper] = outcome.interval ?? [null, null];
    if (survival) result.survival = zip(at, survival);
    return explanation ? Object.assign(result, explanation, { link: link[link.length > 1 ? chosen : 0] }) : result;
  };
}

/** The results of several targets as one, with a value for each target under each key. */
function byTarget(targets: string[], results: Result[]): object {
  const keys = Object.keys(results[0]) as (keyof Result)[];
  const merge = (key: keyof Result): unknown =>
    zip(
      targets,
      results.map((result) => result[key]),
    );
  return zip(keys, keys.map(merge));
}

/**
 * Makes the function that predicts from a model, the text of its file, or that file's parsed JSON.
 *
 * Cells are read by the model's own column types. A key that is absent counts as missing if its column had gaps in
 * training, and is otherwise an error. Every error has a `code`.
 *
 * @example
 * const predict = predictor(model);
 * predict({ area: 70, district: "hills" }); // { prediction: 912.4 }
 * predictor(model, { interval: 0.9 })(rows); // [{ prediction, lower, upper }, …]
 */
export function predictor<Row, Predicted>(
  model: Model<Row, Predicted>,
  options?: PredictOptions,
): Predict<Row, Predicted>;
/** For a model file, name the types yourself: `predictor<Flat, number>(text)`. */
export function predictor<Row = unknown, Predicted = unknown>(
  model: string | object,
  options?: PredictOptions,
): Predict<Row, Predicted>;
export function predictor(source: string | object, options: PredictOptions = {}): (rows: never) => unknown {
  const model = readModel(source, "the model");
  let position = 0;
  let doubts: Pick<Result, "outside" | "unseen"> | undefined;
  const feeder: Feeder = {
    locate: () => (position ? text`${{ row: position }}, ` : []),
    notice(surprise, { name }): void {
      const key = surprise === "far" || surprise === "wild" ? "outside" : surprise;
      if (key === "outside" || key === "unseen") doubts = { ...doubts, [key]: [...new Set(doubts?.[key]).add(name)] };
    },
  };
  const parts = splitTargets(model).map((part) => {
    const { inputs, begin, end } = scorer(part, options, feeder);
    const [read, write] = [objectReader(part, inputs, feeder), resultWriter(part, options)];
    return (row: Cells): Result => {
      begin();
      read(row);
      return write(end());
    };
  });
  const predictRow = (row: Cells, index: number): object => {
    position = index + 1;
    doubts = undefined;
    const { targets } = model;
    const result = targets
      ? byTarget(
          targets,
          parts.map((part) => part(row)),
        )
      : parts[0](row);
    return doubts ? Object.assign(result, doubts) : result;
  };
  return (rows: Cells | Cells[]) => (Array.isArray(rows) ? Array.from(rows, predictRow) : predictRow(rows, -1));
}
