import { checkOptionNames, failure } from "@shrinkfit/core";
import {
  checkBlend,
  checkLambdas,
  FIT_OPTIONS,
  foldTarget,
  type Response,
  type Settings,
} from "@shrinkfit/solvers/internal";
import { checkLength } from "../check.js";
import { type Measure, type MeasureName, resolveMeasure } from "../measures/index.js";
import { foldsByNumber, kFold, type Split, type Splitter, stratifiedKFold } from "../splitters/index.js";
import type { EngineOptions } from "./engine.js";
import type { Fold } from "./fold.js";
import type { CrossValidationOptions } from "./types.js";

export const CROSS_VALIDATION_OPTIONS: readonly string[] = [
  ...FIT_OPTIONS,
  "lambdas",
  "folds",
  "seed",
  "measure",
  "relax",
];

export interface Plan extends EngineOptions {
  measure: Measure;
  folds: Fold[];
  /** Folds average under three rows, so each row is scored alone, as cv.glmnet does. */
  singly: boolean;
}

export function checkNames(options: CrossValidationOptions): void {
  checkOptionNames("crossValidate", options, CROSS_VALIDATION_OPTIONS);
}

/** The splitter that the `folds` and `seed` options stand for. */
export function resolveSplitter(
  { folds, seed }: Pick<CrossValidationOptions, "folds" | "seed">,
  rows: number,
  classed: boolean,
): Splitter {
  if (typeof folds === "function") return folds;
  if (typeof folds === "object") {
    checkLength(folds, "folds", rows);
    return foldsByNumber(folds);
  }
  if (rows < 2) throw failure("too-few-rows", "cross-validation needs at least 2 rows, but there is 1", RangeError);
  return (classed ? stratifiedKFold : kFold)({ folds: folds ?? Math.min(10, rows), seed });
}

function toFold(split: Split, k: number, rows: number): Fold {
  const [train, test] = [Int32Array.from(split.train), Int32Array.from(split.test).sort()];
  if (train.length === 0 || test.length === 0)
    throw failure("bad-folds", `fold ${k} has no ${test.length === 0 ? "test" : "training"} rows`, RangeError);
  const seen = new Uint8Array(rows);
  let distinct = 0;
  for (const list of [train, test]) {
    for (let at = 0; at < list.length; at++) {
      const row = list[at];
      if (row < 0 || row >= rows)
        throw failure("bad-folds", `fold ${k} names row ${row}, but the rows run from 0 to ${rows - 1}`, RangeError);
      distinct += 1 - seen[row];
      seen[row] = 1;
    }
  }
  return distinct === rows && train.length + test.length === rows ? { test } : { test, train };
}

/** How often a held-out row is held out, on average. */
function countRepeats(folds: readonly Fold[], rows: number): number {
  const held = new Uint8Array(rows);
  for (const { test } of folds) for (let at = 0; at < test.length; at++) held[test[at]] = 1;
  return folds.reduce((sum, { test }) => sum + test.length, 0) / held.reduce((sum, flag) => sum + flag, 0);
}

export function checkBlends(relax: CrossValidationOptions["relax"], { penalty }: Settings): number[] | undefined {
  if (relax === undefined || relax === false) return undefined;
  const blends = relax === true ? [1, 0.75, 0.5, 0.25, 0] : [relax].flat();
  if (blends.length === 0) throw failure("bad-option", "relax must list at least one blend", RangeError);
  return blends.map((blend) => checkBlend(blend, penalty));
}

export function planFolds(options: CrossValidationOptions, response: Response, settings: Settings): Plan {
  const { y, classed } = foldTarget(response);
  const { measures, traits } = response.family;
  const splits = resolveSplitter(options, y.length, classed)(y.length, y);
  if (splits.length === 0) throw failure("bad-folds", "the splitter gave no folds", RangeError);
  const folds = splits.map((split, k) => toFold(split, k, y.length));
  return {
    lambdas: options.lambdas === undefined ? undefined : checkLambdas(options.lambdas),
    blends: checkBlends(options.relax, settings),
    measure: resolveMeasure(options.measure ?? (measures[0] as MeasureName)),
    folds,
    repeats: countRepeats(folds, y.length),
    singly: traits.rowwise && folds.reduce((sum, fold) => sum + fold.test.length, 0) < 3 * folds.length,
  };
}
