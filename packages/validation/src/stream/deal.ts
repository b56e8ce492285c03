import { failure } from "@shrinkfit/core";
import { checkCount } from "../check.js";
import { dealer } from "../splitters/deal.js";
import { checkEnough } from "../splitters/split.js";

/** The random folds of rows that are read in order. It survives a structured clone. */
export interface Deal {
  /** The rows of each class, or of all if the folds are not stratified. */
  sizes: number[];
  folds: number;
  seed?: number;
}

/** The folds that `kFold` or `stratifiedKFold` would make of the same rows. */
export function planDeal(sizes: number[], folds: number | undefined, seed: number | undefined): Deal {
  const rows = sizes.reduce((sum, size) => sum + size, 0);
  if (rows < 2) throw failure("too-few-rows", "cross-validation needs at least 2 rows, but there is 1", RangeError);
  const wanted = folds ?? Math.min(10, rows);
  checkCount(wanted, "folds", 2);
  checkEnough(rows, "rows", wanted);
  return { sizes, folds: dealer(sizes, wanted, seed).folds, seed };
}

/** Gives each row of a chunk its fold, from its class's code in y. `before` counts the rows of each class so far. */
export function dealChunks({ sizes, folds, seed }: Deal, before: readonly number[]): (y: Float64Array) => Int32Array {
  const { foldOf } = dealer(sizes, folds, seed);
  const positions = [...before];
  return (y: Float64Array): Int32Array => {
    const foldOfRow = new Int32Array(y.length);
    for (let i = 0; i < y.length; i++) {
      const label = sizes.length > 1 ? y[i] : 0;
      if (positions[label] >= sizes[label])
        throw failure("bad-option", "there are more rows than an earlier pass found", RangeError);
      foldOfRow[i] = foldOf(label, positions[label]++);
    }
    return foldOfRow;
  };
}
