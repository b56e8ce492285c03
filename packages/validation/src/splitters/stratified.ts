import { failure } from "@shrinkfit/core";
import { checkCount, checkLength } from "../check.js";
import { seededRandom } from "../random.js";
import { dealer } from "./deal.js";
import type { FoldOptions } from "./k-fold.js";
import { checkEnough, rowsByLabel, type Split, type Splitter, splitByFold } from "./split.js";

/** The rows of each class, in rising order of y. */
function classesOf(y: Float64Array, rows: number): number[][] {
  checkLength(y, "y", rows);
  const classes = [...rowsByLabel(y, "y")].sort(([a], [b]) => a - b).map(([, members]) => members);
  if (2 * classes.filter((members) => members.length === 1).length > rows) {
    throw failure(
      "bad-option",
      "stratifying needs classes, but most rows have a value of y that no other row has",
      RangeError,
    );
  }
  return classes;
}

/**
 * The rows of each class that can spare one, shuffled. A class's only row is left out, since a model trained without
 * it would not know the class.
 */
export function shuffledClasses(y: Float64Array, rows: number, seed: number | undefined): Int32Array[] {
  const random = seededRandom(seed);
  const classes = classesOf(y, rows).filter((members) => members.length > 1);
  return classes.map((members) => random.permutation(members.length).map((position) => members[position]));
}

/**
 * Random folds that share out each class evenly, so that every training set has every class. A class with a single row
 * is never held out.
 */
export function stratifiedKFold({ folds = 10, seed }: FoldOptions = {}): Splitter {
  checkCount(folds, "folds", 2);
  return (rows: number, y: Float64Array): Split[] => {
    checkEnough(rows, "rows", folds);
    const classes = classesOf(y, rows);
    const sizes = classes.map((members) => members.length);
    const dealt = dealer(sizes, folds, seed);
    const foldOfRow = new Int32Array(rows);
    for (const [label, members] of classes.entries())
      for (let at = 0; at < members.length; at++) foldOfRow[members[at]] = dealt.foldOf(label, at);
    return splitByFold(foldOfRow, dealt.folds);
  };
}
