import type { Matrix } from "@shrinkfit/linalg";
import { withWorkspace } from "@shrinkfit/linalg/internal";
import type { SubsetFit } from "@shrinkfit/solvers";
import { type Rows, type Settings, targetLessOffset } from "@shrinkfit/solvers/internal";
import { rowCovariances } from "../covariances.js";
import { Growing } from "./least-squares.js";

/** The features listed at each step. */
const RIVALS = 5;

/** Whether a search of every column would spend this work before it had got much beyond forward selection. */
export function tooWide({ rows, columns }: Matrix, maxSize: number, work: number): boolean {
  return columns > Math.max(rows, 2 * RIVALS * maxSize) && rows * columns * Math.max(rows, 10 * maxSize) > work;
}

/** The features that forward selection takes in `steps` steps, and the nearest rivals of each, in rising order. */
export function shortlist(problem: Rows, { intercept, threads }: Settings, steps: number): number[] {
  return withWorkspace(threads, (space) => {
    const covariances = rowCovariances(space, problem, intercept);
    const growing = new Growing(covariances, [covariances.along(targetLessOffset(problem))]);
    const listed = new Set<number>();
    for (let step = 0; step < steps; step++) {
      const best = growing.best(RIVALS);
      if (best.length === 0) break;
      for (const feature of best) listed.add(feature);
      growing.add(best[0]);
    }
    return [...listed].sort((a, b) => a - b);
  });
}

/** A fit on the listed features as one on all of them. The list holds the best single feature, and proves no more. */
export function amongAll(fit: SubsetFit, listed: readonly number[], columns: number): SubsetFit {
  const coefficients = new Float64Array(columns);
  for (const j of fit.support) coefficients[listed[j]] = fit.coefficients[j];
  const proof = fit.size > 1 && { optimal: false, lowerBound: 0 };
  return { ...fit, ...proof, coefficients, support: fit.support.map((j) => listed[j]) };
}
