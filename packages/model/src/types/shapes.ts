import type { Score } from "./result.js";

/** An axis of numbers. Between its points a shape is straight, and beyond the outer ones it stays level. */
export interface NumberAxis {
  type: "number";
  column: string;
  /** For a part of a date, such as `hour`, `weekday` or `time of year`. */
  part?: string;
  /** Rising. */
  points: number[];
  /** Whether the points are dates, in milliseconds since 1970. */
  dates?: boolean;
  /** The share of the training rows that is nearest to each point. */
  shares: number[];
}

/** An axis of a category's levels, or of a text's most telling words. */
export interface LevelAxis {
  type: "level" | "word";
  column: string;
  part?: string;
  points: string[];
  /** The share of the training rows that hold each. */
  shares: number[];
}

export type ShapeAxis = NumberAxis | LevelAxis;

/** What one column, or one pair of columns, adds to the link. Its mean over the training rows is 0. */
export interface Shape {
  /** Such as `age`, `start (hour)` or `age × smoker`. */
  name: string;
  /** One axis for a curve or for levels, and two for a pair. */
  axes: ShapeAxis[];
  /**
   * One array for each equation, with a value at each point. A pair's value at point i of its first axis and point j of
   * its second is at `i * axes[1].points.length + j`.
   */
  values: number[][];
  /** What a missing cell adds, for each equation, if the column has gaps. */
  missing?: number[];
  /** The standard deviation of what it adds, over the training rows. */
  importance: number;
}

/** A model as its readers see it: columns and pairs in place of terms. */
export interface Shapes {
  /** The most important first. What adds nothing is left out. */
  parts: Shape[];
  /** After `auto`: the held-out score of the straight line, by the measure and on the folds of `validation.score`. */
  straightLine?: Score;
}
