import { checkNumber } from "@shrinkfit/linalg";
import type { Table } from "@shrinkfit/tables";
import { finalFit } from "./fitting/final.js";
import { studyTable } from "./fitting/study.js";
import { checkOptions, MODEL_RULES } from "./options/schemas.js";
import { describeFit } from "./result/describe.js";
import { leakWarnings, validationWarnings } from "./result/warnings.js";
import { type Choice, choose } from "./tuning/choose.js";
import type { ModelOptions } from "./types/options.js";
import type { FitResult, Tuning } from "./types/result.js";

/** The same choice, at the point of its grid that is nearest in ratio. */
function movedTo(choice: Choice, point: number): Choice {
  if (!choice.tuned) return choice;
  const { assessment } = choice.tuned;
  const away = assessment.curve.grid.map((value) =>
    Math.abs(Math.log((value || Number.MIN_VALUE) / (point || Number.MIN_VALUE))),
  );
  return { ...choice, tuned: { assessment, index: away.indexOf(Math.min(...away)) } };
}

/** As `fitModel`, but keeps the data, so that the model can be looked at again at another λ. */
export async function tuneModel(table: Table, options: ModelOptions): Promise<Tuning> {
  checkOptions("fitModel", options, MODEL_RULES);
  const { plan, data } = studyTable(table, options);
  const choice = await choose(plan, data, options);
  const final = finalFit(choice);
  const result = describeFit(table, choice, final);
  const doubts = [
    ...(choice.tuned?.assessment.warnings ?? []),
    ...(result.validation ? validationWarnings(result.validation) : []),
    ...leakWarnings(choice.job, final.fit, result.terms, result.validation),
  ];
  result.warnings.push(...doubts);
  const at = (lambda: number): FitResult => {
    checkNumber("lambda", lambda, "of at least 0", (value) => value >= 0);
    const moved = movedTo(choice, lambda);
    const other = describeFit(table, moved, finalFit(moved, lambda), `${lambda}, as given`);
    return { ...other, nested: result.nested, warnings: [...other.warnings, ...doubts] };
  };
  return { result, at };
}

/** Turns a table into features, chooses what the options leave open, and fits the model on all its rows. */
export async function fitModel(table: Table, options: ModelOptions): Promise<FitResult> {
  return (await tuneModel(table, options)).result;
}
