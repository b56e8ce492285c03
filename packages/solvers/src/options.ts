import type { Penalty } from "@shrinkfit/regularizers";
import type { FamilyInput } from "./families/family.js";

export type Label = number | string | boolean;
/** Numbers; for `binomial` and `multinomial`, any labels. They are sorted, and the later of two is the positive class. */
export type Target = ArrayLike<number> | ArrayLike<Label>;

export interface Progress {
  done: number;
  total: number;
}

export interface FitOptions {
  /** `"gaussian"` by default. */
  family?: FamilyInput;
  /** `lasso()` by default. */
  penalty?: Penalty;
  weights?: ArrayLike<number>;
  /** Added to η. For `multinomial` it may have a column per class, in column-major order. */
  offset?: ArrayLike<number>;
  /** Multiplies λ for each feature. 0 leaves it free, and Infinity leaves it out. */
  penaltyFactors?: ArrayLike<number>;
  /** A bound on every coefficient, or one for each, in the user's units. */
  lower?: number | ArrayLike<number>;
  upper?: number | ArrayLike<number>;
  /** true by default. It is never penalized. */
  intercept?: boolean;
  /** true by default: the penalty sees βⱼ·sdⱼ. */
  standardize?: boolean;
  /** The allowed excess of the objective, as a share of the null objective. 1e-7 by default. */
  tolerance?: number;
  /** Every core by default. */
  threads?: number;
  /** Looked at after each `onProgress`. */
  signal?: AbortSignal;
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

export interface SingleOptions extends FitOptions, Relaxation {
  lambda?: number;
  /** In place of `lambda`: the most that Σ|βⱼ| (lasso) or Σβⱼ² (ridge) may be, for the β that the penalty sees. */
  budget?: number;
}

export interface PathOptions extends FitOptions, Relaxation {
  /** Every one is solved, and their order is kept. By default there are 100, falling from where all coefficients are 0. */
  lambdas?: ArrayLike<number>;
}
