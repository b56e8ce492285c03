import type { Moments } from "@shrinkfit/linalg/internal";
import type { Rows } from "../problem/rows.js";
import type { Settings } from "../problem/settings.js";
import type { PathData, Solution } from "../results.js";

/** Checked rows, or for the gaussian loss the moments of the features and, last, of y − offset. */
export type RowsOrMoments = Rows | Moments;

/** How many features are penalized, and the least of their variances, each divided by its penalty factor. */
export interface Breadth {
  count: number;
  variance: number;
}

/** Which fits are wanted of a problem. */
export interface PathRequest {
  /** An automatic grid when neither this nor `budget` is given. */
  lambdas?: readonly number[];
  budget?: number;
  /** Lets a falling grid end at the first fit with more terms than this for each output. */
  mostTerms?: number;
  /** Lets a falling grid end after so many fits. */
  mostSteps?: number;
  /** Says that the fits use so few of the columns that most of a Gram matrix would never be read. */
  fewTerms?: boolean;
  /** One path comes back for each; by default only 1, the penalized fit. */
  blends?: readonly number[];
  /** Takes each fit as far as rounding allows, going back to the rows where that takes them. */
  polish?: boolean;
  /** For fits that are only scored: they carry no evidence, and take one more step for it. */
  scoreOnly?: boolean;
  /** Those of the rows and their target, where they are known already. */
  moments?: Moments;
  /** For a ridge problem that stands in for a wider one: the breadth of that one. */
  standsFor?: Breadth;
  /** Ends a path of falling λ after the first solution that passes. */
  until?(solution: Solution): boolean;
}

export type SolvePaths = (source: RowsOrMoments, settings: Settings, request: PathRequest) => PathData[];
