import { Moments } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { Problem } from "@shrinkfit/solvers/internal";
import { type Rows, suitsMoments, targetLessOffset } from "@shrinkfit/solvers/internal";
import type { Fold, Part } from "./fold.js";
import { pacer } from "./in-turn.js";
import type { Plan } from "./plan.js";

const MOST_FOLDS = 64;
const MOST_NUMBERS = 2 ** 27;
// Each fold takes this many of its rows at a turn, so that all of them read one stretch of x while it is in the cache.
const TURN_ROWS = 1016;

/**
 * Each fold's test rows, and last the rest, in repeats that each hold every row once. There are none if folds overlap in
 * any other way.
 */
export function partition(folds: readonly Fold[], rows: number): { list: Int32Array; repeat: number }[] | undefined {
  const held = new Uint8Array(rows);
  const parts = [];
  let [repeat, count] = [0, 0];
  for (const { test } of folds) {
    if (count === rows) {
      held.fill(0);
      [repeat, count] = [repeat + 1, 0];
    }
    for (let at = 0; at < test.length; at++) if (held[test[at]]++ > 0) return undefined;
    count += test.length;
    parts.push({ list: test, repeat });
  }
  return [...parts, { list: range(rows).filter((row) => !held[row]), repeat }];
}

/**
 * The moments of each fold's test rows, and last of the rows in no fold, if every training set is a sum of them. One
 * pass over x then serves all the folds of a repeat.
 */
function* sumFolds(
  rows: Rows,
  { folds, lambdas, repeats = 1 }: Plan,
  threads: number,
): Generator<void, Part[] | undefined> {
  const { x, weights } = rows;
  const tooMany = folds.length > MOST_FOLDS * repeats || folds.length * x.columns ** 2 > MOST_NUMBERS;
  if (tooMany || lambdas?.includes(0) || !suitsMoments(rows, 100) || folds.some((fold) => fold.train)) return undefined;
  const divided = partition(folds, x.rows);
  if (!divided) return undefined;
  const lists = divided.map(({ list }) => list);
  const parts = divided.map(({ repeat }) => Object.assign(new Moments(x.columns + rows.family.classes), { repeat }));
  const last = targetLessOffset(rows);
  const turn = x.kind === "sparse" ? x.rows : TURN_ROWS * Math.ceil(x.columns / 256);
  for (let first = 0; lists.some((list) => list.length > first); first += turn) {
    lists.forEach((list, k) => {
      if (list.length > first) parts[k].add(x, { last, weights, rows: list.subarray(first, first + turn), threads });
    });
    yield;
  }
  return parts;
}

export function foldMoments(rows: Rows, plan: Plan, threads: number): Part[] | undefined {
  const steps = sumFolds(rows, plan, threads);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** `foldMoments`, letting the event loop turn and the signal be heard. */
export async function foldMomentsInTurn({ rows, settings }: Problem, plan: Plan): Promise<Part[] | undefined> {
  const [steps, pace] = [sumFolds(rows, plan, settings.threads), pacer()];
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await pace();
    settings.report(undefined);
  }
}
