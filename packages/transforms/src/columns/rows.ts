import type { Vector } from "../vector.js";
import type { Place } from "./ends.js";

/** Row i holds `levels[codes[i]]`, or is missing if its code is −1. */
export interface Labels {
  readonly levels: readonly string[];
  readonly codes: Int32Array;
}

/** Some rows, whose columns are read by name. */
export interface Rows {
  readonly count: number;
  readonly weights?: Float64Array;
  /** With NaN for a missing cell, and dates as days since 1970. The values must not be written to. */
  numbers(column: string): Vector;
  /** Any column as labels. There may be levels that none of these rows has. */
  labels(column: string): Labels;
  /** By default, rows count from 1. */
  placeOf?(row: number): Place;
}
