import { counted, text } from "@shrinkfit/core";
import { fillMissing, missingIndicator } from "../impute.js";
import { type ColumnKind, type ColumnState, type Expression, type FeatureInfo, leftOut } from "./kind.js";
import { noteOn } from "./notes.js";
import type { NumberStatistics } from "./statistics.js";

export interface NumberState extends ColumnState {
  kind: "number";
  type: "number" | "date";
  fill: number;
  range: [low: number, high: number];
  /** Whether a missing cell has an indicator. */
  indicator: boolean;
}

const ID_LIKE = /^(id|idx|index|row[ ._]?(names?|id|num(ber)?)?|unnamed: \d+|__index_level_0__)$/i;
/** Such as `order_id` and `PassengerId`. */
const ID_SUFFIX = /[ ._-](id|Id|ID)$|[a-z]I[dD]$/;
/** The header of a key, whose numbers may lie anywhere. Under the other headers they must be close together. */
const KEY = /^(row[ ._]?)?id$|^unnamed/i;

/** A row number may have gaps or be shuffled, when the file is a part of another; only its header then tells. */
function isRowId(
  name: string,
  { whole, repeats, rising, range: [low, high] }: NumberStatistics,
  filled: number,
): boolean {
  const integers = high - low + 1;
  // Only the first values were checked for repeats, but more rows than integers in the range prove some.
  if (!whole || repeats || filled < 2 || integers < filled) return false;
  if (ID_LIKE.test(name)) return KEY.test(name) || integers <= 10 * filled;
  return ID_SUFFIX.test(name) && (rising || integers === filled);
}

/** A number as it is, or a date in days. A missing cell takes the mean, and gets an indicator. */
export const NUMBER: ColumnKind<NumberState> = {
  name: "number",
  defaultFor: ["number", "date", "sparse"],

  learn({ rows, statistics: [{ name, type, missing, numbers }], settings }) {
    if (!numbers) return leftOut("empty");
    if (!settings.keep && type === "number" && isRowId(name, numbers, rows - missing))
      return leftOut("counts the rows");
    const { mean, range, nonZeros, distinct } = numbers;
    // A column of two values is an indicator already.
    const takesPowers = (distinct?.length ?? 3) > 2;
    const features: FeatureInfo[] = [{ name, density: nonZeros / rows, isValue: true, takesPowers, interacts: true }];
    const details = [type === "date" ? "days since 1970" : "a number"];
    if (missing > 0) {
      features.push({ name: `${name}=missing`, density: missing / rows, marksGaps: true, interacts: true });
      details.push(`the mean fills ${counted(missing, "missing cell")}, with an indicator`);
    }
    return {
      state: {
        kind: "number",
        name,
        type: type === "date" ? type : "number",
        fill: mean,
        range,
        indicator: missing > 0,
      },
      features,
      detail: details.join("; "),
    };
  },

  encode({ name, fill, indicator }, rows) {
    const vector = rows.numbers(name);
    return indicator ? [fillMissing(vector, fill), missingIndicator(vector)] : [vector];
  },

  express({ name: column, type, indicator, fill, range, axis }) {
    const features: Expression[] = [{ factors: [{ kind: "value", column }] }];
    if (indicator) features.push({ factors: [{ kind: "missing", column }] });
    return { columns: [{ name: column, type, indicator, fill, range, axis }], features };
  },

  notices(used, rows) {
    const integers = (test: (numbers: NumberStatistics) => boolean): typeof used =>
      used.filter(({ statistics: { type, numbers } }) => type === "number" && numbers?.whole && test(numbers));
    return [
      ...noteOn(
        integers(({ rising, range: [low, high] }) => rising && high - low < rows.used + rows.dropped && rows.used > 2),
        "counts-rows",
        (names) =>
          text`Kept ${names}, which counts the rows. If it is only a row number, leave it out with ${{ option: "drop" }}.`,
      ),
      ...noteOn(
        integers(({ distinct = [] }) => distinct.length >= 3 && rows.used >= 10 * distinct.length),
        "may-be-codes",
        (names) =>
          text`A few integers repeat much in ${names}. If they are codes, not amounts, use ${{ option: "categorical" }}.`,
      ),
      ...noteOn(
        used.filter(({ state }) => state.indicator),
        "filled",
        (names) => text`Missing numbers in ${names} take the training mean, and get an indicator.`,
      ),
    ];
  },
};
