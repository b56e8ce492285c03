import type { Notice } from "@shrinkfit/core";
import type { Factor, ModelColumn } from "@shrinkfit/predict";
import type { Axis } from "../polynomial/axis.js";
import type { Vector } from "../vector.js";
import type { Place } from "./ends.js";
import type { Rows } from "./rows.js";
import type { ColumnStatistics } from "./statistics.js";

/** What a kind has learned of its columns, as plain JSON. */
export interface ColumnState {
  /** The name of its kind. */
  kind: string;
  /** Its column's name, or a name for its columns together. */
  name: string;
  /** What its first column holds. */
  type: ModelColumn["type"];
  /** What the first feature is in a gap. Where some feature `marksGaps`, each fold puts its own mean here. */
  fill?: number;
  /** The least and greatest value of the first feature, if it `takesPowers`. */
  range?: Axis["range"];
  /** The polynomials of the first feature, if it `takesPowers` and is given some. */
  axis?: Axis;
}

/** One of the numbers that a kind makes of a row. */
export interface FeatureInfo {
  name: string;
  /** The share of rows in which it is not 0. */
  density: number;
  /** It is its column's own value, and so has a degree. */
  isValue?: boolean;
  /** `degree` raises it to powers. Only a first feature can. */
  takesPowers?: boolean;
  /** `interactions` multiplies it by the features of other columns. */
  interacts?: boolean;
  /** It is 1 in rows where the first feature is the `fill`. */
  marksGaps?: boolean;
  /** Its own penalty factor and bounds, where they are not 1 and none. */
  penaltyFactor?: number;
  lower?: number;
  upper?: number;
}

/** The options of a model that any kind may heed. */
export interface CommonSettings {
  /** The user insists on this column, as it is. */
  keep?: boolean;
  /** The user says that it is a category, however many levels it has. */
  categorical?: boolean;
  /** The rows whose target is far from all others. A wild value in one of them has had its effect, so it is real. */
  outlying?: readonly Place[];
  /** A label or a word in fewer rows has no feature of its own, and is never saved. */
  minRows: number;
  /** λ was given, so the fit must be the textbook one. */
  textbook?: boolean;
  /** The most features that there is room for, where that is short. A kind that can choose its features keeps to it. */
  room?: number;
}

/** All that a kind learns from. None of it grows with the rows. */
export interface Evidence<Sums, Settings> {
  rows: number;
  /** The total weight of the rows. */
  weight: number;
  /** One for each of its columns. Labels that differ only in spelling are one. */
  statistics: ColumnStatistics[];
  sums: Sums;
  /** Those of its first column. */
  settings: CommonSettings & Settings;
  /** Those of each of its columns, where they differ. */
  ofColumns?: CommonSettings[];
}

/** What becomes of a column. Without a state it is left out. */
export interface Decision<State extends ColumnState = ColumnState> {
  state?: State;
  features: FeatureInfo[];
  /** How it is used, or why it is left out, in a few words. */
  detail: string;
  /** What the user should know of this column alone. */
  notices?: Notice[];
}

/** A feature in the primitives of the model file: a product of factors. */
export interface Expression {
  factors: Factor[];
  /** With a curve among the factors, the feature's value at each knot; with two, on their grid. */
  values?: number[];
  /** More products, for a feature that is a sum of several. Each has `values`. */
  plus?: Expression[];
}

/** Some columns that the options give to a kind. One column is then used in this way alone; two are used besides. */
export interface ColumnRequest<Settings> {
  /** The option that names them, for messages. */
  option: string;
  columns: string[];
  settings: Settings;
}

/**
 * One way to turn columns into features. It learns only from sums that merge, so rows in memory, in a stream and on
 * Spark give the same state.
 */
export interface ColumnKind<
  State extends ColumnState = ColumnState,
  Sums = unknown,
  Settings = object,
  Options = object,
> {
  name: State["kind"];
  /** The types of column that it takes when the options name no other kind. */
  defaultFor?: readonly ColumnStatistics["type"][];
  /** The columns that a model's options give to it. */
  requests?(options: Options): ColumnRequest<Settings>[];
  /** It needs no count of each label, of which free text has about as many as rows. */
  ignoresLevels?: boolean;
  /** What it needs besides the statistics that every column has. They must survive a structured clone. */
  sums?: {
    of(rows: Rows, columns: readonly string[], statistics: readonly ColumnStatistics[]): Sums;
    /** It may write into `sums`. */
    merge(sums: Sums, more: Sums): Sums;
  };
  learn(evidence: Evidence<Sums, Settings>): Decision<State>;
  /** The values of its features, in the order of the decision's. */
  encode(state: State, rows: Rows): Vector[];
  /** Its columns and its features, as the model file has them. */
  express(state: State): { columns: ModelColumn[]; features: Expression[] };
  /** What the user should know of all the columns that it was used for. */
  notices?(
    used: readonly { state: State; statistics: ColumnStatistics }[],
    rows: { used: number; dropped: number },
  ): Notice[];
}

export function leftOut(detail: string): Decision<never> {
  return { features: [], detail };
}
