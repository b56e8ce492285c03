import type { Notice } from "@shrinkfit/core";
import type { Conditioning as MatrixConditioning } from "@shrinkfit/validation/diagnostics";
import type { Explained } from "./explanation.js";
import type { Model } from "./model.js";
import type { CriterionName, FamilyName, MethodName, PenaltyName } from "./options.js";
import type { Shapes } from "./shapes.js";

/** How one column of the table was used. */
export interface ColumnUse {
  name: string;
  role:
    | "feature"
    | "target"
    | "weights"
    | "offset"
    | "exposure"
    | "event"
    | "start"
    | "strata"
    | "fold"
    | "group"
    | "left out";
  type: "number" | "date" | "category" | "text";
  missing: number;
  /** The number of terms made from it, products aside. */
  terms: number;
  /** What was done with it, in words. */
  detail: string;
}

/** One column of the model matrix, as the penalty sees it. */
export interface Term {
  /** Such as `Hits`, `League=N`, `age=missing`, `P2(age)`, `age^2` or `a*b`. */
  name: string;
  /** In a multinomial fit, that of the class where it is largest in size. */
  coefficient: number;
  /** abs(coefficient) × the term's standard deviation. */
  importance: number;
  /** One coefficient per class, in a multinomial fit. */
  byClass?: number[];
}

/** The model in the user's units, with a polynomial expanded in ordinary powers. */
export interface Equation {
  /** The class, in a multinomial fit. */
  label?: string;
  intercept: number;
  /** Name and value, zeros included. They are pairs since a column may be called `__proto__`. */
  coefficients: [name: string, value: number][];
}

export interface Score {
  mean: number;
  standardError: number;
}

/** The curve that λ was chosen on. */
export interface Validation {
  criterion: CriterionName;
  /** Such as `mse`, `deviance`, `auc` or `bic`. */
  measure: string;
  higherIsBetter: boolean;
  /** Such as "10-fold cross-validation" or "BIC". */
  description: string;
  /** What `grid` holds: falling λ, or the rising sizes of `best-subset`. */
  parameter: "lambda" | "size";
  grid: number[];
  mean: number[];
  /** Zeros for a criterion that has none. */
  standardError: number[];
  /** The number of non-zero terms at each point. */
  nonZeros: number[];
  indexMin: number;
  index1se: number;
  /** The point of the reported model. */
  index: number;
  /** The score at `index`. */
  score: Score;
  /** The score of an intercept alone. */
  baseline: Score;
  /** The standard error of the best score's gain over `baseline`, with the folds paired. */
  gainError?: number;
  atEdge: boolean;
}

/** One point of the search over degree × penalty × l1Ratio, at its own best λ. */
export interface Candidate extends Score {
  degree: number;
  penalty: PenaltyName;
  l1Ratio?: number;
  lambda: number;
  nonZeros: number;
  chosen: boolean;
}

/** Held-out predictions at the chosen λ, for the rows that were held out. */
export interface OutOfFold {
  /** Positions in the table, from 0. */
  rows: Int32Array;
  /** The target in its own units, or the position of its class in `labels`. Several targets are column-major. */
  observed: Float64Array;
  /** The prediction; for binomial the probability of `labels[1]`; for multinomial, rows × classes, column-major. */
  predicted: Float64Array;
  weights?: Float64Array;
  /** For a survival model, whose `observed` is the time: 1 where an event ended it. */
  events?: Float64Array;
  /** When each row came to be at risk, if not from the outset. */
  starts?: Float64Array;
  /** Harrell's C of a survival model's risks, within its strata. */
  concordance?: number;
  /** The fold that held out each row; the last, if several did. */
  folds?: Int32Array;
}

export interface PathSummary {
  lambdas: number[];
  nonZeros: number[];
  /** Effective degrees of freedom, the intercept included. */
  degreesOfFreedom: number[];
  /** The objective is `loss` + `penalty`. */
  loss: number[];
  penalty: number[];
  /** The terms that are non-zero somewhere. coefficient × `sd` is the standardized value. */
  terms: { name: string; label?: string; sd: number; coefficients: Float64Array }[];
}

/** Why a term of an L1 fit is in or out. It is out while abs(`covariance`) ≤ `threshold`. */
export interface Explanation {
  name: string;
  kept: boolean;
  /** The covariance of the term, as the penalty sees it, with the residual. */
  covariance: number;
  threshold: number;
  /** The largest λ of the path at which it is in; absent if it never is. */
  entersAt?: number;
  /** For a term that is out, the kept one that it is most correlated with. */
  closest?: { name: string; correlation: number };
}

/** Infinity stands for a singular matrix. Everything refers to the terms as the penalty sees them. */
export interface Conditioning extends Omit<MatrixConditioning, "dependent"> {
  /** Sets of terms that are nearly dependent. */
  dependent: string[][];
}

export interface InfluentialRow {
  /** The position in the table, from 0. */
  row: number;
  observed: number | string;
  predicted: number | string;
  /** Its share of the total error. */
  errorShare: number;
  leverage?: number;
}

export interface Diagnostics {
  /** Absent when the matrix is too large to factor; a note then says so. */
  conditioning?: Conditioning;
  /** The rows with the largest error, and those with the largest leverage. */
  rows: { byError: InfluentialRow[]; byLeverage: InfluentialRow[] };
}

/** The fit as a function of its only column. */
export interface FittedCurve {
  column: string;
  x: Float64Array;
  /** The prediction at each `x`, or the probability of `labels[1]`. */
  fitted: Float64Array;
  /** The rows, or an even sample of 5,000 of them. */
  points: { x: Float64Array; y: Float64Array };
}

export interface Details {
  /** Absent for `best-subset`. */
  path?: PathSummary;
  /** In the order of `terms`; absent for a penalty that makes no zeros. */
  explanations?: Explanation[];
  /** Absent for a streamed fit. */
  diagnostics?: Diagnostics;
  curve?: FittedCurve;
}

/** What a choice is about. These stay the same when its words change. */
export type ChoiceName =
  | "auto"
  | "family"
  | "target"
  | "penalty"
  | "size"
  | "lambda"
  | "degree"
  | "basis"
  | "beyond the training range"
  | "filter"
  | "missing cells"
  | "intercept"
  | "standardize"
  | "method";

/** Everything about a fit, as plain data that `structuredClone` copies. */
export interface FitResult extends Explained {
  model: Model;
  target: string;
  family: FamilyName;
  /** The classes; for binomial the second is the positive one. */
  labels?: string[];
  penalty: PenaltyName;
  l1Ratio?: number;
  relax?: number;
  degree: number;
  lambda: number;
  rows: { used: number; dropped: number };
  /** One equation, or one per class for multinomial. With `logTarget` it gives the logarithm. */
  equations: Equation[];
  /** Every term, in the order of the model matrix. */
  terms: Term[];
  nonZeros: number;
  converged: boolean;
  kktViolation: number;
  dualityGap?: number;
  objective: number;
  /** For `best-subset`: whether no better subset of this size exists. */
  subset?: { size: number; optimal: boolean };
  /** For a gradient method: the objective after each step. */
  descent?: { method: MethodName; objectives: number[]; stoppedEarly: boolean };
  validation?: Validation;
  search?: Candidate[];
  nested?: Score & { measure: string; folds: number };
  outOfFold?: OutOfFold;
  columns: ColumnUse[];
  /** The shape of each column and pair, for a model that has curves, pairs, a calendar or text. */
  shapes?: Shapes;
  /** Every choice made, as a name and a value in words, such as `["family", "binomial (two labels)"]`. */
  choices: [name: ChoiceName, value: string][];
  /** What settled λ, or the size of a subset. */
  chosenBy: "user" | "budget" | "validation";
  /** The notes and the warnings as data, for an interface to put into its own words. */
  notices: Notice[];
  /** What was done to the data that the user may not expect. */
  notes: string[];
  /** Reasons to doubt the model: no signal, a likely leak, no convergence, λ at the edge of the grid. */
  warnings: string[];
  details?: Details;
}

/** A finished fit that keeps its data, so that it can be looked at again at another λ. */
export interface Tuning {
  result: FitResult;
  /** The result at this λ (for `best-subset`, this size), with the same curve, path and choices. */
  at(lambda: number): FitResult;
}

/** One term's standing under each way of selecting. A rank counts from 1, and is absent for a term never chosen. */
export interface RankedTerm {
  name: string;
  filter: { score: number; rank: number };
  wrapper?: { rank?: number; selected: boolean };
  l1: { rank?: number; entersAt?: number; selected: boolean };
  /** The share of resamples in which the lasso keeps it. */
  stability?: number;
}

export interface Selection {
  filter: string;
  wrapper: "forward" | "backward" | "none";
  lambda: number;
  rows: { used: number; dropped: number };
  /** Best first. */
  terms: RankedTerm[];
  /** The notes as data. */
  notices: Notice[];
  notes: string[];
}
