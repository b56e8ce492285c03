import { checkOptionNames, failure } from "@shrinkfit/core";
import { asNumbers, range } from "@shrinkfit/linalg/internal";
import type { Target } from "@shrinkfit/solvers";
import {
  checkResponse,
  checkSettings,
  pickRows,
  type Response,
  selectResponse,
  targetRows,
  unknownParameters,
} from "@shrinkfit/solvers/internal";
import { estimate } from "../folds/choose.js";
import { trainingRows } from "../folds/fold.js";
import { planFolds } from "../folds/plan.js";
import { scoreLinks } from "../folds/score-rows.js";
import type { CrossValidationOptions, Estimate, Scores } from "../folds/types.js";

const OPTIONS = ["family", "weights", "folds", "seed", "measure", "signal", "onProgress"] as const;
/** How a procedure's rows are held out and scored. */
export type ProcedureOptions = Pick<CrossValidationOptions, (typeof OPTIONS)[number]>;

/** Learns from the training rows alone, and returns η for the test rows: rows × classes, with any offset. */
export type Procedure = (train: Int32Array, test: Int32Array) => ArrayLike<number> | Promise<ArrayLike<number>>;

/** The held-out score of a procedure. */
export interface Assessed extends Estimate {
  measure: string;
  folds: number;
  /** Each row's η from the folds that held it out; NaN for a row that none did. */
  outOfFold: Float64Array;
}

/** The held-out error of any way of making a model, with all its tuning and selection repeated in each fold. */
export async function crossValidateProcedure(
  procedure: Procedure,
  y: Target,
  options: ProcedureOptions = {},
): Promise<Assessed> {
  checkOptionNames("crossValidateProcedure", options, OPTIONS);
  const count = targetRows(y);
  const response = checkResponse(y, count, options);
  const [unknown] = unknownParameters(options.family);
  if (unknown)
    throw failure(
      "bad-option",
      `to score a procedure by the ${response.family.name} loss, give its ${unknown}`,
      RangeError,
    );
  const settings = checkSettings(options, 0);
  const { folds, measure, singly, repeats } = planFolds(options, response, settings);
  const { classes } = response.family;
  const score = (part: Response, link: Float64Array, rows: Int32Array): Scores =>
    scoreLinks([pickRows(link, link.length / classes, rows)], selectResponse(part, rows), measure);
  const [sums, counts] = [new Float64Array(count * classes), new Int32Array(count)];
  const scores: Scores[] = [];
  for (const [k, fold] of folds.entries()) {
    const { test } = fold;
    const link = asNumbers(await procedure(trainingRows(fold, count), test), "the procedure's result");
    if (link.length !== test.length * classes || link.some(Number.isNaN)) {
      throw failure(
        "bad-folds",
        `in fold ${k} the procedure must return ${test.length} × ${classes} numbers (rows × classes), none of them NaN`,
        RangeError,
      );
    }
    for (const row of test) counts[row]++;
    for (let at = 0; at < link.length; at++)
      sums[Math.floor(at / test.length) * count + test[at % test.length]] += link[at];
    const groups = singly ? Array.from(test, (_, i) => Int32Array.of(i)) : [range(test.length)];
    scores.push(...groups.map((rows) => score(selectResponse(response, test), link, rows)));
    settings.report({ done: k + 1, total: folds.length });
  }
  const outOfFold = sums.map((sum, at) => sum / counts[at % count]);
  const found = estimate(scores, 0, repeats);
  if (Number.isNaN(found.mean))
    throw failure(
      "bad-folds",
      `no fold's test rows define ${measure.name}; choose another measure or fewer folds`,
      RangeError,
    );
  return { ...found, measure: measure.name, folds: folds.length, outOfFold };
}
