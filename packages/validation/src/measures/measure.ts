import type { Family } from "@shrinkfit/solvers";

/** What a measure reads of a family. */
export interface ScoredFamily extends Pick<Family, "name" | "target" | "predicts" | "classes"> {
  /** The mean or the probabilities, laid out as `link` is. */
  response(link: Float64Array): Float64Array;
  /** Half the weighted mean deviance. */
  meanLoss(y: Float64Array, link: Float64Array, weights: Float64Array | undefined): number;
}

/** Rows that a model has not seen, and its predictions for them. */
export interface HeldOut {
  /** The target, or its class's index. Several targets, and a survival target's time, event, start and stratum, are column-major. */
  y: Float64Array;
  /** The linear predictor η. A multinomial one is column-major, rows × classes. */
  link: Float64Array;
  weights: Float64Array | undefined;
  family: ScoredFamily;
}

/** A way to score held-out predictions. */
export interface Measure {
  name: string;
  higherIsBetter: boolean;
  /** NaN where the rows do not define it, as for the AUC of one class or the R² of one row. */
  score(held: HeldOut): number;
}
