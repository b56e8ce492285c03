import { type Matrix, range } from "@shrinkfit/linalg";
import { predictLinks, type Response, type Solution, selectResponse } from "@shrinkfit/solvers";
import { foldTarget, pickRows, rowCount } from "@shrinkfit/solvers/internal";
import type { Measure } from "../measures/index.js";
import type { Fold } from "./fold.js";
import { scoredSolutions, scoreLinks } from "./score-rows.js";
import type { FoldResult, Scores } from "./types.js";

const GROUPS = 5;

export interface HeldRows {
  response: Response;
  folds: readonly Fold[];
  /** The features of fold k's test rows: a matrix of those alone, or one of all the rows. */
  testFeatures(k: number): Matrix;
}

/** Each row's η from the folds that held it out, averaged, for each of the solutions that `ofFold` lists. */
export function outOfFoldLinks(
  { response, folds, testFeatures }: HeldRows,
  ofFold: (k: number) => Solution[],
): Float64Array[] {
  const rows = rowCount(response);
  const { classes } = response.family;
  const counts = new Int32Array(rows);
  const sums = ofFold(0).map(() => new Float64Array(rows * classes));
  folds.forEach(({ test }, k) => {
    for (const row of test) counts[row]++;
    const x = testFeatures(k);
    const listed = x.rows === test.length ? undefined : test;
    predictLinks(ofFold(k), x, selectResponse(response, test).offset, listed).forEach((link, step) => {
      for (let c = 0; c < classes; c++)
        for (let i = 0; i < test.length; i++) sums[step][c * rows + test[i]] += link[c * test.length + i];
    });
  });
  return sums.map((sum) => sum.map((value, at) => value / counts[at % rows]));
}

/** Scores all out-of-fold predictions together. For a standard error, it deals the rows into groups in order of y. */
export function poolScores(
  held: HeldRows,
  results: readonly FoldResult[],
  measure: Measure,
): { whole: Scores; groups: Scores[] } {
  const { response } = held;
  const { y } = foldTarget(response);
  const links = outOfFoldLinks(held, (k) => scoredSolutions(results[k]));
  const score = (rows: Int32Array): Scores => {
    return scoreLinks(
      links.map((link) => pickRows(link, y.length, rows)),
      selectResponse(response, rows),
      measure,
    );
  };
  const rows = range(y.length)
    .filter((row) => !Number.isNaN(links[0][row]))
    .sort((a, b) => y[a] - y[b]);
  const groups = Array.from({ length: Math.min(GROUPS, rows.length) }, (_, group) =>
    score(rows.filter((_, at) => at % GROUPS === group)),
  );
  return { whole: score(rows), groups };
}
