import { availableThreads, Workspace } from "@shrinkfit/linalg";
import { type MatrixJob, runFold } from "./fold.js";
import { counter, inTurn, quietly } from "./in-turn.js";
import { hasWorkers, offer } from "./pool.js";
import { toPortable } from "./portable.js";
import type { FoldResult } from "./types.js";

// In milliseconds of work: what pays for starting workers, over all jobs so far, and for posting a job to them.
const WORTH_STARTING = 250;
const WORTH_POSTING = 10;
// Each thread holds two copies of its training rows. Together they stay within this many numbers.
const COPIED_NUMBERS = 2 ** 28;

let workSoFar = 0;
let jobs = 0;

function helpersFor({ x, parts, folds, settings }: MatrixJob, milliseconds: number): number {
  if (settings.threads === 1 || milliseconds < WORTH_POSTING) return 0;
  workSoFar += milliseconds;
  if (workSoFar < WORTH_STARTING && !hasWorkers()) return 0;
  const numbers = 2 * (x?.values.length ?? 0) + 4 * (parts?.[0].products.length ?? 0);
  const threads = Math.min(settings.threads, availableThreads(), folds.length, Math.floor(COPIED_NUMBERS / numbers));
  if (threads > 1) workSoFar = 0;
  return Math.max(0, threads - 1);
}

/**
 * Runs every fold, given an estimate of the time that takes, or 0 for a job that cannot leave this thread. Threads claim
 * folds as they come free, this one among them, and a fold's result does not depend on who computed it.
 */
export async function runFolds(job: MatrixJob, milliseconds: number): Promise<FoldResult[]> {
  const { settings } = job;
  const total = job.folds.length;
  const results: FoldResult[] = new Array(total);
  let done = 0;
  const record = (fold: number, result: FoldResult): void => {
    results[fold] = result;
    settings.report({ done: ++done + 1, total: total + 1 });
  };
  const helpers = helpersFor(job, milliseconds);
  const own = { ...job, settings: quietly(settings, helpers > 0 ? 1 : settings.threads) };
  const work = (next?: Int32Array): Promise<void> =>
    inTurn(counter(total, next), (fold) => record(fold, runFold(own, fold)));
  if (helpers === 0) {
    await work();
    return results;
  }

  const space = new Workspace();
  const inbox: (() => void)[] = [];
  let wake = (): void => {};
  const post = (action: () => void): void => {
    inbox.push(action);
    wake();
  };
  const fail = (error: Error): void =>
    post(() => {
      throw error;
    });
  let withdraw = (): void => {};
  try {
    const portable = toPortable(job, space, jobs++);
    withdraw = await offer(portable, helpers, {
      onAnswer: (answer) => ("error" in answer ? fail(answer.error) : post(() => record(answer.fold, answer.result))),
      onError: fail,
    });
    await work(portable.next);
    while (done < total) {
      if (inbox.length === 0)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      inbox.shift()?.();
    }
    return results;
  } finally {
    withdraw();
    space.close();
  }
}
