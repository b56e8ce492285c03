import type { Notice } from "@shrinkfit/core";

/** Why each row has its η, which is `baseline` + its `contributions` + `rest`. */
export interface Reasons {
  /** `columns[k][row]` is the column that moved the row most but k. */
  columns: string[][];
  /** How far each of those moved it from the average row, on the scale of η. */
  contributions: Float64Array[];
  /** What the other columns add. */
  rest: Float64Array;
  /** The η of the average row. Of several classes, all these are about the predicted one. */
  baseline: Float64Array;
}

/** What the rows of a table predict, column by column. */
export interface Predictions {
  /** One per row: a number in the target's units, a class, or a relative risk. */
  prediction: Float64Array | string[];
  /** η, one array per equation. */
  link: Float64Array[];
  /** One array per class, in the order of the model's `labels`. */
  probabilities?: Float64Array[];
  /** With `interval`. Both ends are NaN for a row that is far outside the training range. */
  interval?: { lower: Float64Array; upper: Float64Array };
  /** With `at`: the chance of surviving to each time. */
  survival?: { time: number; chances: Float64Array }[];
  /** With `reasons`. */
  reasons?: Reasons;
  /** With several targets, each one's predictions. The other fields are then the first's. */
  targets?: Predictions[];
}

/** What was found on the way. */
export interface Remarks {
  /** The notes and warnings, as data. */
  notices: Notice[];
  /** What was done to the data, such as filling a cell. */
  notes: string[];
  /** Reasons to doubt the result, such as a value far outside the training range. */
  warnings: string[];
}

/** Predicts a file chunk by chunk. */
export interface Predictor<Input> {
  predict(table: Input): Predictions;
  /** Unseen levels, filled cells and rows beyond the training range, over every chunk so far. */
  notices(): Notice[];
  /** The same, as sentences. */
  notes(): string[];
}

/** How well a model predicts some rows. */
export interface Evaluation extends Remarks {
  rows: { used: number; dropped: number };
  /**
   * For numbers `mse`, `rmse`, `mae`, `r2` and `deviance`, and for a quantile `pinball`. For classes `accuracy` beside
   * the `baselineAccuracy` of guessing, `misclassification`, `precision`, `recall`, `f1`, `auc`, `averagePrecision`,
   * `brier` and `deviance`. For survival `concordance` and `deviance`. Several targets also have `rmse:NAME` and `r2:NAME`.
   */
  measures: Record<string, number>;
  /** `counts[observed][predicted]`, weighted. */
  confusion?: { labels: string[]; counts: number[][] };
}
