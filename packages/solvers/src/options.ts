import type { MatrixInput } from "@shrinkfit/linalg";
import type { Penalty } from "@shrinkfit/regularizers";
import type { FamilyInput } from "./families/family.js";

/** A class, or a stratum. */
export type Label = number | string | boolean;

/** The target of `cox`. Row i is at risk on (start[i], time[i]]. */
export interface SurvivalTarget {
  /** When the row had its event, or was last seen without it. At least 0. */
  time: ArrayLike<number>;
  /** 1 or true for an event; 0 or false for a row that was censored. */
  event: ArrayLike<number> | ArrayLike<boolean>;
  /** When the row came to be at risk, if not at the beginning. */
  start?: ArrayLike<number>;
  /** Rows are compared only with those of the same label. */
  strata?: ArrayLike<Label>;
}

/**
 * Numbers. For `binomial` and `multinomial`, any labels: they are sorted, and the later of two is the positive class.
 * `binomial` also takes shares from 0 to 1, `gaussian` a row of several targets for each row of x, and `cox` times.
 */
export type Target = ArrayLike<number> | ArrayLike<Label> | MatrixInput | SurvivalTarget;

/** How many steps of how many are done. */
export interface Progress {
  done: number;
  total: number;
}

/** What every fit takes. */
export interface FitOptions {
  /** `"gaussian"` by default. */
  family?: FamilyInput;
  /** `lasso()` by default. */
  penalty?: Penalty;
  /** How much each row counts. Only their ratios matter. */
  weights?: ArrayLike<number>;
  /** Added to η. For `multinomial` it may have a column per class, in column-major order. */
  offset?: ArrayLike<number>;
  /** Multiplies λ for each feature. 0 leaves it free, and Infinity leaves it out. */
  penaltyFactors?: ArrayLike<number>;
  /** A bound on every coefficient, or one for each, in the user's units. */
  lower?: number | ArrayLike<number>;
  /** Like `lower`, from above. */
  upper?: number | ArrayLike<number>;
  /** true by default. It is never penalized. */
  intercept?: boolean;
  /** true by default: the penalty sees βⱼ·sdⱼ. */
  standardize?: boolean;
  /** The allowed excess of the objective, as a share of the null objective. 1e-7 by default, and 1e-4 for a quantile. */
  tolerance?: number;
  /** Every core by default. */
  threads?: number;
  /** Looked at after each `onProgress`. */
  signal?: AbortSignal;
  /** Called after each λ. */
  onProgress?: (progress: Progress) => void;
}

export const FIT_OPTIONS: readonly string[] = [
  "family",
  "penalty",
  "weights",
  "offset",
  "penaltyFactors",
  "lower",
  "upper",
  "intercept",
  "standardize",
  "tolerance",
  "threads",
  "signal",
  "onProgress",
];

export interface Relaxation {
  /** The relaxed lasso's blend: 1 is the penalized fit, and 0 an unpenalized refit of the features that it keeps. */
  relax?: number;
}

/** The options of `fit`. */
export interface SingleOptions extends FitOptions, Relaxation {
  /** How strong the penalty is. */
  lambda?: number;
  /** In place of `lambda`: the most that Σ|βⱼ| (lasso) or Σβⱼ² (ridge) may be, for the β that the penalty sees. */
  budget?: number;
}

/** The options of `fitPath`. */
export interface PathOptions extends FitOptions, Relaxation {
  /** Every one is solved, and their order is kept. By default there are 100, falling from where all coefficients are 0. */
  lambdas?: ArrayLike<number>;
}
