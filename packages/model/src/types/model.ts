import type { Reading } from "@shrinkfit/tables";
import type { Axis, Levels, PolynomialTerm } from "@shrinkfit/transforms";
import type { FamilyName, PenaltyName } from "./options.js";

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

export interface ModelTerm {
  name: string;
  /** Pairs of a feature's position and a degree. */
  factors: PolynomialTerm;
  /** One for each intercept. */
  coefficients: number[];
}

/** The sizes of the out-of-fold residuals: all `count` of them in rising order, or evenly spaced ones. */
export interface Residuals {
  count: number;
  sizes: number[];
}

/** A fitted model: plain JSON. `serializeModel` writes it, and `parseModel` checks and reads it. */
export interface Model {
  format: "shrinkfit-model";
  version: 1;
  target: string;
  family: FamilyName;
  labels?: string[];
  huberDelta?: number;
  /** Present when log(target) was fitted: a prediction is exp(η) times this. */
  smearing?: number;
  penalty: PenaltyName;
  /** The penalty's parameters, as given or chosen. Prediction does not read them. */
  l1Ratio?: number;
  gamma?: number;
  l0Ridge?: number;
  relax?: number;
  size?: number;
  budget?: number;
  lambda: number;
  offset?: string;
  weights?: string;
  missing: "mean" | "drop" | "error";
  extrapolate: boolean;
  /** The columns that prediction needs. */
  columns: LearnedColumn[];
  /** One, or one per class for multinomial. */
  intercepts: number[];
  /** The terms that are not 0. */
  terms: ModelTerm[];
  residuals?: Residuals;
  /** How the cells of each column were read, unless as plain numbers. */
  readings: [column: string, reading: Reading][];
  /** The cells that meant "missing", if not the usual ones. */
  na?: string[];
  choices: [name: string, value: string][];
  notes: string[];
}
