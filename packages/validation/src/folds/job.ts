import { type Matrix, type MomentsData, selectRows, withWorkspace } from "@shrinkfit/linalg/internal";
import {
  type PathData,
  type PathRequest,
  type Response,
  type Rows,
  rowCount,
  type Settings,
  selectResponse,
  solvePaths,
} from "@shrinkfit/solvers/internal";
import type { Measure } from "../measures/index.js";
import { type Fold, fitFold, mergeMoments, type Part, trainingRows } from "./fold.js";
import { scoreMoments } from "./score-moments.js";
import { scoreRows } from "./score-rows.js";
import type { FoldResult } from "./types.js";

/** Work for any thread: some folds to fit and score, or else one fit of all the rows. */
export interface Job {
  /** Absent when the moments suffice. */
  x?: Matrix;
  /** For gaussian folds: the moments of each one's rows, and last of those that the last repeat leaves out. */
  parts?: Part[];
  /** For a single fold with features of its own: those of its test rows. `x` or `parts` then hold its training rows. */
  held?: Matrix;
  response: Response;
  settings: Settings;
  request: PathRequest;
  scoring?: Scoring;
}

export interface Scoring {
  folds: readonly Fold[];
  measure: Measure;
  singly: boolean;
}

/** A job has a task for each fold. */
export const taskCount = ({ scoring }: Pick<Job, "scoring">): number => scoring?.folds.length ?? 1;

function fitAllRows({ x, parts, response, settings, request }: Job): PathData[] {
  return solvePaths(parts ? mergeMoments(parts) : { ...response, x: x as Matrix }, settings, request);
}

function runOwnFold(job: Job, held: Matrix, { folds: [fold], measure, singly }: Scoring): FoldResult {
  const { x, parts, response, settings, request } = job;
  const train = trainingRows(fold, rowCount(response));
  const training = (): Rows => ({ ...selectResponse(response, train), x: x as Matrix });
  const fitted = fitFold(parts ? mergeMoments(parts) : training(), settings, request);
  const test = { ...selectResponse(response, fold.test), x: held };
  return { ...fitted, scores: scoreRows(fitted, test, measure, singly, training) };
}

function runSharedFold(job: Job, k: number, { folds, measure, singly }: Scoring): FoldResult {
  const { x, parts, response, settings, request } = job;
  const fitted = withWorkspace(1, (space) => {
    if (parts || !x) return fitFold(mergeMoments(parts ?? [], k), settings, request);
    const train = trainingRows(folds[k], x.rows);
    // A workspace's memory is already mapped, which a new array's is not. The solver's copy must still fit beside it.
    const room = x.kind === "dense" && x.values.length < 2 ** 26 ? space.scratch(train.length * x.columns) : undefined;
    return fitFold({ ...selectResponse(response, train), x: selectRows(x, train, room) }, settings, request);
  });
  if (!x) return { ...fitted, scores: [scoreMoments(fitted, (parts as MomentsData[])[k])] };
  const rowsOf = (listed: Int32Array): Rows => ({ ...selectResponse(response, listed), x: selectRows(x, listed) });
  const training = (): Rows => rowsOf(trainingRows(folds[k], x.rows));
  return { ...fitted, scores: scoreRows(fitted, rowsOf(folds[k].test), measure, singly, training) };
}

export function runTask(job: Job, task: number): FoldResult | PathData[] {
  if (!job.scoring) return fitAllRows(job);
  return job.held ? runOwnFold(job, job.held, job.scoring) : runSharedFold(job, task, job.scoring);
}
