/** What a measure reads of a family. */
export interface ScoredFamily {
  readonly name: string;
  /** The mean or the probabilities, laid out as `link` is. */
  response(link: Float64Array): Float64Array;
  /** Half the weighted mean deviance. */
  meanLoss(y: Float64Array, link: Float64Array, weights: Float64Array | undefined): number;
}

/** Rows that a model has not seen, and its predictions for them. */
export interface HeldOut {
  /** The target; 0 or 1 for two classes, and the class's index for more. */
  y: Float64Array;
  /** The linear predictor η. A multinomial one is column-major, rows × classes. */
  link: Float64Array;
  weights: Float64Array | undefined;
  family: ScoredFamily;
}

export interface Measure {
  name: string;
  higherIsBetter: boolean;
  /** NaN where the rows do not define it, as for the AUC of one class or the R² of one row. */
  score(held: HeldOut): number;
}
