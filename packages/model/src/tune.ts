import { checkNumber, checkOptions } from "@shrinkfit/core";
import type { Table } from "@shrinkfit/tables";
import { drive } from "./driver.js";
import { studyTable } from "./fitting/study.js";
import { MODEL_OPTIONS } from "./options/index.js";
import { movedTo } from "./tuning/choose.js";
import type { ModelOptions } from "./types/options.js";
import type { FitResult, Tuning } from "./types/result.js";

/** As `fitModel`, but keeps the data, so that the model can be looked at again at another λ. */
export async function tuneModel(table: Table, options: ModelOptions): Promise<Tuning> {
  checkOptions("fitModel", options, MODEL_OPTIONS);
  const { choice, result, describe } = await drive(studyTable(table, options), options);
  const at = (lambda: number): FitResult => {
    const moved = movedTo(
      choice,
      checkNumber("lambda", lambda, "of at least 0", (value) => value >= 0),
    );
    return describe(moved, choice.trial.fit(moved));
  };
  return { result, at };
}

/** Turns a table into features, chooses what the options leave open, and fits the model on all its rows. */
export async function fitModel(table: Table, options: ModelOptions): Promise<FitResult> {
  return (await tuneModel(table, options)).result;
}

/** `fitModel` with `details`: the path, why each term is in or out, the conditioning, and the rows that dominate. */
export function diagnose(table: Table, options: ModelOptions): Promise<FitResult> {
  return fitModel(table, { ...options, details: true });
}
