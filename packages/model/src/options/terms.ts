import { type Accepts, accepts } from "@shrinkfit/core";
import { MAX_DEGREE } from "@shrinkfit/transforms/internal";
import type { ModelOptionGroup } from "./declaration.js";

const { byName, code, columns, flag, listOf, numberThat, oneOf, several, size, wholeFrom } = accepts;

/** The names that `basis` takes. */
export const BASES = ["legendre", "orthonormal", "monomial"] as const;
/** The names that `rankBy` takes. */
export const FILTERS = ["variance", "correlation", "chi-squared", "information-gain"] as const;

const isPair = (value: unknown, type: string): value is [never, never] =>
  Array.isArray(value) && value.length === 2 && value.every((item) => typeof item === type);

const degree = numberThat(
  `a whole number from 1 to ${MAX_DEGREE}`,
  (value) => Number.isInteger(value) && value >= 1 && value <= MAX_DEGREE,
);
const range = code(
  "readonly [low: number, high: number]",
  "a low and a higher end",
  (value) => isPair(value, "number") && value[0] < value[1] && Number.isFinite(value[1] - value[0]),
);
const pair: Accepts = {
  ...code("readonly [string, string]", "two column names", (value) => isPair(value, "string")),
  shape: "column-pairs",
};

function isFilter(value: unknown): boolean {
  const { method, top, threshold, ...others } = Object(value);
  const hasLimit = top !== undefined || threshold !== undefined;
  const limitsHold = wholeFrom(1).includes(top ?? 1) && size.includes(threshold ?? 0);
  return FILTERS.includes(method) && hasLimit && limitsHold && Object.keys(others).length === 0;
}

export const TERM_OPTIONS: ModelOptionGroup = {
  title: "Features",
  typeName: "TermOptions",
  options: {
    auto: {
      label: "Find curves and pairs",
      help: "Chooses curves, pairs, calendars, words, the link and the shrinkage by validation.",
      accepts: flag,
    },
    curves: { label: "Curve", help: "Columns that enter as curves, and not as straight lines.", accepts: columns },
    increasing: { label: "Rising curve", help: "Columns that enter as curves that never fall.", accepts: columns },
    decreasing: { label: "Falling curve", help: "Columns that enter as curves that never rise.", accepts: columns },
    pairs: {
      label: "Pairs",
      help: "Pairs of columns that act together.",
      accepts: listOf(pair, "a list of pairs of column names"),
    },
    calendar: {
      label: "Calendar",
      help: "Dates that enter by their trend, hour, weekday and time of year.",
      accepts: columns,
    },
    text: { label: "Text", help: "Columns of free text, which enter by their words.", accepts: columns },
    degree: {
      label: "Degree",
      help: "The degree of every numeric column's polynomial, or several to search over.",
      accepts: several(degree),
      default: 1,
    },
    degrees: { label: "Degrees of columns", help: "The degrees of single columns.", accepts: byName(degree) },
    interactions: { label: "Products of columns", help: "Adds products of columns.", accepts: flag },
    basis: { label: "Basis", help: "The basis of the polynomials.", accepts: oneOf(BASES), default: "legendre" },
    ranges: {
      label: "Ranges",
      help: "The range of a column's polynomials, in place of its training range. It must hold every training value.",
      accepts: byName(range, "range-by-name"),
    },
    extrapolate: { label: "Extrapolate", help: "Lets polynomials continue beyond the training range.", accepts: flag },
    filter: {
      label: "Filter",
      help: "Screens terms inside each fold, and keeps the top ones or those that score above a threshold.",
      accepts: code(
        `{ method: ${oneOf(FILTERS).type}; top?: number; threshold?: number }`,
        `a method (${FILTERS.join(", ")}) with a top count or a threshold`,
        isFilter,
      ),
    },
  },
};
