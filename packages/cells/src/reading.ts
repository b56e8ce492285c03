/** The mark before a number's fraction. */
export type DecimalMark = "." | ",";
/** Whether `1/2/2024` has the day or the month first. */
export type DateOrder = "dmy" | "mdy";

/** Numbers. A time of day or a duration is its seconds, and true and false are 1 and 0. */
export interface NumberReading {
  type: "number";
  /** Settles cells such as `1,234`. Absent where no cell depended on it. */
  decimal?: DecimalMark;
  /** What may follow a number, such as `cc`. */
  unit?: string;
  /** Whether a cell that is no number counts as missing. */
  lenient?: boolean;
}

/** Dates, as days since 1970. */
export interface DateReading {
  type: "date";
  /** Settles cells such as `1/2/2024`. Absent where no cell depended on it. */
  order?: DateOrder;
}

/** Labels. */
export interface TextReading {
  type: "text";
  /** Whether `NA` is a label like any other. */
  literal?: boolean;
}

/** How a column's cells become values, as plain JSON. A model stores it, so that later cells are read alike. */
export type Reading = NumberReading | DateReading | TextReading;
