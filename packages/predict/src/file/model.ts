import type { Reading } from "@shrinkfit/cells";
import type { ModelColumn, Range } from "./columns.js";
import type { ModelTerm } from "./terms.js";

/** The function of the expected target that equals η, the sum of the terms. */
export type LinkName = "identity" | "log" | "logit" | "softmax";

/** How noisy a row is: the exponential of a curve in η plus some terms, each with one coefficient. */
export interface Spread {
  knots: number[];
  values: number[];
  terms: ModelTerm[];
}

/** The sizes of the out-of-fold residuals, each in units of its row's spread. */
export interface Residuals {
  count: number;
  /** All `count` of them in rising order, or evenly spaced ones. */
  sizes: number[];
  /** The spread is the prediction to this power (by default 0), times the learned `spread`, if there is one. */
  power?: number;
  spread?: Spread;
  /** The values that the target can have. Intervals keep within them. */
  bounds?: Range;
}

/** The cumulative hazard at η = 0, which steps up at each of `times`. Survival is exp(−hazard × exp(η)). */
export interface BaselineHazard {
  /** A label of the `strata` column. */
  stratum?: string;
  times: number[];
  hazards: number[];
}

/** How the model was fitted. Prediction reads none of it. Any parameter of a family or penalty is saved under its option's name. */
export interface Provenance {
  family: string;
  penalty: string;
  lambda: number;
  huberDelta?: number;
  l1Ratio?: number;
  gamma?: number;
  l0Ridge?: number;
  relax?: number;
  size?: number;
  budget?: number;
  /** The column of weights. */
  weights?: string;
  /** The columns of a survival model's events and entry times. */
  event?: string;
  start?: string;
  /** The label that meant an event, if one was named. */
  positive?: string;
  choices: [name: string, value: string][];
  notes: string[];
}

/** A fitted model, as plain JSON. `docs/model-file.md` says how a prediction follows from it. */
export interface Model<Row = unknown, Predicted = unknown> extends Provenance {
  format: "shrinkfit-model";
  version: 2;
  /** The column that is predicted, or the first of several. */
  target: string;
  /** Present when there are several: one for each intercept. */
  targets?: string[];
  link: LinkName;
  /** The classes. With a `logit` link the second is the positive one; without labels, that link predicts a share. */
  labels?: string[];
  /** What the labels were before they became text. */
  labelType?: "boolean" | "number";
  /** The positive class is predicted when its probability is at least this. By default, when it is above a half. */
  cutoff?: number;
  /** Present when log(target) was fitted: the link is `log`, and a prediction is exp(η) times this. */
  smearing?: number;
  /** A column that is added to η. */
  offset?: string;
  /** A column whose logarithm is added to η. */
  exposure?: string;
  /** `error` refuses a missing cell. */
  missing: "mean" | "drop" | "error";
  /** Whether a polynomial continues beyond the range of its axis. */
  extrapolate: boolean;
  columns: ModelColumn[];
  /** One for each output: one in all, or one for each class or target. */
  intercepts: number[];
  /** The terms that are not 0. */
  terms: ModelTerm[];
  residuals?: Residuals;
  /** In place of `residuals`, for each of `targets`. */
  targetResiduals?: Residuals[];
  /** For a survival model, whose link is `log`: one in all, or one for each label of the column `strata`. */
  baseline?: BaselineHazard[];
  strata?: string;
  /** How the cells of each column were read, unless as plain numbers. */
  readings: [column: string, reading: Reading][];
  /** The cells that meant "missing", if not the usual ones. */
  na?: string[];
  /** Never present. It carries the types of the training rows to `predictor`. */
  readonly types?: { row: Row; predicted: Predicted };
}
