import { failure } from "@shrinkfit/core";
import { asNumbers, range } from "@shrinkfit/linalg/internal";
import { checkCount, checkLength } from "../check.js";
import { rowsByLabel, type Split, type Splitter } from "./split.js";

/** The rows' order in time, and how many stretches are scored. */
export interface TimeOrderedOptions {
  /** Default 5. */
  folds?: number;
  /** Each row's time. Rows with the same time stay together. Default: the order of the rows. */
  times?: ArrayLike<number>;
  /** How many distinct times to skip between the training rows and the test rows. Default 0. */
  gap?: number;
}

/** Cuts the times into folds + 1 blocks. Each block but the first is tested on a model trained on its past. */
export function timeOrdered({ folds = 5, times, gap = 0 }: TimeOrderedOptions = {}): Splitter {
  checkCount(folds, "folds", 1);
  checkCount(gap, "gap", 0);
  return (rows: number): Split[] => {
    if (times) checkLength(times, "times", rows);
    const moments = [...rowsByLabel(times ? asNumbers(times, "times") : range(rows), "times")]
      .sort(([a], [b]) => a - b)
      .map(([, members]) => members);
    const block = Math.floor((moments.length - gap) / (folds + 1));
    if (block < 1) {
      throw failure(
        "bad-folds",
        `${folds} time-ordered folds need at least ${folds + 1 + gap} distinct times, but there are ${moments.length}`,
        RangeError,
      );
    }
    const between = (from: number, to: number): Int32Array => Int32Array.from(moments.slice(from, to).flat()).sort();
    return Array.from({ length: folds }, (_, fold) => {
      const start = moments.length - (folds - fold) * block;
      return { train: between(0, start - gap), test: between(start, start + block) };
    });
  };
}
