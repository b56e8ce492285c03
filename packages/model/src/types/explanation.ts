/** What a model's equations give. */
export interface About {
  /** Such as "the log odds of Class = bad", "the log of price" or "price". */
  scale: string;
  /** A column that is added to the equation. */
  offset?: string;
  /** What importance is a rise in, such as "mean squared error". */
  loss: string;
  /** For a model with polynomials, the basis of their terms. */
  basis?: string;
  /** What e to the power of a coefficient is, such as "odds ratio". Absent where a coefficient adds to the prediction. */
  ratio?: string;
  /** For each category, the level that its others are set against, in `effects` and in `inference`. */
  references: { column: string; level: string }[];
}

/** A coefficient as it is read: for a level, the difference from its category's reference level. */
export interface Effect {
  /** The name of a term, or `(intercept)`. */
  name: string;
  /** The columns that it is made from; none for the intercept. */
  columns: string[];
  /** One for each equation. */
  coefficients: number[];
}

/** How much worse the model gets when it is refitted without a column, or without the terms of a pair. */
export interface ColumnImportance {
  /** The column, or such as `age × smoker`. */
  name: string;
  /** The column, or both of the pair. */
  columns: string[];
  /** About how much the mean deviance rises, which for `gaussian` is the mean squared error. It is never negative. */
  importance: number;
  /** A column so like this one that each stands in for the other. Both may then look unimportant. */
  twin?: string;
  /** For a twin: it and all that are linked to it as twins, and the importance of them all together. */
  together?: { columns: string[]; importance: number };
}

/** A coefficient with its uncertainty, on the scale of the equation. */
export interface TermInference {
  /** The name of a term, or `(intercept)`. */
  name: string;
  /** The columns that it is made from. */
  columns: string[];
  estimate: number;
  standardError: number;
  lower: number;
  upper: number;
  /** The two-sided p-value of a true coefficient of 0. */
  p: number;
}

/** Standard errors, confidence intervals and p-values. */
export interface Inference {
  /** The coverage, such as 0.95. */
  level: number;
  /** Those of the fit itself at λ = 0, and otherwise those of a debiased lasso, which allow for the selection. */
  method: "maximum likelihood" | "debiased lasso";
  /** Reference levels are absent, and so are terms that others determine. */
  terms: TermInference[];
}

/** Where the probability of the positive class turns into a prediction of it. */
export interface Cutoff {
  probability: number;
  /** `f1`, `balanced` or `cost=FP:FN`, if it was chosen from the held-out predictions. */
  rule?: string;
}

/**
 * For classes: `accuracy`, `baselineAccuracy`, `precision`, `recall` and `f1`, at the cutoff; `auc`, `averagePrecision`
 * and `brier`. For a number, in the target's own units even if its logarithm was fitted: `rmse`, `mae` and `r2`. For a
 * quantile: `mae`, and the share of rows `below` it. For a time to an event: `concordance`.
 */
export type HeldOutMeasures = Record<string, number>;

/** The part of a result that says how to read the model, and how to decide by it. */
export interface Explained {
  /** What the equations give, and what a coefficient means. */
  about: About;
  /** The intercept, if the family has one, and then what is not 0, by the importance of its columns. */
  effects: Effect[];
  /** Every column that the model could use, the most important first. */
  columnImportance: ColumnImportance[];
  /** The same for each pair of columns that has terms of its own. */
  pairImportance: ColumnImportance[];
  /** With `confidence`, unless no honest interval exists; a warning then says why. */
  inference?: Inference;
  /** For two classes, if `cutoff` was given. */
  cutoff?: Cutoff;
  /** Measures of the `outOfFold` predictions. */
  heldOut?: HeldOutMeasures;
  /** In place of `heldOut`, for several targets. */
  heldOutByTarget?: [target: string, measures: HeldOutMeasures][];
}
