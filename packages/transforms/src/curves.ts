import { checkNumber, checkOptionNames, failure, text } from "@shrinkfit/core";
import { CURVE } from "./columns/curve.js";
import { PAIR } from "./columns/pair.js";
import { type ColumnsState, columnTransform } from "./columns/transform.js";
import type { Transform } from "./transform.js";

/** The options of `curves`. */
export interface CurveOptions {
  /** The columns that become curves; by default all. The others pass through. */
  columns?: readonly number[];
  /** The number of straight pieces; by default 8 to 32, by the number of rows. */
  bins?: number;
}

/** The options of `pairs`. */
export interface PairOptions {
  /** The columns of each pair. */
  columns: readonly (readonly [number, number])[];
  /** The columns whose numbers stand for the levels of a category. */
  categorical?: readonly number[];
  /** The number of straight pieces along a column of numbers; by default 4 or 8, by the number of rows. */
  bins?: number;
}

function checkBins(bins: number | undefined): { bins?: number } {
  if (bins !== undefined)
    checkNumber(
      "bins",
      bins,
      "that is whole, from 1 to 256",
      (value) => Number.isInteger(value) && value >= 1 && value <= 256,
    );
  return { bins };
}

/**
 * Replaces columns by ramps between their quantiles, whose weighted sum is a curve that stays level beyond the training
 * range. Every ramp rises, so a fit with `lower: 0` gives a curve that never falls.
 *
 * @example
 * const ramps = curves().fit(x);
 * const rising = fit(ramps.apply(x), y, { lambda: 0.01, lower: 0 });
 */
export function curves(options: CurveOptions = {}): Transform<ColumnsState> {
  checkOptionNames("curves", options, ["columns", "bins"]);
  const settings = checkBins(options.bins);
  return columnTransform(CURVE, {
    groups: options.columns?.map((j) => [j]),
    typeOf: () => "number",
    settingsOf: () => settings,
  });
}

/**
 * Adds, after the columns themselves, what two of them do together: the products of their centred ramps or their levels.
 *
 * @example
 * pairs({ columns: [[0, 1]], categorical: [1] }).fit(x).names(["dose", "clinic"]); // …, "dose[0..10]*clinic=1", …
 */
export function pairs(options: PairOptions): Transform<ColumnsState> {
  checkOptionNames("pairs", options, ["columns", "categorical", "bins"]);
  if (!Array.isArray(options?.columns) || options.columns.some((pair) => pair?.length !== 2 || pair[0] === pair[1])) {
    throw failure("bad-option", text`${{ option: "columns" }} must list pairs of two different columns`, TypeError);
  }
  const settings = checkBins(options.bins);
  return columnTransform(PAIR, {
    groups: options.columns,
    typeOf: (j) => (options.categorical?.includes(j) ? "category" : "number"),
    settingsOf: () => settings,
  });
}
