import { findColumn, getColumn, quote, type Table } from "@shrinkfit/tables";
import { meanAbsoluteError, meanSquaredError, resolveMeasure, rSquared } from "@shrinkfit/validation";
import { type Observations, observe } from "../data/observations.js";
import { droppedNotes, totalDropped, usableRows } from "../data/rows.js";
import { wholeTable } from "../data/sample.js";
import type { Model } from "../types/model.js";
import type { MeasureName, PredictOptions } from "../types/options.js";
import type { Evaluation } from "../types/result.js";
import { checkedLink, familyOf, likeliest, responseOf } from "./predictor.js";

export interface EvaluateOptions extends Omit<PredictOptions, "interval"> {
  /** The column of weights. The default is the model's, if the table has it. */
  weights?: string;
}

function confusion(labels: string[], { y, weights }: Observations, predicted: Int32Array): Evaluation["confusion"] {
  const counts = labels.map(() => labels.map(() => 0));
  for (let i = 0; i < y.length; i++) counts[y[i]][predicted[i]] += weights ? weights[i] : 1;
  return { labels, counts };
}

function score(model: Model, data: Observations, link: Float64Array): Pick<Evaluation, "measures" | "confusion"> {
  const { y, weights } = data;
  const measure = (name: MeasureName): number =>
    resolveMeasure(name).score({ y, link, weights, family: familyOf(model) });
  if (model.labels) {
    const misclassification = measure("misclassification");
    return {
      measures: {
        accuracy: 1 - misclassification,
        misclassification,
        auc: measure("auc"),
        deviance: measure("deviance"),
      },
      confusion: confusion(model.labels, data, likeliest(link, model.intercepts.length)),
    };
  }
  const predicted = responseOf(model, link);
  const [mse, mae, r2] = [meanSquaredError, meanAbsoluteError, rSquared].map((error) => error(y, predicted, weights));
  const deviance = model.smearing === undefined ? measure("deviance") : mse;
  return { measures: { rmse: Math.sqrt(mse), mse, mae, r2, deviance } };
}

/** Scores a model on the rows of a table that have its target, in the target's units. */
export function evaluate(model: Model, table: Table, options: EvaluateOptions = {}): Evaluation {
  const { weights: given, ...predictOptions } = options;
  const links = checkedLink(model, predictOptions);
  const { target, family, labels } = model;
  const weights =
    given === undefined ? model.weights && findColumn(table, model.weights)?.name : getColumn(table, given).name;
  const { sample, dropped } = usableRows(wholeTable(table), { target, weights });
  if (sample.rows === 0) throw new Error(`${table.source ?? "the table"} has no row with a value of ${quote(target)}`);
  const data = observe(sample, { name: target, family, labels, log: false }, { weights });
  const { measures, ...rest } = score(model, data, links.of(sample));
  const notes = [...droppedNotes(dropped, target), ...links.notes()];
  if (model.weights !== undefined && weights === undefined) {
    notes.push(`There is no column ${quote(model.weights)}, so every row has the same weight.`);
  }
  return {
    rows: { used: sample.rows, dropped: totalDropped(dropped) },
    // One class has no AUC, and one row no R².
    measures: Object.fromEntries(Object.entries(measures).filter(([, value]) => !Number.isNaN(value))),
    ...rest,
    notes,
  };
}
