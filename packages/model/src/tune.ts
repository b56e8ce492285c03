import { checkOptions } from "@shrinkfit/core";
import { checkNumber } from "@shrinkfit/linalg";
import type { Table } from "@shrinkfit/tables";
import { finalFit } from "./fitting/final.js";
import { studyTable } from "./fitting/study.js";
import { MODEL_OPTIONS } from "./options/index.js";
import { describeFit } from "./result/describe.js";
import { studyDetails } from "./result/details.js";
import { leakWarnings, validationWarnings } from "./result/warnings.js";
import { type Choice, choose } from "./tuning/choose.js";
import { nestedError } from "./tuning/nested.js";
import type { ModelOptions } from "./types/options.js";
import type { FitResult, Tuning } from "./types/result.js";

/** The same choice, at the point of its grid that is nearest in ratio. */
function movedTo(choice: Choice, point: number): Choice {
  if (!choice.tuned) return choice;
  const { assessment } = choice.tuned;
  const level = (value: number): number => Math.log(value || Number.MIN_VALUE);
  const away = assessment.curve.grid.map((value) => Math.abs(level(value) - level(point)));
  return { ...choice, tuned: { assessment, index: away.indexOf(Math.min(...away)) } };
}

/** As `fitModel`, but keeps the data, so that the model can be looked at again at another λ. */
export async function tuneModel(table: Table, options: ModelOptions): Promise<Tuning> {
  checkOptions("fitModel", options, MODEL_OPTIONS);
  const announce = (stage: string): unknown => options.onProgress?.({ stage, done: 0, total: 1 });
  const { plan, data } = studyTable(table, options);
  const choice = await choose(plan, data, options);
  announce("fitting");
  const final = finalFit(choice);
  const described = describeFit(table, choice, final);
  const { validation, terms, model } = described;
  const doubts = [
    ...(choice.tuned?.assessment.warnings ?? []),
    ...(validation ? validationWarnings(validation, model.labels) : []),
    ...leakWarnings(choice.job, final.fit, terms, validation),
  ];
  const nested = options.nested ? await nestedError(plan, data, options, final.fit.family) : undefined;
  if (options.details) announce("diagnosing");
  const details = options.details ? await studyDetails(choice, final, model) : undefined;
  const complete = (result: FitResult, its: typeof final): FitResult => ({
    ...result,
    notes: [...result.notes, ...(details?.notes ?? [])],
    warnings: [...result.warnings, ...doubts],
    nested,
    details: details?.of(its, result.model),
  });
  const at = (lambda: number): FitResult => {
    checkNumber("lambda", lambda, "of at least 0", (value) => value >= 0);
    const moved = movedTo(choice, lambda);
    const other = finalFit(moved, lambda);
    return complete(describeFit(table, moved, other, `${lambda}, as given`), other);
  };
  return { result: options.pickLambda === undefined ? complete(described, final) : at(options.pickLambda), at };
}

/** Turns a table into features, chooses what the options leave open, and fits the model on all its rows. */
export async function fitModel(table: Table, options: ModelOptions): Promise<FitResult> {
  return (await tuneModel(table, options)).result;
}

/** `fitModel` with `details`: the path, why each term is in or out, the conditioning, and the rows that dominate. */
export function diagnose(table: Table, options: ModelOptions): Promise<FitResult> {
  return fitModel(table, { ...options, details: true });
}
