import type { ColumnMoments } from "@shrinkfit/linalg/internal";

/**
 * How the solver's coordinates relate to the user's coefficients. Each class has `width` coordinates: one per feature,
 * for the column (xⱼ − shifts[j])·factors[j], and then its intercept, if there is one, less its base.
 */
export interface Scaling {
  readonly features: number;
  readonly classes: number;
  /** Adding one number to every class changes nothing, as under the softmax link. */
  readonly coupled: boolean;
  /** No intercept changes the loss. A solution gets the one that makes x·β average 0, so that those of two folds compare. */
  readonly levelFree?: boolean;
  readonly width: number;
  readonly means: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly bases: readonly number[];
  /** The sd of y − offset, or its root mean square without an intercept. Several targets give the root of their mean square. */
  readonly targetScale: number;
}

/** For targets with these moments. Taking the means out of them keeps the digits of their residuals. */
export function targetScaling({ means, sds }: ColumnMoments, centred: boolean): Pick<Scaling, "bases" | "targetScale"> {
  const sizes = Array.from(sds, (sd, k) => Math.hypot(sd, centred ? 0 : means[k]));
  const bases = Array.from(means, (mean) => (centred ? mean : 0));
  return { bases, targetScale: Math.hypot(...sizes) / Math.sqrt(sizes.length) };
}

/** What a column is multiplied by, so that the penalty sees its coefficient divided by that. 0 leaves the column out. */
export function columnFactor(mean: number, sd: number, intercept: boolean, standardize: boolean): number {
  const size = sd > 0 || intercept ? sd : Math.abs(mean);
  if (size === 0) return 0;
  return standardize ? 1 / size : 1;
}
