import { Moments } from "@shrinkfit/linalg";
import { type Rows, suitsMoments, targetLessOffset } from "@shrinkfit/solvers";
import type { Plan } from "./plan.js";

const MOST_FOLDS = 64;
const MOST_NUMBERS = 2 ** 27;
// Each fold takes this many of its rows at a turn, so that all of them read one stretch of x while it is in the cache.
const TURN_ROWS = 1016;

/**
 * The moments of each fold's test rows, and last of the rows in no fold, if every training set is a sum of them. One
 * pass over x then serves all folds.
 */
export function foldMoments(rows: Rows, { folds, lambdas }: Plan, threads: number): Moments[] | undefined {
  const { x, weights } = rows;
  const tooMany = folds.length > MOST_FOLDS || folds.length * x.columns ** 2 > MOST_NUMBERS;
  if (tooMany || lambdas?.includes(0) || !suitsMoments(rows, 100) || folds.some((fold) => fold.train)) return undefined;
  const held = new Uint8Array(x.rows);
  for (const { test } of folds) for (let at = 0; at < test.length; at++) if (held[test[at]]++ > 0) return undefined;
  const rest: number[] = [];
  for (let i = 0; i < x.rows; i++) if (!held[i]) rest.push(i);
  const lists = [...folds.map((fold) => fold.test), Int32Array.from(rest)];
  const parts = lists.map(() => new Moments(x.columns + 1));
  const last = targetLessOffset(rows);
  const turn = TURN_ROWS * Math.ceil(x.columns / 256);
  for (let first = 0; lists.some((list) => list.length > first); first += turn) {
    lists.forEach((list, k) => {
      if (list.length > first) parts[k].add(x, { last, weights, rows: list.subarray(first, first + turn), threads });
    });
  }
  return parts;
}
