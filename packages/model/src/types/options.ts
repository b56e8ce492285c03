export const FAMILIES = ["gaussian", "binomial", "multinomial", "poisson", "gamma", "huber"] as const;
export const PENALTIES = [
  "lasso",
  "ridge",
  "elastic-net",
  "group-lasso",
  "mcp",
  "scad",
  "adaptive-lasso",
  "relaxed-lasso",
  "l0",
  "best-subset",
  "first-differences",
  "second-differences",
  "odd-powers",
] as const;
export const SPLITS = ["k-fold", "stratified", "hold-out", "leave-one-out", "grouped", "time-ordered"] as const;
export const MEASURES = ["deviance", "mse", "mae", "r2", "misclassification", "auc"] as const;
export const CRITERIA = ["cv", "loo", "gcv", "aic", "bic", "ebic"] as const;
export const FILTERS = ["variance", "correlation", "chi-squared", "information-gain"] as const;
export const METHODS = ["newton", "gradient-descent", "subgradient", "ista", "fista"] as const;
export const BASES = ["legendre", "orthonormal", "monomial"] as const;

export type FamilyName = (typeof FAMILIES)[number];
export type PenaltyName = (typeof PENALTIES)[number];
export type SplitName = (typeof SPLITS)[number];
export type MeasureName = (typeof MEASURES)[number];
export type CriterionName = (typeof CRITERIA)[number];
export type FilterName = (typeof FILTERS)[number];
export type MethodName = (typeof METHODS)[number];
export type BasisName = (typeof BASES)[number];

/** Values by the name of a column (which stands for all its terms) or of one term. */
export type ByName<Value> = Readonly<Record<string, Value>>;

export interface Progress {
  /** What is being done, in a few words. */
  stage: string;
  done: number;
  total: number;
}

/** Which columns play which part. */
export interface ColumnOptions {
  target: string;
  drop?: readonly string[];
  /** Columns to use although they would be left out, such as a row count or text that is mostly distinct. */
  keep?: readonly string[];
  /** Columns of numbers that are codes. */
  categorical?: readonly string[];
  weights?: string;
  offset?: string;
  /** Rows with the same value here are held out together, as one fold. */
  foldColumn?: string;
  /** Rows with the same value here are never split between training and testing. */
  groupColumn?: string;
  /** Each fold is tested on rows later than those it was trained on. The column stays a feature unless dropped. */
  timeColumn?: string;
  /** `"mean"` (the default) fills in the training mean and adds an indicator. */
  missing?: "mean" | "drop" | "error";
  /** Levels in fewer rows are pooled. The default is min(10, 1 + rows/100). */
  minLevelRows?: number;
  family?: FamilyName;
  /** Fits log(target). Predictions are in the target's units, times a factor that makes them right on average. */
  logTarget?: boolean;
}

/** How columns become terms. */
export interface TermOptions {
  /** The degree of every numeric column, or several to search over. */
  degree?: number | readonly number[];
  /** Degrees of single columns, which override `degree`. */
  degrees?: ByName<number>;
  interactions?: boolean;
  basis?: BasisName;
  /** The range of a column's polynomials, in place of its training range. It must hold every training value. */
  ranges?: ByName<readonly [low: number, high: number]>;
  /** Lets a polynomial continue beyond the training range. */
  extrapolate?: boolean;
  /** Keeps the `top` terms, or those that score above `threshold`. It is learned inside each fold. */
  filter?: { method: FilterName; top?: number; threshold?: number };
}

/** What is minimized, and how. */
export interface PenaltyOptions {
  /** One penalty, or several to search over. The default is the lasso, or the elastic net when `l1Ratio` is given. */
  penalty?: PenaltyName | readonly PenaltyName[];
  /** The elastic net's share of L1 (0.5 by default), or several to search over. */
  l1Ratio?: number | readonly number[];
  /** The concavity of `mcp` and `scad`. */
  gamma?: number;
  /** The ridge term of `l0`. */
  l0Ridge?: number;
  /** The blend of `relaxed-lasso`: 1 is the lasso, 0 the unpenalized refit. By default it is cross-validated. */
  relax?: number;
  /** The most terms that `best-subset` may use. By default it is cross-validated. */
  size?: number;
  huberDelta?: number;
  /** A fixed λ. Nothing is then cross-validated, unless there is a search or an option of validation is given. */
  lambda?: number;
  /** The grid to choose λ from. */
  lambdas?: readonly number[];
  /** A bound on ‖β‖₁ (lasso) or ‖β‖₂² (ridge), in place of λ. */
  budget?: number;
  penaltyFactors?: ByName<number>;
  lower?: number | ByName<number>;
  upper?: number | ByName<number>;
  intercept?: boolean;
  standardize?: boolean;
  tolerance?: number;
  /** The solver of the final fit. The default, `newton`, is exact; the others are for studying optimization. */
  method?: MethodName;
  /** The most steps of a gradient method. Default 1000, and 10,000 for fista. */
  iterations?: number;
  /** Stops a gradient method when the loss on this held-out share of the rows stops falling. */
  earlyStopping?: number;
}

/** How λ and the other choices are judged. */
export interface ValidationOptions {
  criterion?: CriterionName;
  split?: SplitName;
  folds?: number;
  repeats?: number;
  /** The share of rows that `hold-out` tests on. */
  testShare?: number;
  seed?: number;
  measure?: MeasureName;
  rule?: "min" | "1se";
  /** Repeats the whole choice inside outer folds (5 if `true`), for an honest error of the chosen model. */
  nested?: boolean | number;
}

export interface RunOptions {
  threads?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface ModelOptions extends ColumnOptions, TermOptions, PenaltyOptions, ValidationOptions, RunOptions {
  /** Also computes `details`: the path, the explanations, the diagnostics and the fitted curve. */
  details?: boolean;
}

export interface SelectOptions extends ModelOptions {
  /** The filter that ranks. The default is correlation for numbers and information gain for classes. */
  rankBy?: FilterName;
  wrapper?: "forward" | "backward" | "none";
  /** The most terms that forward selection adds. */
  maxFeatures?: number;
  /** The resamples of stability selection; 0 skips it. */
  resamples?: number;
}

export interface PredictOptions {
  /** An unseen level counts as the training average of the levels, or is an error. */
  unseen?: "average" | "error";
  /** The coverage of a conformal interval, such as 0.9. */
  interval?: number;
  /** Overrides what the model was saved with. */
  extrapolate?: boolean;
}
