import { list, type Notice, text, warning } from "@shrinkfit/core";
import { selectColumns } from "@shrinkfit/linalg/internal";
import { ridge } from "@shrinkfit/regularizers";
import { type AnyFit, fit, predictLink } from "@shrinkfit/solvers";
import { describeFamily } from "@shrinkfit/solvers/internal";
import { areaUnderCurve } from "@shrinkfit/validation";
import { targetOf } from "../data/observations.js";
import { fitOptions, type Job, nullLoss } from "../fitting/prepare.js";
import type { FitResult } from "../types/result.js";
import { inputsOfTerm } from "./levels.js";

const LEAKING_COLUMNS = 3;
/** A model that leaves more of the deviance than this is not looked at for a leak, unless it ranks nearly every row right. */
const SUSPICIOUS = 0.03;
const SUSPICIOUS_AUC = 0.99;
const ROWS_PER_TERM = 50;
const LEFT_BY_A_LEAK = 0.01;
/** A skewed amount that gives the class away leaves deviance near 0, where its values crowd, but no pair out of order. */
const AUC_OF_A_LEAK = 0.9995;

type Looked = Pick<FitResult, "terms" | "validation" | "heldOut" | "labels">;

function ranksWell({ data, prepared }: Job, final: AnyFit, { heldOut, labels }: Looked): boolean {
  if (labels?.length !== 2) return false;
  const auc =
    heldOut?.auc ?? areaUnderCurve(data.y, predictLink(final, prepared.x, { offset: data.offset }), data.weights);
  return auc > SUSPICIOUS_AUC;
}

function fitsWell(job: Job, final: AnyFit, { validation }: Looked): boolean {
  const scored = validation && ["mse", "deviance"].includes(validation.measure) && validation.grid.length > 1;
  if (scored) return validation.mean[validation.indexMin] <= SUSPICIOUS * validation.baseline.mean;
  return final.loss <= SUSPICIOUS * nullLoss(job, final.family);
}

/**
 * Says so if one, two or three columns explain over 99% of the target by themselves. They are sought among those with
 * the largest terms, since two leaks would stand in for each other and have no importance.
 */
export function leakWarnings(job: Job, final: AnyFit, result: Looked): Notice[] {
  const { recipe, data, prepared } = job;
  if (!describeFamily(final.family).traits.rowwise) return [];
  const isClose = fitsWell(job, final, result);
  if (!isClose && !ranksWell(job, final, result)) return [];
  const total = nullLoss(job, final.family);
  if (!(total > 0)) return [];
  const columnsOf = prepared.kept.map((k) => inputsOfTerm(recipe, k));
  const sizes = new Map<string, number>();
  for (const [j, { importance }] of result.terms.entries())
    for (const column of importance > 0 ? columnsOf[j] : []) sizes.set(column, (sizes.get(column) ?? 0) + importance);
  const ranked = [...sizes.keys()].sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0)).slice(0, LEAKING_COLUMNS);

  // A trace of ridge keeps the fit finite when the columns separate the classes.
  const options = {
    ...fitOptions(recipe, data),
    family: final.family,
    penalty: ridge(),
    standardize: true,
    lambda: 1e-6,
  };
  const explains = (few: string[]): boolean => {
    const positions = columnsOf.flatMap((columns, j) =>
      result.terms[j].importance > 0 && columns.every((column) => few.includes(column)) ? [j] : [],
    );
    // Many terms, such as the words of a text, would fit their own rows whatever they held.
    const mayOverfit = positions.length > few.length + prepared.x.rows / ROWS_PER_TERM;
    if (positions.length === 0 || (mayOverfit && !isClose)) return false;
    const x = selectColumns(prepared.x, positions);
    const alone = fit(x, targetOf(data), options);
    if (alone.loss < LEFT_BY_A_LEAK * total) return true;
    const ranks = few.length === 1 && result.labels?.length === 2;
    return (
      ranks && areaUnderCurve(data.y, predictLink(alone, x, { offset: data.offset }), data.weights) >= AUC_OF_A_LEAK
    );
  };
  const together = ranked.slice(1).map((_, k) => ranked.slice(0, k + 2));
  const leaking = [...ranked.map((column) => [column]), ...together].find(explains);
  if (!leaking) return [];
  const [names, verb] = [list(leaking.map((column) => ({ column }))), leaking.length === 1 ? "explains" : "explain"];
  return [
    warning("leak", text`${names} alone ${verb} over 99% of the target. If that is unexpected, there may be a leak.`),
  ];
}
