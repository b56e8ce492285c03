import { checkCount, checkLength } from "../check.js";
import { seededRandom } from "../random.js";
import type { FoldOptions } from "./k-fold.js";
import { checkEnough, rowsByLabel, type Split, type Splitter, splitByFold } from "./split.js";

/** Each row's group, and how the groups are dealt into folds. */
export interface GroupedOptions extends FoldOptions {
  /** Each row's group, such as its patient or its shop. */
  groups: ArrayLike<number | string>;
}

/** Folds that never divide a group. By default there are 10, or one per group if there are fewer groups. */
export function groupedKFold({ groups, folds, seed }: GroupedOptions): Splitter {
  const members = [...rowsByLabel(groups, "groups").values()];
  const count = folds ?? Math.max(2, Math.min(10, members.length));
  checkCount(count, "folds", 2);
  checkEnough(members.length, "groups", count);
  return (rows: number): Split[] => {
    checkLength(groups, "groups", rows);
    const shuffled = Array.from(seededRandom(seed).permutation(members.length), (group) => members[group]);
    const sizes: number[] = new Array(count).fill(0);
    const foldOfRow = new Int32Array(rows);
    // Giving the largest group that is left to the smallest fold keeps the folds about equal.
    for (const group of shuffled.sort((a, b) => b.length - a.length)) {
      const fold = sizes.indexOf(Math.min(...sizes));
      sizes[fold] += group.length;
      for (const row of group) foldOfRow[row] = fold;
    }
    return splitByFold(foldOfRow, count);
  };
}
