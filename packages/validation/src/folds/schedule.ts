import { Workspace } from "@shrinkfit/linalg/internal";
import type { Crew } from "./crew.js";
import { counter, pacer, quietly } from "./in-turn.js";
import { type Job, runTask, taskCount } from "./job.js";
import { offer } from "./pool.js";
import { type Answer, shared, toPortable } from "./portable.js";

// While it waits for workers, this thread looks at the signal so often.
const WAKE_MILLISECONDS = 50;

let lastId = 0;

/** A job that threads are claiming tasks from. */
interface OpenJob {
  job: Job;
  /** The place of its first task among those of all the jobs. */
  first: number;
  next: Int32Array;
  unfinished: number;
  close(): void;
}

const unclaimed = ({ job, next }: OpenJob): number => Math.max(0, taskCount(job) - Atomics.load(next, 0));

/**
 * Runs every task of the jobs, which are made only as threads come free, and gives the results in order. A result does
 * not depend on who computed it.
 */
export async function runJobs<Result>(jobs: Iterable<Job>, crew: Crew, onDone?: () => void): Promise<Result[]> {
  const results: Result[] = [];
  const open = new Set<OpenJob>();
  const inbox: (() => void)[] = [];
  const pace = pacer();
  let wake = (): void => {};
  let tasks = 0;

  const finish = (opened: OpenJob, task: number, result: unknown): void => {
    results[opened.first + task] = result as Result;
    if (--opened.unfinished === 0 && open.delete(opened)) opened.close();
    onDone?.();
  };
  const post = (action: () => void): void => {
    inbox.push(action);
    wake();
  };
  const fail = (error: Error): void =>
    post(() => {
      throw error;
    });

  async function begin(given: Job): Promise<void> {
    const hasThreadsToItself = crew.workers + Number(crew.joins) === 1;
    const settings = quietly(given.settings, hasThreadsToItself ? given.settings.threads : 1);
    const count = taskCount(given);
    const next = new Int32Array(crew.workers > 0 ? new SharedArrayBuffer(4) : new ArrayBuffer(4));
    const opened: OpenJob = { job: { ...given, settings }, first: tasks, next, unfinished: count, close: () => {} };
    tasks += count;
    open.add(opened);
    if (crew.workers === 0) return;
    const space = new Workspace();
    opened.close = () => space.close();
    opened.job = shared(opened.job, space);
    const onAnswer = (answer: Answer): void =>
      "error" in answer
        ? fail(Object.assign(answer.error, { code: answer.notice.code, parts: answer.notice.message }))
        : post(() => finish(opened, answer.task, answer.result));
    const withdraw = await offer(toPortable(opened.job, ++lastId, next), crew.workers, { onAnswer, onError: fail });
    opened.close = () => {
      Atomics.store(next, 0, count);
      withdraw(opened.unfinished > 0);
      space.close();
    };
  }

  /** Takes in an answer, or runs a task, or waits. */
  async function step(): Promise<void> {
    const opened = crew.joins ? [...open].findLast((one) => unclaimed(one) > 0) : undefined;
    if (inbox.length > 0) inbox.shift()?.();
    else if (opened) {
      const task = counter(taskCount(opened.job), opened.next)();
      if (task !== undefined) finish(opened, task, runTask(opened.job, task));
    } else {
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, WAKE_MILLISECONDS);
      });
      clearTimeout(timer);
      for (const { job } of open) job.settings.report(undefined);
    }
    await pace();
  }

  const waiting = (): number => [...open].reduce((sum, opened) => sum + unclaimed(opened), 0);
  try {
    for (const job of jobs) {
      await begin(job);
      await pace();
      while (inbox.length > 0 || waiting() > crew.workers) await step();
    }
    while (open.size > 0) await step();
    return results;
  } finally {
    for (const opened of open) opened.close();
  }
}
