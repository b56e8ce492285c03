import type { Factor } from "../file/terms.js";
import type { Feature } from "./sum.js";

/**
 * What a cell holds that the training rows did not. `missing` and `unseen` are reported for every such cell. `far` is a
 * value far outside the training range, and `held` one beyond the range of a polynomial.
 */
export type Surprise = "missing" | "unseen" | "wild" | "far" | "held";

/** Hears of the surprises in the present row. */
export type Listener = (surprise: Surprise, label?: string) => void;

interface Named {
  name: string;
  /** Whether an object may lack its key. */
  optional?: boolean;
}

/** Takes a column's numbers, or dates in days. NaN is a missing cell. */
export interface NumberInput extends Named {
  type: "number" | "date";
  put(value: number): void;
  /** Whether a cell of 0 need not be put, as in a sparse table. */
  skipsZero?: boolean;
}

/** Takes a column's labels or texts. "" is a missing cell. */
export interface LabelInput extends Named {
  type: "label";
  /** The function that puts this label. It may be kept, since labels repeat. */
  prepare(label: string): () => void;
}

/** Where each row's cell of one column goes. */
export type Input = NumberInput | LabelInput;

/** The features of one factor: one for each knot of a curve, and otherwise one. */
export interface Encoded {
  factor: Factor;
  features: Feature[];
  /** Whether a polynomial's value is held within its range. */
  held: boolean;
}
