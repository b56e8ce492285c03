import type { DatePart } from "../primitives/date-part.js";
import type { Range } from "./columns.js";

interface OfColumn<Kind> {
  kind: Kind;
  /** The name of one of the model's `columns`. */
  column: string;
}

interface OfNumber<Kind> extends OfColumn<Kind> {
  /** Takes this part of a date in place of the date. */
  part?: DatePart;
  /** What a missing cell or a wild value counts as, in the part's units. The default follows from the column's `fill`. */
  fill?: number;
}

interface Indicator<Kind> extends OfColumn<Kind> {
  /** Its training mean, which is its value for a label that the model does not know. The default is 0. */
  share?: number;
}

/** The column's value. */
export type ValueFactor = OfNumber<"value">;

/** The polynomial of this degree on the column's `axis`. */
export interface PolynomialFactor extends OfColumn<"polynomial"> {
  degree: number;
}

/** Makes its term a curve: it has a coefficient at each knot, is straight between them, and level beyond the ends. */
export interface CurveFactor extends OfNumber<"curve"> {
  /** Strictly rising, and two at least. */
  knots: number[];
}

/** 1 for a value in `range`, which is one of the column's `wild`. */
export interface WildFactor extends OfColumn<"wild"> {
  range: Range;
}

/** 1 for any of these labels, which are among the column's `levels`. */
export interface LevelFactor extends Indicator<"level"> {
  labels: string[];
}

/** 1 for a label that is none of the `levels` of a column that `pools`. */
export type OtherFactor = Indicator<"other">;

/** 1 for a missing cell. */
export type MissingFactor = Indicator<"missing">;

/** The TF-IDF weight of one of the column's `words`. */
export interface WordFactor extends OfColumn<"word"> {
  word: string;
}

/** A function of one cell. Every model is built from these few. */
export type Factor =
  ValueFactor | PolynomialFactor | CurveFactor | WildFactor | LevelFactor | OtherFactor | MissingFactor | WordFactor;

/** A coefficient times the product of some factors. */
export interface ModelTerm {
  name: string;
  factors: Factor[];
  /**
   * One for each intercept. With a curve, that for each knot in turn. Two curves make a grid, in which knots i and j
   * and intercept c are at (i × the second's knots + j) × intercepts + c.
   */
  coefficients: number[];
}
