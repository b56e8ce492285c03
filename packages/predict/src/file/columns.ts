import type { Axis } from "../primitives/polynomial.js";

/** The numbers from `low` to `high`, both included. An open end is ±`Number.MAX_VALUE`, since JSON has no infinity. */
export type Range = [low: number, high: number];

interface Named {
  name: string;
  /** Whether a missing cell is a case of its own, as it is when the training rows had gaps. */
  indicator: boolean;
  /** Whether the training file had gaps, where that differs from `indicator`. Only then may an object lack the key. */
  gaps?: boolean;
  /** Its mean contribution to each η, which reasons start from. The default is the one at every fill and share. */
  mean?: number[];
}

/** A column of numbers, or of dates as days since 1970. */
export interface NumberColumn extends Named {
  type: "number" | "date";
  /** What a missing cell or a wild value counts as. */
  fill: number;
  /** The least and greatest training value, wild ones aside. A value far outside it is reported. */
  range?: Range;
  /** The values that are set aside, such as a code of −999. */
  wild?: Range[];
  /** Present when the column enters through polynomials. */
  axis?: Axis;
}

/** A column of labels. */
export interface CategoryColumn extends Named {
  type: "category";
  /** The labels that the model knows, with or without a term. Rare labels are never saved. */
  levels: string[];
  /** Whether any other label counts as one of the rare ones. If not, it counts as the average of the levels. */
  pools?: boolean;
}

/** A column of prose. */
export interface TextColumn extends Named {
  type: "text";
  /** The whole vocabulary, since a row's weights are scaled by all the known words that it holds. */
  words: string[];
  /** The inverse document frequency of each word. */
  idf: number[];
}

/** A column that prediction reads. */
export type ModelColumn = NumberColumn | CategoryColumn | TextColumn;
