import { checkOptionNames } from "@shrinkfit/core";
import { CALENDAR } from "./columns/calendar.js";
import { type ColumnsState, columnTransform } from "./columns/transform.js";
import type { Transform } from "./transform.js";

/** The options of `calendar`. */
export interface CalendarOptions {
  /** The columns that hold dates; by default all. The others pass through. */
  columns?: readonly number[];
}

/**
 * Turns dates, in days since 1970, into their trend and closed curves of their hour, weekday and time of year, as far
 * as the training dates differ in those.
 *
 * @example
 * calendar().fit(dates.map((date) => [date.getTime() / 86_400_000])).names(["sold"]); // "sold", "sold (weekday)=Mon", …
 */
export function calendar(options: CalendarOptions = {}): Transform<ColumnsState> {
  checkOptionNames("calendar", options, ["columns"]);
  return columnTransform(CALENDAR, { groups: options.columns?.map((j) => [j]), typeOf: () => "date" });
}
