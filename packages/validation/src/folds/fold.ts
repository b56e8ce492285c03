import { denseMatrix, Moments, type MomentsData } from "@shrinkfit/linalg/internal";
import {
  checkSettings,
  type PathData,
  type PathRequest,
  type RowsOrMoments,
  type Settings,
  solvePaths,
} from "@shrinkfit/solvers/internal";
import type { Fitted } from "./score-rows.js";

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
  const { rows, weight, targets, columns, means, products } = source;
  const first = columns - targets;
  const own = new Float64Array(targets * targets).map(
    (_, at) => products[(first + Math.floor(at / targets)) * columns + first + (at % targets)],
  );
  const alone = Moments.from({ rows, weight, targets, means: means.slice(first), products: own });
  return solvePaths(alone, settings, { lambdas: [1] })[0];
}

/** Everything that one fold fits on its training rows. */
export function fitFold(source: RowsOrMoments, settings: Settings, request: PathRequest): Fitted {
  return { paths: solvePaths(source, settings, { ...request, scoreOnly: true }), baseline: interceptAlone(source) };
}
