import { denseMatrix, type Matrix, Moments, type MomentsData, selectRows, withWorkspace } from "@shrinkfit/linalg";
import {
  checkSettings,
  type PathData,
  type PathRequest,
  type Response,
  type Rows,
  type RowsOrMoments,
  type Settings,
  selectResponse,
  solvePaths,
} from "@shrinkfit/solvers";
import type { Measure } from "../measures/index.js";
import { scoreMoments } from "./score-moments.js";
import { type Fitted, scoreRows } from "./score-rows.js";
import type { FoldResult } from "./types.js";

/** A split whose training rows are left out when they are simply all the others. */
export interface Fold {
  test: Int32Array;
  train?: Int32Array;
}

export function trainingRows({ test, train }: Fold, rows: number): Int32Array {
  if (train) return train;
  const held = new Uint8Array(rows);
  for (const row of test) held[row] = 1;
  const others = new Int32Array(rows - test.length);
  for (let i = 0, at = 0; i < rows; i++) if (!held[i]) others[at++] = i;
  return others;
}

/** The moments of some rows. The parts of one repeat hold every row once. */
export type Part = MomentsData & { repeat?: number };

/** The moments of every row, or of all but those of one part. */
export function mergeMoments(parts: readonly Part[], except = -1): Moments {
  const { repeat } = parts[Math.max(except, 0)];
  return parts.reduce<Moments>(
    (merged, part, k) => (k === except || part.repeat !== repeat ? merged : merged.merge(part)),
    new Moments(parts[0].means.length),
  );
}

function interceptAlone(source: RowsOrMoments): PathData {
  const settings = checkSettings({ threads: 1 }, 0);
  if (!(source instanceof Moments)) {
    return solvePaths({ ...source, x: denseMatrix({ rows: source.x.rows, columns: 0, values: [] }) }, settings, {
      lambdas: [1],
    })[0];
  }
  const { rows, weight, means, products } = source;
  return solvePaths(Moments.from({ rows, weight, means: means.slice(-1), products: products.slice(-1) }), settings, {
    lambdas: [1],
  })[0];
}

/** Everything that one fold fits on its training rows. */
export function fitFold(source: RowsOrMoments, settings: Settings, request: PathRequest): Fitted {
  return { paths: solvePaths(source, settings, { ...request, scoreOnly: true }), baseline: interceptAlone(source) };
}

/** The folds of one matrix. */
export interface MatrixJob {
  /** Absent when the moments suffice. */
  x?: Matrix;
  /** For gaussian folds: the moments of each one's rows, and last of those that the last repeat leaves out. */
  parts?: Part[];
  response: Response;
  folds: Fold[];
  settings: Settings;
  request: PathRequest;
  measure: Measure;
  singly: boolean;
}

export function runFold(
  { x, parts, response, folds, settings, request, measure, singly }: MatrixJob,
  k: number,
): FoldResult {
  const fitted = withWorkspace(1, (space) => {
    if (parts || !x) return fitFold(mergeMoments(parts ?? [], k), settings, request);
    const train = trainingRows(folds[k], x.rows);
    // A workspace's memory is already mapped, which a new array's is not. The solver's copy must still fit beside it.
    const room = x.kind === "dense" && x.values.length < 2 ** 26 ? space.scratch(train.length * x.columns) : undefined;
    return fitFold({ ...selectResponse(response, train), x: selectRows(x, train, room) }, settings, request);
  });
  if (!x) return { ...fitted, scores: [scoreMoments(fitted, (parts as MomentsData[])[k])] };
  const rowsOf = (listed: Int32Array): Rows => ({ ...selectResponse(response, listed), x: selectRows(x, listed) });
  return {
    ...fitted,
    scores: scoreRows(fitted, rowsOf(folds[k].test), measure, singly, () => rowsOf(trainingRows(folds[k], x.rows))),
  };
}
