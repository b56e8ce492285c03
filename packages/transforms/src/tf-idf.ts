import { checkNumber, checkOptionNames } from "@shrinkfit/core";
import { TEXT, type TextSettings } from "./columns/text.js";
import { type ColumnsState, columnTransform, type Texts } from "./columns/transform.js";
import type { Transform } from "./transform.js";

/** The options of `tfIdf`. */
export type TfIdfOptions = TextSettings;

/**
 * Turns texts into a sparse matrix of their words and pairs of words, in any script. A weight is (1 + ln count) × idf,
 * and the squares of a row add up to 1.
 *
 * @example
 * const words = tfIdf({ leastRows: 2 }).fit(["free prize", "free lunch", "lunch at one"]);
 * words.apply(["a free gift"]); // one row, with a column for "free" and one for "lunch"
 */
export function tfIdf(options: TfIdfOptions = {}): Transform<ColumnsState, Texts> {
  checkOptionNames("tfIdf", options, ["leastRows", "mostWords"]);
  for (const [name, value] of Object.entries(options)) {
    checkNumber(name, value ?? 1, "that is whole and at least 1", (count) => Number.isInteger(count) && count >= 1);
  }
  return columnTransform<Texts>(TEXT, { typeOf: () => "category", settingsOf: () => options, sparse: true });
}
