import { writeDate } from "@shrinkfit/cells";
import { counted, type Notice, note, text, warning } from "@shrinkfit/core";
import type { Range } from "@shrinkfit/predict";
import { fillMissing, missingIndicator } from "../impute.js";
import { type Vector, vectorsByRow } from "../vector.js";
import { type End, isCode, type Place } from "./ends.js";
import {
  type ColumnKind,
  type ColumnState,
  type CommonSettings,
  type Expression,
  type FeatureInfo,
  leftOut,
} from "./kind.js";
import { noteOn } from "./notes.js";
import type { NumberStatistics } from "./statistics.js";
import { describeEnds, findWild, MANY_RANGES, rowsIn, type Wild } from "./wild.js";

export interface NumberState extends ColumnState {
  kind: "number";
  type: "number" | "date";
  fill: number;
  range: [low: number, high: number];
  /** Whether a missing cell has an indicator. */
  indicator: boolean;
  /** The values that count as the fill, each with an indicator. */
  wild?: Range[];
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

/** Each code has an indicator of its own. Strays share one with any value as far out, since no two typos are alike. */
function wildIndicators(
  { low, high, range }: Wild,
  write: (value: number) => string,
): { label: string; range: Range; rows: number }[] {
  const reach = MANY_RANGES * (range[1] - range[0]);
  const ofSide = (side: End[], sign: string, beyond: Range): ReturnType<typeof wildIndicators> => {
    if (side.every(isCode))
      return side.map(({ value, rows }) => ({ label: `=${write(value)}`, range: [value, value], rows }));
    return [
      {
        label: `${side.length > 1 ? sign : ""}=${write(side[side.length - 1].value)}`,
        range: beyond,
        rows: rowsIn(side),
      },
    ];
  };
  return [
    ...ofSide(low, "<", [-Number.MAX_VALUE, Math.max(range[0] - reach, ...low.map(({ value }) => value))]),
    ...ofSide(high, ">", [Math.min(range[1] + reach, ...high.map(({ value }) => value)), Number.MAX_VALUE]),
  ];
}

function suspectedWild(
  { ends }: NumberStatistics,
  filled: number,
  { keep, outlying = [] }: CommonSettings,
): Wild | undefined {
  const wild = ends && !keep ? findWild(ends, filled) : undefined;
  const isOutlying = ({ source, row }: Place): boolean =>
    outlying.some((other) => other.row === row && other.source === source);
  return wild && ![...wild.low, ...wild.high].some(({ place }) => place && isOutlying(place)) ? wild : undefined;
}

function wildNotice(column: string, wild: Wild, write: (value: number) => string, textbook = false): Notice {
  const [low, high] = wild.range.map(write);
  const found = text`${{ column }} holds ${describeEnds([...wild.low, ...wild.high], write)}, far from its other values (${low} to ${high}).`;
  return textbook
    ? warning(
        "wild-value",
        text`${found} At a given λ that is fitted as it is; if it means "missing", list it with ${{ option: "na" }}.`,
      )
    : note(
        "wild-value",
        text`${found} That takes the mean of the others, with an indicator; ${{ option: "keep" }} uses it as it is.`,
      );
}

const rangeHolding = (wild: readonly Range[], value: number): number =>
  wild.findIndex(([low, high]) => value >= low && value <= high);

/** The column with NaN for each wild value. */
export function withoutWild({ wild }: Pick<NumberState, "wild">, vector: Vector): Vector {
  return wild
    ? { ...vector, values: vector.values.map((value) => (rangeHolding(wild, value) < 0 ? value : Number.NaN)) }
    : vector;
}

/** A number as it is, or a date in days. A missing cell and a wild value take the mean, and each gets an indicator. */
export const NUMBER: ColumnKind<NumberState> = {
  name: "number",
  defaultFor: ["number", "date", "sparse"],

  learn({ rows, statistics: [{ name, type, missing, numbers }], settings }) {
    if (!numbers) return leftOut("empty");
    if (!settings.keep && type === "number" && isRowId(name, numbers, rows - missing))
      return leftOut("counts the rows");
    const { mean, nonZeros, distinct } = numbers;
    const write = type === "date" ? writeDate : String;
    const suspected = suspectedWild(numbers, rows - missing, settings);
    const wild = settings.textbook ? undefined : suspected;
    const indicators = wild ? wildIndicators(wild, write) : [];
    const { range } = wild ?? numbers;
    // A column of two values is an indicator already.
    const takesPowers = (distinct?.length ?? 3) > 2;
    const features: FeatureInfo[] = [{ name, density: nonZeros / rows, isValue: true, takesPowers, interacts: true }];
    const details = [type === "date" ? "days since 1970" : "a number"];
    if (missing > 0) {
      features.push({ name: `${name}=missing`, density: missing / rows, marksGaps: true, interacts: true });
      details.push(`the mean fills ${counted(missing, "missing cell")}, with an indicator`);
    }
    for (const { label, rows: count } of indicators) {
      features.push({ name: name + label, density: count / rows, marksGaps: true, interacts: true });
      details.push(`an indicator for ${counted(count, "wild value")}`);
    }
    return {
      state: {
        kind: "number",
        name,
        type: type === "date" ? type : "number",
        fill: Math.min(Math.max(mean, range[0]), range[1]),
        wild: wild && indicators.map((each) => each.range),
        range,
        indicator: missing > 0,
      },
      features,
      detail: details.join("; "),
      notices: suspected && [wildNotice(name, suspected, write, settings.textbook)],
    };
  },

  encode(state, rows) {
    const { name, fill, indicator, wild } = state;
    const cells = rows.numbers(name);
    if (!indicator && !wild) return [cells];
    const markWild = (row: number, put: (slot: number, value: number) => void): void => {
      const slot = rangeHolding(wild ?? [], cells.values[row]);
      if (slot >= 0) put(slot, 1);
    };
    return [
      fillMissing(withoutWild(state, cells), fill),
      ...(indicator ? [missingIndicator(cells)] : []),
      ...(wild ? vectorsByRow(rows.count, wild.length, markWild) : []),
    ];
  },

  express({ name: column, type, indicator, fill, range, wild, axis }) {
    const features: Expression[] = [{ factors: [{ kind: "value", column }] }];
    if (indicator) features.push({ factors: [{ kind: "missing", column }] });
    for (const values of wild ?? []) features.push({ factors: [{ kind: "wild", column, range: values }] });
    return { columns: [{ name: column, type, indicator, fill, range, wild, axis }], features };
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
