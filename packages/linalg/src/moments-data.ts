/** Which rows of a matrix go into its moments, and how. */
export interface MomentsOptions {
  /** More columns, one after another, to follow those of x: the targets, as a rule. */
  last?: Float64Array;
  weights?: Float64Array;
  /** Only these rows, in rising order. */
  rows?: Int32Array;
  threads?: number;
  /** Multiplies different columns in single precision, in half the time. Means and variances keep every digit. */
  single?: boolean;
}

/** What is left of `Moments` in a structured clone. */
export interface MomentsData {
  rows: number;
  weight: number;
  /** How many of the last columns are targets; 1 if absent. */
  targets?: number;
  readonly means: Float64Array;
  readonly products: Float64Array;
}

/** `Moments` as JSON. */
export interface MomentsJson extends Pick<MomentsData, "rows" | "weight" | "targets"> {
  means: number[];
  products: number[];
}
