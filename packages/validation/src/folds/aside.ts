import type { FitOptions } from "@shrinkfit/solvers";
import { type PathData, type Problem, suitsMoments } from "@shrinkfit/solvers/internal";
import { ALONE, crewFor } from "./crew.js";
import type { Job } from "./job.js";
import { runJobs } from "./schedule.js";

/** Whether a worker can make the family and the penalty again. */
export function isPortable({ rows: { family }, settings }: Problem, options: FitOptions): boolean {
  return Boolean(settings.penalty.spec && family.spec) && family !== options.family;
}

/** Fits all the rows of a job: in a worker if that is long and it is `portable`, so that the event loop stays free. */
export async function solveAside(job: Job, portable: boolean): Promise<PathData[]> {
  const isOnePass = job.x && suitsMoments({ ...job.response, x: job.x }, job.request.lambdas?.length ?? Infinity);
  const [paths] = await runJobs<PathData[]>([job], portable && !isOnePass ? crewFor(job, 1, 0) : ALONE);
  return paths;
}
