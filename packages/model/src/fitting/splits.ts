import { counted, failure, type Notice, note, quote, text } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import { survivalColumns } from "@shrinkfit/solvers/internal";
import {
  foldsByNumber,
  groupedKFold,
  holdOut,
  kFold,
  leaveOneOut,
  repeatedKFold,
  type Split,
  type Splitter,
  stratifiedKFold,
  timeOrdered,
} from "@shrinkfit/validation";
import { byUnits } from "@shrinkfit/validation/internal";
import { type Copies, findCopies } from "../data/copies.js";
import type { Observations } from "../data/observations.js";
import { dealtClasses } from "../data/positive.js";
import { responseColumns } from "../data/roles.js";
import { labelsIn, numbersIn } from "../data/sample.js";
import { inputsOf, type Plan } from "../features/plan.js";
import { splitOf } from "../options/conflicts.js";
import type { ModelOptions } from "../types/options.js";

export const DEFAULT_SEED = 1;
const MOST_FOLDS = 5000;

export interface Folds {
  splits: Split[];
  description: string;
  /** The fold that holds out each row, the last if several do, or −1. */
  foldOf: Int32Array;
  notices: Notice[];
}

/** The stretches that rows in time order are resampled by. */
const STRETCHES = 20;

/** The columns in which copies of a row agree. */
export function comparedColumns(plan: Plan): { features: string[]; targets: string[] } {
  return { features: inputsOf(plan), targets: responseColumns({ ...plan.roles, weights: undefined }) };
}

/** The copies among these rows, unless the options say which rows belong together. */
export function copiesIn(
  plan: Plan,
  { sample }: Observations,
  options: ModelOptions,
  share?: number,
): Copies | undefined {
  const isRandom =
    plan.roles.fold === undefined && !["grouped", "time-ordered"].includes(splitOf(options, plan.target.family));
  return isRandom ? findCopies(sample, comparedColumns(plan), share) : undefined;
}

export function copiesNote(amount: string): Notice {
  return note(
    "copies",
    `${amount} are copies of others. Each is held out with its original, which would otherwise give it away.`,
  );
}

/** For each row, a label that it shares with the rows that it is not independent of, if there are such. */
export function unitsOf(plan: Plan, data: Observations, options: ModelOptions): ArrayLike<number> | undefined {
  const { group, time } = plan.roles;
  if (group !== undefined) return labelsIn(data.sample, group).codes;
  if (splitOf(options, plan.target.family) !== "time-ordered") return copiesIn(plan, data, options)?.originals;
  const times = time === undefined ? Float64Array.from(range(data.sample.rows)) : numbersIn(data.sample, time);
  const sorted = times.toSorted();
  const starts = Array.from({ length: STRETCHES }, (_, at) => sorted[Math.floor((at * sorted.length) / STRETCHES)]);
  return times.map((value) => starts.findLastIndex((start) => start <= value));
}

/** The splitter, and its name once the number of folds is known. */
function splitterFor(
  plan: Plan,
  { sample }: Observations,
  options: ModelOptions,
  units: number,
): [Splitter, (k: number) => string] {
  const { fold, group = "", time } = plan.roles;
  const { seed = DEFAULT_SEED, repeats = 1, testShare } = options;
  if (fold !== undefined) {
    return [foldsByNumber(labelsIn(sample, fold).codes), (k) => `${k}-fold cross-validation by ${quote(fold)}`];
  }
  const split = splitOf(options, plan.target.family);
  const hasKindsOfRow = Boolean(plan.target.labels ?? plan.target.survival);
  switch (split) {
    case "hold-out":
      return [holdOut({ share: testShare, seed, stratified: hasKindsOfRow }), () => "hold-out validation"];
    case "leave-one-out":
      return [leaveOneOut(), () => "leave-one-out cross-validation"];
    case "grouped":
      return [
        groupedKFold({ groups: labelsIn(sample, group).codes, folds: options.folds, seed }),
        (k) => `${k}-fold cross-validation grouped by ${quote(group)}`,
      ];
    case "time-ordered":
      return [
        timeOrdered({ folds: options.folds, times: time === undefined ? undefined : numbersIn(sample, time) }),
        (k) => `${k}-fold time-ordered validation`,
      ];
    default: {
      const folds = options.folds ?? Math.min(10, units);
      const stratified = split === "stratified" && hasKindsOfRow;
      const name = (k: number): string => `${k / repeats}-fold ${stratified ? "stratified " : ""}cross-validation`;
      if (repeats === 1) return [(stratified ? stratifiedKFold : kFold)({ folds, seed }), name];
      return [repeatedKFold({ folds, seed, repeats, stratified }), (k) => `${name(k)}, repeated ${repeats} times`];
    }
  }
}

export function makeFolds(plan: Plan, data: Observations, options: ModelOptions): Folds {
  if (data.sample.rows < 2)
    throw failure(
      "too-few-rows",
      text`cross-validation needs at least 2 rows, but there is 1; give ${{ option: "lambda" }}`,
    );
  const found = copiesIn(plan, data, options);
  const copies = found && data.sample.rows - found.count >= (options.folds ?? 2) ? found : undefined;
  const [splitter, describe] = splitterFor(plan, data, options, data.sample.rows - (copies?.count ?? 0));
  const splits = (copies ? byUnits(copies.originals, () => splitter) : splitter)(
    data.sample.rows,
    plan.target.survival
      ? survivalColumns(data.y).event
      : dealtClasses(plan.target, data.y.subarray(0, data.sample.rows)),
  );
  if (splits.length > MOST_FOLDS) {
    const remedies = text`${{ option: "folds" }}, ${{ option: "groupColumn" }}, or for ridge ${{ option: "criterion", value: "loo" }}`;
    throw failure(
      "too-many-folds",
      text`this would take ${counted(splits.length, "fold")}, each with its own fit, and the limit is ${counted(MOST_FOLDS, "fold")}; use ${remedies}`,
      RangeError,
    );
  }
  const foldOf = new Int32Array(data.sample.rows).fill(-1);
  for (const [fold, { test }] of splits.entries()) for (let at = 0; at < test.length; at++) foldOf[test[at]] = fold;
  return {
    splits,
    description: describe(splits.length),
    foldOf,
    notices: copies ? [copiesNote(counted(copies.count, "row"))] : [],
  };
}
