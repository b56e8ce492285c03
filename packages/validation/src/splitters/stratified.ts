import { checkCount, checkLength } from "../check.js";
import { seededRandom } from "../random.js";
import type { FoldOptions } from "./k-fold.js";
import { checkEnough, NEVER_HELD_OUT, rowsByLabel, type Split, type Splitter, splitByFold } from "./split.js";

/**
 * The rows of each class that can spare one, shuffled. A class's only row is left out, since a model trained without
 * it would not know the class.
 */
export function shuffledClasses(y: Float64Array, rows: number, seed: number | undefined): Int32Array[] {
  checkLength(y, "y", rows);
  const random = seededRandom(seed);
  const classes = [...rowsByLabel(y, "y").values()].filter((members) => members.length > 1);
  if (2 * classes.reduce((count, members) => count + members.length, 0) < rows) {
    throw new RangeError("stratifying needs classes, but most rows have a value of y that no other row has");
  }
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
    const foldOfRow = new Int32Array(rows).fill(NEVER_HELD_OUT);
    let dealt = 0;
    for (const members of shuffledClasses(y, rows, seed)) for (const row of members) foldOfRow[row] = dealt++ % folds;
    return splitByFold(foldOfRow, Math.min(folds, dealt));
  };
}
