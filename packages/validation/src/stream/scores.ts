import { selectRows } from "@shrinkfit/linalg";
import { type Rows, selectResponse } from "@shrinkfit/solvers/internal";
import { type Fitted, scoreRows } from "../folds/score-rows.js";
import type { Scores } from "../folds/types.js";
import { type MeasureName, resolveMeasure } from "../measures/index.js";

/** The measures that are means over rows, so that those of two chunks merge. */
export const STREAMED_MEASURES: readonly MeasureName[] = ["deviance", "mse", "mae", "misclassification", "pinball"];

/** What a pass needs to score each fold's fits on its held-out rows. */
export interface ScoreRequest {
  folds: Fitted[];
  measure: MeasureName;
  /** Each row is scored alone. */
  singly: boolean;
}

/** For each fold, its scores so far. */
export type FoldScores = Scores[][];

export function emptyScores({ folds }: ScoreRequest): FoldScores {
  return folds.map(() => []);
}

function include(scores: Scores[], more: readonly Scores[], singly: boolean): void {
  for (const { weight, values } of more) {
    const [own] = scores;
    if (singly || !own) scores.push({ weight, values });
    else {
      const share = weight / (own.weight + weight);
      own.values = own.values.map((value, at) => (1 - share) * value + share * values[at]);
      own.weight += weight;
    }
  }
}

/** Scores some held-out rows of one fold. */
export function addScores(sums: FoldScores, request: ScoreRequest, fold: number, held: Rows): void {
  const { folds, measure, singly } = request;
  if (held.x.rows > 0) include(sums[fold], scoreRows(folds[fold], held, resolveMeasure(measure), singly), singly);
}

export function someRows(all: Rows, rows: Int32Array): Rows {
  return { ...selectResponse(all, rows), x: selectRows(all.x, rows) };
}

/** Takes the rows of `more` into `sums`, and returns those. */
export function mergeScores(sums: FoldScores, more: FoldScores, { singly }: ScoreRequest): FoldScores {
  for (const [fold, scores] of more.entries()) include(sums[fold], scores, singly);
  return sums;
}
