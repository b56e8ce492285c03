import { checkNumber, checkOptions } from "@shrinkfit/core";
import type { TableData } from "@shrinkfit/tables";
import { tableFor } from "./data/table.js";
import { drive } from "./driver.js";
import { studyTable } from "./fitting/study.js";
import { MODEL_OPTIONS } from "./options/index.js";
import { movedTo } from "./tuning/choose.js";
import type { ModelOptions } from "./types/options.js";
import type { FitResult, Tuning } from "./types/result.js";
import type { Aimed, FitResultFor, Rows, Targets } from "./types/rows.js";
import { watching } from "./watch.js";

async function tune(data: TableData, options: ModelOptions): Promise<Tuning> {
  const table = await tableFor(data, options);
  const chosen = options.auto
    ? await (await import("./auto/choose.js")).chooseAutomatically(table, options)
    : undefined;
  const { choice, result, describe } = await drive(
    chosen?.study ?? studyTable(table, options),
    options,
    chosen?.choice,
  );
  const at = (lambda: number): FitResult => {
    const moved = movedTo(
      choice,
      checkNumber("lambda", lambda, "of at least 0", (value) => value >= 0),
    );
    return describe(moved, moved.trial.fit(moved));
  };
  return { result, at };
}

/** As `fitModel`, but keeps the data, so that the model can be looked at again at another λ. */
export async function tuneModel(data: TableData, options: ModelOptions): Promise<Tuning> {
  checkOptions("fitModel", options, MODEL_OPTIONS);
  return watching(options, (watched) => tune(data, watched));
}

/**
 * Turns rows into features, chooses what the options leave open, and fits the model on all of them. The rows are an
 * array of objects, a table or an Arrow table.
 *
 * @example
 * const { model } = await fitModel(rows, { target: "rent" });
 */
export async function fitModel<Row, const Target extends Targets>(
  data: Rows<Row>,
  options: Aimed<ModelOptions, Row, Target>,
): Promise<FitResultFor<Row, Target>> {
  return (await tuneModel(data, options)).result as FitResultFor<Row, Target>;
}

/** `fitModel` with `details`: the path, why each term is in or out, the conditioning, and the rows that dominate. */
export function diagnose(data: TableData, options: ModelOptions): Promise<FitResult> {
  return fitModel(data, { ...options, details: true });
}
