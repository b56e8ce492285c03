import { failure, text } from "@shrinkfit/core";
import { type Kernels, kernels } from "./kernels.js";
import { runtime } from "./runtime.js";
import { availableThreads, spawn } from "./spawn.js";

export const MAX_TASKS: number = 256;
const WIDTH = 12;
// The slots of the control array.
const UNCLAIMED = 0;
const UNFINISHED = 16;
const KERNEL = 32;
const HELPERS = 33;
const FAILED = 34;
// From here on, the characters of the error with which a task failed.
const REASON = 35;
const REASON_LENGTH = 200;

// Work is counted in the multiply-adds of a pass over memory, about four to the nanosecond.
const WORTH_SHARING = 100_000;
const WORTH_STARTING = 100_000_000;
const SPINS = 50_000;
const STALL_MILLISECONDS = 0.7;
const REST_PER_STALL = 20;
const PATIENCE_SECONDS = 30;

// A worker claims one task at a time, and spins a little before it sleeps, since jobs come in quick succession.
const WORKER = `function receive({ compiled, memory, control, table, names, id }) {
  const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
  for (let idle = 0; ; ) {
    const left = Atomics.load(control, ${UNCLAIMED});
    const helpers = Atomics.load(control, ${HELPERS});
    if (id >= helpers) Atomics.wait(control, ${HELPERS}, helpers);
    else if (left === 0) {
      if (++idle > ${SPINS}) Atomics.wait(control, ${UNCLAIMED}, 0);
    } else if (Atomics.compareExchange(control, ${UNCLAIMED}, left, left - 1) === left) {
      try {
        kernels[names[control[${KERNEL}]]](...table.subarray((left - 1) * ${WIDTH}, left * ${WIDTH}));
      } catch (error) {
        control.set(Array.from(String(error).slice(0, ${REASON_LENGTH}), (letter) => letter.charCodeAt(0)), ${REASON});
        Atomics.store(control, ${FAILED}, 1);
      }
      if (Atomics.sub(control, ${UNFINISHED}, 1) === 1) Atomics.notify(control, ${UNFINISHED});
      idle = 0;
    }
  }
}`;

interface Pool {
  control: Int32Array;
  table: Float64Array;
  names: string[];
  size: number;
}

let pool: Pool | undefined;
let workSoFar = 0;
let restUntil = 0;

/** A worker that never starts claims no task, so the results are whole. Its error comes when no call is left to throw it. */
function reportLostWorker({ message }: Error): void {
  console.warn(`Shrinkfit: a worker thread failed (${message}), so fits go on without it`);
}

function hire(helpers: number): Pool {
  pool ??= {
    control: new Int32Array(new SharedArrayBuffer(4 * (REASON + REASON_LENGTH))),
    table: new Float64Array(new SharedArrayBuffer(8 * WIDTH * MAX_TASKS)),
    names: Object.keys(kernels),
    size: 0,
  };
  const { control, table, names } = pool;
  const { compiled, memory } = runtime();
  for (; pool.size < helpers; pool.size++) {
    spawn(WORKER, { onError: reportLostWorker }).post({ compiled, memory, control, table, names, id: pool.size });
  }
  if (Atomics.exchange(control, HELPERS, helpers) !== helpers) Atomics.notify(control, HELPERS);
  return pool;
}

function awaitHelpers(control: Int32Array): void {
  for (let spins = 0, seconds = 0, left = 0; seconds < PATIENCE_SECONDS; spins++) {
    left = Atomics.load(control, UNFINISHED);
    if (left === 0 && control[FAILED] === 0) return;
    if (left === 0) break;
    if (spins > SPINS / 4 && Atomics.wait(control, UNFINISHED, left, 1000) === "timed-out") seconds++;
  }
  Atomics.store(control, HELPERS, 0);
  pool = undefined;
  const written = String.fromCharCode(...control.subarray(REASON).filter((code) => code > 0));
  const reason = written || `no answer in ${PATIENCE_SECONDS} seconds`;
  throw failure(
    "worker-failed",
    text`a worker thread failed (${reason}); pass ${{ option: "threads", value: "1" }} to do without workers`,
  );
}

export interface KernelJob {
  kernel: keyof Kernels;
  /** The parameters of each call. Calls write to separate places, so it does not matter who makes which. */
  tasks: number[][];
  threads: number;
  work: number;
  /** Something for the calling thread to do while the workers begin. */
  meanwhile?: () => void;
}

/** Into how many tasks a job should be cut. It depends on the work alone, so that threads never change a result. */
export function taskCount(work: number): number {
  return work < WORTH_SHARING ? 1 : Math.min(MAX_TASKS, Math.ceil(Math.sqrt((8 * work) / WORTH_SHARING)));
}

/** Makes every call of a job. Workers start once the jobs so far would have paid for them, and nobody waits for that. */
export function run({ kernel, tasks, threads, work, meanwhile }: KernelJob): void {
  const shareable = threads > 1 && work >= WORTH_SHARING;
  if (shareable) workSoFar += work;
  const start = shareable && workSoFar >= WORTH_STARTING ? performance.now() : 0;
  const helpers = start > restUntil ? Math.min(threads, availableThreads()) - 1 : 0;
  if (helpers === 0) {
    for (const task of tasks) kernels[kernel](...task);
    meanwhile?.();
    return;
  }
  const { control, table, names } = hire(helpers);
  for (let k = 0; k < tasks.length; k++) table.set(tasks[k], k * WIDTH);
  control[KERNEL] = names.indexOf(kernel);
  Atomics.store(control, UNFINISHED, tasks.length);
  Atomics.store(control, UNCLAIMED, tasks.length);
  Atomics.notify(control, UNCLAIMED);
  try {
    meanwhile?.();
  } finally {
    for (let left = Atomics.load(control, UNCLAIMED); left > 0; left = Atomics.load(control, UNCLAIMED)) {
      if (Atomics.compareExchange(control, UNCLAIMED, left, left - 1) !== left) continue;
      kernels[kernel](...tasks[left - 1]);
      Atomics.sub(control, UNFINISHED, 1);
    }
    const idleFrom = performance.now();
    awaitHelpers(control);
    // On a busy machine a worker loses its core in mid-task, and waiting for it costs more than it ever saves.
    const waited = performance.now() - idleFrom;
    if (waited > Math.max(STALL_MILLISECONDS, idleFrom - start)) restUntil = idleFrom + REST_PER_STALL * waited;
  }
}

/** Cuts 0…length into pieces, a multiple of 8 long, and runs the call that `task` gives for each. */
export function runInPieces(
  kernel: keyof Kernels,
  length: number,
  threads: number,
  work: number,
  task: (first: number, count: number) => number[],
  pieces: number = taskCount(work),
): void {
  const piece = 8 * Math.ceil(length / pieces / 8);
  const tasks: number[][] = [];
  for (let first = 0; first < length; first += piece) tasks.push(task(first, Math.min(piece, length - first)));
  run({ kernel, tasks, threads, work });
}
