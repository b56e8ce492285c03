import { failure, note, text } from "@shrinkfit/core";
import type { Model } from "@shrinkfit/predict";
import { parseModel } from "@shrinkfit/predict/internal";
import type { FamilyName } from "@shrinkfit/solvers";
import { findColumn, getColumn, type TableData } from "@shrinkfit/tables";
import { toTableAtOnce } from "@shrinkfit/tables/internal";
import { observe } from "../data/observations.js";
import { droppedNotices, totalDropped, usableRows } from "../data/rows.js";
import { wholeTable } from "../data/sample.js";
import { readOptions } from "../file/json.js";
import type { PredictOptions } from "../types/options.js";
import type { Evaluation } from "../types/prediction.js";
import { linkFunction } from "./link.js";
import { remarks } from "./predictor.js";
import { score } from "./score.js";
import { Surprises } from "./surprises.js";

/** How `evaluate` scores. */
export interface EvaluateOptions extends Omit<PredictOptions, "interval" | "reasons" | "at"> {
  /** The column of weights. The default is the model's, if the table has it. */
  weights?: string;
}

/**
 * Scores a model on the rows of a table that have its target, in the target's units.
 *
 * @example
 * const { rmse } = evaluate(model, testRows).measures;
 */
export function evaluate(given: Model, rows: TableData, options: EvaluateOptions = {}): Evaluation {
  const model = parseModel(given, "the model");
  const table = toTableAtOnce(rows, readOptions(model));
  const { weights: named, ...predictOptions } = options;
  const surprises = new Surprises();
  const linkOf = linkFunction(model, predictOptions, surprises);
  const { target, targets, labels, event, start, strata, positive } = model;
  const weights =
    named === undefined ? model.weights && findColumn(table, model.weights)?.name : getColumn(table, named).name;
  const { sample, dropped } = usableRows(wholeTable(table), { target, targets, event, start, strata, weights });
  if (sample.rows === 0) {
    throw failure("no-rows", text`${table.source ?? "the table"} has no row with a value of ${{ column: target }}`);
  }
  const several = targets?.map((name) => ({ name, scale: 1 }));
  const survival = event === undefined ? undefined : { event, positive, start, strata };
  const data = observe(
    sample,
    { name: target, family: model.family as FamilyName, labels, log: false, several, survival },
    { weights },
  );
  const {
    measures,
    notices = [],
    ...rest
  } = score({ ...model, cutoff: options.cutoff ?? model.cutoff }, data, linkOf(sample));
  notices.unshift(...droppedNotices(dropped, target), ...surprises.notices(options.extrapolate ?? model.extrapolate));
  if (model.weights !== undefined && weights === undefined) {
    notices.push(
      note("no-weights", text`There is no column ${{ column: model.weights }}, so every row has the same weight.`),
    );
  }
  return {
    rows: { used: sample.rows, dropped: totalDropped(dropped) },
    // One class has no AUC, and one row no R².
    measures: Object.fromEntries(Object.entries(measures).filter(([, value]) => !Number.isNaN(value))),
    ...rest,
    ...remarks(notices),
  };
}
