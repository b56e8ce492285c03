import { checkOptionNames } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import type { FitFor, FitOptions, SingleOptions, Target } from "@shrinkfit/solvers";
import {
  checkProblem,
  type PathData,
  type Problem,
  SINGLE_OPTIONS,
  singleRequest,
  suitsMoments,
  toFit,
} from "@shrinkfit/solvers/internal";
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

/** `fit`, without holding up the event loop for long. */
export async function fitAside<const Options extends SingleOptions>(
  input: MatrixInput,
  y: Target,
  options: Options,
): Promise<FitFor<Options>> {
  checkOptionNames("fit", options, SINGLE_OPTIONS);
  const problem = checkProblem(input, y, options);
  const { settings } = problem;
  const { x, ...response } = problem.rows;
  const job = { x, response, settings, request: singleRequest(options, settings) };
  const [path] = await solveAside(job, isPortable(problem, options));
  return toFit(path, path.solutions[0]) as FitFor<Options>;
}
