import type { Axis, Levels } from "@shrinkfit/transforms";

export interface PlannedNumber {
  name: string;
  type: "number" | "date";
  /** Whether a missing cell has an indicator. */
  indicator: boolean;
}

export interface PlannedCategory extends Levels<string> {
  name: string;
  type: "category";
  indicator: boolean;
}

/** How a column becomes features, as decided once per file. */
export type PlannedColumn = PlannedNumber | PlannedCategory;

export interface LearnedNumber extends PlannedNumber {
  /** What a missing cell counts as. */
  fill: number;
  /** Present when the column enters through polynomials. */
  axis?: Axis;
}

export interface LearnedCategory extends PlannedCategory {
  /** The training mean of each indicator, which is what an unseen level counts as. */
  shares: number[];
}

/** A planned column, with what was learned from training rows. */
export type LearnedColumn = LearnedNumber | LearnedCategory;

export type { Model, Residuals } from "@shrinkfit/predict";
