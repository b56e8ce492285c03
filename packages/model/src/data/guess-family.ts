import { failure, list, type Notice, note, quote, type Subject, text } from "@shrinkfit/core";
import { mergeSpellings } from "@shrinkfit/tables/internal";
import type { FamilyName, ModelOptions } from "../types/options.js";
import { labelsOf } from "./classes.js";
import type { ColumnStatistics, TableStatistics } from "./statistics.js";

/** Counts and amounts reach further above their mean than below it: at least so many times as far. */
const SKEW = { counts: 1.15, amounts: 3 };
/** Whole numbers whose size, between their mean and their largest, is above this are more likely sums of money. */
const LARGEST_COUNT = 1000;
/** The range of Poisson counts, in standard deviations. */
const POISSON_RANGE = { least: 3.5, most: 9 };
const MOST_CODES = 20;

const family = (value: FamilyName): Subject => ({ option: "family", value });

/** The family for a target when none is given, and the reason. */
export function guessFamily(
  { target: column, several, rows }: TableStatistics,
  options: ModelOptions,
): [FamilyName, string?] {
  if (options.event !== undefined) return ["cox", "a time and an event"];
  if (options.logTarget) return ["gaussian"];
  if (several) return ["gaussian", "several targets"];
  if (options.exposure !== undefined)
    return column.numbers?.whole ? ["poisson", "counts with an exposure"] : ["tweedie", "amounts with an exposure"];
  const labels = labelsOf(column) ?? [];
  if (column.type !== "category") {
    const coded = labels.length === 2 && (rows >= 20 || ["0,1", "-1,1", "1,2"].includes(String(labels)));
    return coded ? ["binomial", "two values"] : ["gaussian", "a numeric target"];
  }
  if (labels.length <= 2) return ["binomial", "two labels"];
  const unique = mergeSpellings(column.counts).counts.filter((count) => count === 1).length;
  if (2 * unique <= rows) return ["multinomial", `${labels.length} labels`];
  const cause = text`the target ${{ column: column.name }} is text, and most of its labels are unique (${list(labels.map(quote), 3)})`;
  throw failure(
    "bad-target",
    text`${cause}, so they are not classes. Choose another target, or insist with ${family("multinomial")}`,
  );
}

/** For a number that is fitted by least squares only for want of a choice: the family that its values suggest, if any. */
export function familyAdvice({ name, numbers }: ColumnStatistics): Notice[] {
  if (!numbers) return [];
  const { whole, mean, range, distinct } = numbers;
  const [low, high] = range;
  const advise = (said: Notice["message"]): Notice[] => [note("other-family", text`${{ column: name }} holds ${said}`)];
  const skew = low >= 0 ? (high - mean) / (mean - low) : 0;
  const deviations = (high - low) / Math.sqrt(mean);
  const startsAsCountsDo = low <= 1 || (deviations > POISSON_RANGE.least && deviations < POISSON_RANGE.most);
  if (whole && skew > SKEW.counts && startsAsCountsDo && Math.sqrt(mean * high) < LARGEST_COUNT) {
    return advise(
      text`whole numbers that look like counts. If they are, use ${family("poisson")}, or ${family("negative-binomial")} if they vary widely.`,
    );
  }
  if (skew > SKEW.amounts && low < mean / 2) {
    if (low === 0) return advise(text`skewed amounts, some of them 0, which ${family("tweedie")} may suit better.`);
    return advise(
      text`skewed amounts above 0, which ${family("gamma")} or ${{ option: "logTarget" }} may suit better.`,
    );
  }
  const codes = (whole && distinct?.length) || 0;
  return codes >= 3 && codes <= MOST_CODES
    ? advise(text`${codes} distinct integers. If they are classes, use ${family("multinomial")}.`)
    : [];
}
