/**
 * How a cell was written. Below `comma` it is the count of digits after a decimal point, and from `comma` up to
 * `longPoint` that after a decimal comma. With the value, it gives back the cell's text.
 */
export const Shape = {
  /** A whole number, or one from a typed format. A missing cell has this shape, and the value NaN. */
  number: 0,
  comma: 16,
  /** With an exponent, or more digits than a double holds. */
  longPoint: 32,
  longComma: 33,
  date: 34,
  /** The value is a position in `texts`. */
  text: 35,
  /** A list or binary data. */
  nested: 36,
} as const;

/** Cells whose type is not yet known, in nine bytes each: no string is kept for a plainly written number. */
export interface StoredCells {
  values: Float64Array;
  shapes: Uint8Array;
  /** The first is "NA". Its cells hold NaN in place of 0, so a column of numbers from R needs no converting. */
  texts: string[];
  /** How many cells came from typed arrays, and so are numbers. */
  typed?: number;
}

/** The position in `texts` of a cell of text. */
export const textPosition = (value: number): number => value | 0;

/** Whether a plain number such as `1.234` could as well be a whole number with its thousands set off. */
export function mayBeGrouped(shape: number, value: number): boolean {
  return (shape === 3 || shape === Shape.comma + 3) && Math.abs(value) >= 1 && Math.abs(value) < 1000;
}
