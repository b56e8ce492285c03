import { availableThreads } from "@shrinkfit/linalg/internal";
import type { Job } from "./job.js";
import { hasWorkers } from "./pool.js";

// In milliseconds of work: what pays for starting workers, over all jobs so far, and for posting a job to them.
const WORTH_STARTING = 250;
const WORTH_POSTING = 10;
// Each thread holds two copies of its training rows. Together they stay within this many numbers.
const COPIED_NUMBERS = 2 ** 28;
// A fit that passes again and again over so many numbers would hold up the event loop noticeably.
const LONG_NUMBERS = 2 ** 22;

let workSoFar = 0;

/** Who does some tasks: so many workers, and this thread if it `joins` them. */
export interface Crew {
  workers: number;
  joins: boolean;
}

export const ALONE: Crew = { workers: 0, joins: true };

/** The crew for tasks like those of this job, which together take about so many milliseconds. */
export function crewFor({ x, parts, response, settings }: Job, tasks: number, milliseconds: number): Crew {
  const numbers = 2 * (x?.values.length ?? 0) + 4 * (parts?.[0].products.length ?? 0);
  const threads = Math.min(settings.threads, availableThreads(), Math.floor(COPIED_NUMBERS / numbers));
  if (threads < 2) return ALONE;
  const isLong = !parts && (x?.values.length ?? 0) * response.family.classes >= LONG_NUMBERS;
  if (isLong) return { workers: Math.min(threads, tasks), joins: false };
  if (milliseconds < WORTH_POSTING) return ALONE;
  workSoFar += milliseconds;
  if (workSoFar < WORTH_STARTING && !hasWorkers()) return ALONE;
  workSoFar = 0;
  return { workers: Math.min(threads, tasks) - 1, joins: true };
}
