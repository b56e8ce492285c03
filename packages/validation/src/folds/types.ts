import type { Matrix, Moments } from "@shrinkfit/linalg";
import type { AnyFit, Fit, FitOptions, Path, PathData } from "@shrinkfit/solvers";
import type { Measure, MeasureName } from "../measures/index.js";
import type { Splitter } from "../splitters/index.js";
import type { Stretch } from "./stretches.js";

/** The options of a path, and how rows are held out and scored. */
export interface CrossValidationOptions extends FitOptions {
  /** By default an automatic grid, which ends early once the error has clearly turned up, and goes on while it falls. */
  lambdas?: ArrayLike<number>;
  /** A count, a fold number per row, or a splitter. By default min(10, rows) seeded folds, stratified for classes. */
  folds?: number | ArrayLike<number> | Splitter;
  seed?: number;
  /** `"deviance"` by default, which is the mean squared error for gaussian. */
  measure?: MeasureName | Measure;
  /** Blends of the relaxed lasso to choose among; `true` stands for 1, 0.75, 0.5, 0.25 and 0. */
  relax?: boolean | number | readonly number[];
}

/** The features as learned from some training rows. */
export interface Prepared {
  /** Those of the training rows. */
  x: Matrix;
  /** Those of any other rows. */
  transform(rows: Int32Array): Matrix;
  /**
   * For features that are a linear map of those learned from every row: turns the training rows' moments of the latter
   * into their own, or declines. One pass then serves all gaussian folds, and their `x`, which may be a getter, is not read.
   */
  mapMoments?(ofWhole: Moments): Moments | undefined;
  /** The options that depend on the features. */
  options?: Pick<FitOptions, "penalty" | "penaltyFactors" | "lower" | "upper">;
}

/** Learns the features from some training rows alone. */
export type Prepare = (trainingRows: Int32Array) => Prepared;

/** A score over the folds. */
export interface Estimate {
  mean: number;
  standardError: number;
}

/** What cross-validation finds, whatever the source of its folds. */
export interface Curve<Kind extends AnyFit = Fit> {
  lambdas: number[];
  /** For each λ, the folds' scores averaged by their weight. */
  mean: number[];
  standardError: number[];
  /** The λ with the best mean. */
  lambdaMin: number;
  /** The largest λ within one standard error of it. */
  lambda1se: number;
  indexMin: number;
  index1se: number;
  measure: string;
  /** The best λ is an end of the grid, and a better one may lie beyond. */
  atEdge: boolean;
  /** Whether every fit of every fold converged. */
  converged: boolean;
  /** The chosen blend, to which everything else here refers. */
  relax: number | undefined;
  /** The score of an intercept alone. */
  baseline: Estimate;
  /** The standard error of the best score's gain over `baseline`. The folds are paired, so what they share cancels. */
  gainError: number;
  /** Fitted on all rows. */
  path: Path<Kind>;
}

/** The curve, with each row's held-out prediction. */
export interface CrossValidation<Kind extends AnyFit = Fit> extends Curve<Kind> {
  /** Each row's η from the folds that held it out, at `lambdas[index]`; NaN for a row that none did. */
  outOfFold(index?: number): Float64Array;
  /** Those of the features and the target over all rows, where the folds were fitted from them. */
  moments?: Moments;
}

/** The scores of some held-out rows, which count as one observation of the error. */
export interface Scores {
  weight: number;
  /** For each blend in turn, one per λ; and last, that of an intercept alone. */
  values: Float64Array;
}

export interface FoldResult {
  /** One per blend. */
  paths: PathData[];
  /** A path of one fit: an intercept alone. */
  baseline: PathData;
  scores: Scores[];
}

/** Where the engine gets its fits: from a matrix, from prepared features, or from a stream. */
export interface FoldSource {
  /** Fits all rows, on an automatic grid if given none. It returns one path per blend. */
  fitAll(stretch: Stretch): PathData[] | Promise<PathData[]>;
  fitFolds(lambdas: readonly number[]): Promise<FoldResult[]>;
  /** Scores for a measure that no single fold defines: all held-out rows together, and then in a few groups. */
  pool?(folds: readonly FoldResult[]): { whole: Scores; groups: Scores[] };
}
