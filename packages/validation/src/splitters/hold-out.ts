import { checkShare } from "../check.js";
import { seededRandom } from "../random.js";
import { checkEnough, NEVER_HELD_OUT, type Split, type Splitter, splitByFold } from "./split.js";
import { shuffledClasses } from "./stratified.js";

/** How the one set of test rows is drawn. */
export interface HoldOutOptions {
  /** The share of rows to test on. Default 0.25. */
  share?: number;
  /** Hold out that share of each class. */
  stratified?: boolean;
  seed?: number;
}

/** One random split, with at least one row on either side. */
export function holdOut({ share = 0.25, stratified = false, seed }: HoldOutOptions = {}): Splitter {
  checkShare(share, "share");
  return (rows: number, y: Float64Array): Split[] => {
    checkEnough(rows, "rows", 2);
    const foldOfRow = new Int32Array(rows).fill(NEVER_HELD_OUT);
    for (const members of stratified ? shuffledClasses(y, rows, seed) : [seededRandom(seed).permutation(rows)]) {
      const count = Math.min(Math.max(Math.round(share * members.length), 1), members.length - 1);
      for (const row of members.subarray(0, count)) foldOfRow[row] = 0;
    }
    return splitByFold(foldOfRow, 1);
  };
}
