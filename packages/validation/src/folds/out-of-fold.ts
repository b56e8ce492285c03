import type { DenseMatrix, Matrix } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { Solution } from "@shrinkfit/solvers";
import {
  foldTarget,
  pickRows,
  predictLinks,
  type Response,
  rowCount,
  selectResponse,
} from "@shrinkfit/solvers/internal";
import type { Measure } from "../measures/index.js";
import type { Fold } from "./fold.js";
import { scoredSolutions, scoreLinks } from "./score-rows.js";
import type { FoldResult, Scores } from "./types.js";

const GROUPS = 5;
const MOST_BY_FOLD = 64;

export interface HeldRows {
  response: Response;
  folds: readonly Fold[];
  /** The features of fold k's test rows: a matrix of those alone, or one of all the rows. */
  testFeatures(k: number): Matrix;
}

/** x·β with each row's own fold's β. It reads each column once and in order, where gathering a fold's rows would skip about. */
function linksByFold(x: DenseMatrix, foldOf: Int32Array, solutions: readonly Solution[]): Float64Array {
  const classes = solutions[0].intercepts.length;
  const byFold = new Map<number, Float64Array>();
  solutions.forEach(({ indices, values }, k) => {
    for (const [at, index] of indices.entries()) {
      if (!byFold.has(index)) byFold.set(index, new Float64Array(solutions.length + 1));
      (byFold.get(index) as Float64Array)[k] = values[at];
    }
  });
  const links = new Float64Array(x.rows * classes);
  const part = (values: Float64Array, j: number): Float64Array => values.subarray(j * x.rows, (j + 1) * x.rows);
  for (let c = 0; c < classes; c++) {
    const [link, intercepts] = [
      part(links, c),
      Float64Array.from([...solutions.map((one) => one.intercepts[c]), Number.NaN]),
    ];
    for (let i = 0; i < link.length; i++) link[i] = intercepts[foldOf[i]];
  }
  for (const [index, betas] of byFold)
    addByFold(part(links, Math.floor(index / x.columns)), part(x.values, index % x.columns), betas, foldOf);
  return links;
}

function addByFold(link: Float64Array, column: Float64Array, betas: Float64Array, foldOf: Int32Array): void {
  for (let i = 0; i < link.length; i++) link[i] += betas[foldOf[i]] * column[i];
}

/** Each row's η from the folds that held it out, averaged, for each of the solutions that `ofFold` lists. */
export function outOfFoldLinks(
  { response, folds, testFeatures }: HeldRows,
  ofFold: (k: number) => Solution[],
): Float64Array[] {
  const rows = rowCount(response);
  const { classes } = response.family;
  const counts = new Int32Array(rows);
  const foldOf = new Int32Array(rows).fill(folds.length);
  folds.forEach(({ test }, k) => {
    for (let i = 0; i < test.length; i++) {
      counts[test[i]]++;
      foldOf[test[i]] = k;
    }
  });
  const shared = testFeatures(0);
  const heldOnce =
    folds.reduce((sum, { test }) => sum + test.length, 0) === counts.reduce((sum, count) => sum + Math.sign(count), 0);
  if (shared.kind === "dense" && shared.rows === rows && heldOnce && !response.offset && folds.length <= MOST_BY_FOLD) {
    const solutions = folds.map((_, k) => ofFold(k));
    return solutions[0].map((_, step) =>
      linksByFold(
        shared,
        foldOf,
        solutions.map((listed) => listed[step]),
      ),
    );
  }
  const sums = ofFold(0).map(() => new Float64Array(rows * classes));
  folds.forEach(({ test }, k) => {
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
