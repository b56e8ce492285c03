/**
 * How the solver's coordinates relate to the user's coefficients. Each class has `width` coordinates: one per feature,
 * for the column (xⱼ − shifts[j])·factors[j], and then its intercept, if there is one, less `base`.
 */
export interface Scaling {
  readonly features: number;
  readonly classes: number;
  readonly width: number;
  readonly means: Float64Array;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  readonly base: number;
  /** The sd of y − offset, or its root mean square without an intercept. */
  readonly targetScale: number;
}

/** What a column is multiplied by, so that the penalty sees its coefficient divided by that. 0 leaves the column out. */
export function columnFactor(mean: number, sd: number, intercept: boolean, standardize: boolean): number {
  const size = sd > 0 || intercept ? sd : Math.abs(mean);
  if (size === 0) return 0;
  return standardize ? 1 / size : 1;
}
