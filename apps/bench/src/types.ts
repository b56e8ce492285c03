import type { StoredMatrix } from "@shrinkfit/linalg";
import type { FitOptions } from "@shrinkfit/solvers";

/** Of the negative binomial, as it is drawn and fitted. */
export const THETA = 2;

/** How to draw a data set. Its name seeds the draws. */
export interface DataSpec {
  name: string;
  n: number;
  p: number;
  /**
   * `ar`: correlation rho^distance. `equi`: rho for every pair. `twins`: `equi` with each column twice. `text`: sparse,
   * like word counts. `unit`: `equi` on unit columns, with eight coefficients of ±1 and noise of sd 3.
   */
  design: "ar" | "equi" | "twins" | "text" | "unit";
  rho?: number;
  /** Entries in a row of `text`. */
  perRow?: number;
  /** `several` is gaussian with `classes` targets, under the joint lasso. Tweedie's power is 1.5, and the quantile is the median. */
  family?:
    | "gaussian"
    | "binomial"
    | "poisson"
    | "multinomial"
    | "cox"
    | "tweedie"
    | "negative-binomial"
    | "quantile"
    | "several";
  classes?: number;
  /** The log odds of the positive class where the signal is 0. Default −0.5. */
  logOdds?: number;
}

/** A public table, which `peers/real.py` encodes under this name. */
export type TableSpec = Pick<DataSpec, "name" | "family" | "classes">;

export interface Data {
  x: StoredMatrix;
  /** Column-major for several targets, and for times followed by their events. */
  y: Float64Array;
}

/** One line of the benchmark. Without a `task` it is a path of 100 given λ, and every solver's path is judged. */
export interface Case {
  name: string;
  data: DataSpec | TableSpec;
  l1Ratio?: number;
  /** Cross-validates, with row i in fold i mod `folds`. */
  folds?: number;
  /** One fit, at the path's smallest λ. */
  single?: boolean;
  /** Row i weighs 1 + i mod 5. */
  weighted?: boolean;
  lower?: number;
  /** The form in which x is passed, if not as a Shrinkfit matrix. */
  input?: "rows" | "ml-matrix";
  /** Solves the path exactly, in glmnet's place. */
  pathPeer?: "quantreg";
  /** Also runs scikit-learn, which takes minutes on wide or sparse data. */
  scikit?: boolean;
  /** Something else to time. It prepares, untimed, and returns the work. */
  task?(data: Data, options: FitOptions): () => unknown;
  /** The same in R, as an expression of `x` and `y` whose value is a function. */
  peer?: { name: string; code: string };
  /** The task and its peer return numbers that should agree. */
  compared?: boolean;
}

/** A case as every solver reads it. */
export interface Job extends Omit<Case, "task" | "data"> {
  n: number;
  p: number;
  sparse: boolean;
  stored: number;
  family: NonNullable<DataSpec["family"]>;
  classes: number;
  l1Ratio: number;
  folds: number;
  lambdas: number[];
}

export interface Result {
  /** The fastest of up to 20 runs, within about 3 seconds. */
  seconds: number;
  firstCall?: number;
  /** The cross-validation curve, or what a compared task returns. */
  curve?: number[];
}
