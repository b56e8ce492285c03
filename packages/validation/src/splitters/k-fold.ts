import { failure } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import { checkCount, checkLength } from "../check.js";
import { dealer } from "./deal.js";
import { checkEnough, rowsByLabel, type Split, type Splitter, splitByFold } from "./split.js";

/** How many random folds, and their seed. */
export interface FoldOptions {
  /** Default 10. */
  folds?: number;
  /** Default 1. */
  seed?: number;
}

/** Random folds whose sizes differ by at most one row. */
export function kFold({ folds = 10, seed }: FoldOptions = {}): Splitter {
  checkCount(folds, "folds", 2);
  return (rows: number): Split[] => {
    checkEnough(rows, "rows", folds);
    const { foldOf } = dealer([rows], folds, seed);
    return splitByFold(
      range(rows).map((row) => foldOf(0, row)),
      folds,
    );
  };
}

/** Each row is held out alone. */
export function leaveOneOut(): Splitter {
  return (rows: number): Split[] => {
    checkEnough(rows, "rows", 2);
    return splitByFold(range(rows), rows);
  };
}

/** Rows with the same number form a fold. The numbers may start anywhere and have gaps; folds come in their order. */
export function foldsByNumber(foldOfRow: ArrayLike<number>): Splitter {
  const numbered = [...rowsByLabel(foldOfRow, "folds")].sort(([a], [b]) => a - b);
  if (numbered.length < 2) {
    throw failure(
      "bad-folds",
      `folds must hold at least 2 different fold numbers, but it has ${numbered.length}`,
      RangeError,
    );
  }
  return (rows: number): Split[] => {
    checkLength(foldOfRow, "folds", rows);
    const position = new Int32Array(rows);
    for (const [fold, [, members]] of numbered.entries()) for (const row of members) position[row] = fold;
    return splitByFold(position, numbered.length);
  };
}
