import type { Reason } from "./outcome/reasons.js";

/** One value, or one for each target if the model has several. */
type PerTarget<Predicted, Value> = Predicted extends object ? { [Target in keyof Predicted]: Value } : Value;

/** What a row predicts, as plain JSON. */
export interface Prediction<Predicted = number | string | boolean> {
  /** A number in the target's units, a class, or a survival model's relative risk. With several targets, one for each. */
  prediction: Predicted;
  /** The probability of each class, by its label. */
  probabilities?: Record<string, number>;
  /** With `interval`: its lower end, or `null` for a row far outside the training range. */
  lower?: PerTarget<Predicted, number | null>;
  /** With `interval`: its upper end. */
  upper?: PerTarget<Predicted, number | null>;
  /** With `at`: the chance of surviving to each time. */
  survival?: Record<number, number>;
  /** With `reasons`: the columns that moved this row most from the average row. */
  reasons?: PerTarget<Predicted, Reason[]>;
  /** With `reasons`: what the other columns add. */
  rest?: PerTarget<Predicted, number>;
  /** With `reasons`: the η of the average row. */
  baseline?: PerTarget<Predicted, number>;
  /** With `reasons`: this row's η (of several classes, the predicted one's), which all those add up to. */
  link?: PerTarget<Predicted, number>;
  /** The columns whose value is far outside the training range, or was set aside as wild. The prediction is then in doubt. */
  outside?: string[];
  /** The columns whose label the model does not know, if there are any. */
  unseen?: string[];
}

/** A row to predict: the training rows' keys, with a cell of any type that can be read as theirs. */
export type NewRow<Row> = unknown extends Row ? object : { readonly [Key in keyof Row]?: Row[Key] | string | null };

/** An object in and an object out, or an array of each. */
export interface Predict<Row = unknown, Predicted = unknown> {
  (rows: readonly NewRow<Row>[]): Prediction<Known<Predicted>>[];
  (row: NewRow<Row>): Prediction<Known<Predicted>>;
}

type Known<Predicted> = unknown extends Predicted ? number | string | boolean | Record<string, number> : Predicted;
