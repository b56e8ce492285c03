import { type Message, text } from "@shrinkfit/core";
import { type End, type Ends, isCode, type Place } from "./ends.js";

/** The outermost values that are too far from all the others to be measurements like them. */
export interface Wild extends Ends {
  /** That of the other values. */
  range: [low: number, high: number];
}

/** A value is wild when it lies so many times the range of the others beyond them; a code, when it lies fewer. */
export const [MANY_RANGES, FEW_RANGES] = [10, 2];
/** Several values that are not codes are a cluster or a tail, unless they hold at most this share of the rows. */
const MOST_STRAYS = 0.05;
/** Fewer rows than this say too little about their range. */
const LEAST_OTHERS = 10;

export const rowsIn = (ends: readonly End[]): number => ends.reduce((sum, { rows }) => sum + rows, 0);

/** Whether the first `count` of a side's values are wild beside others with this range. */
function standApart(ends: readonly End[], count: number, [low, high]: Wild["range"], rows: number): boolean {
  if (count === 0) return true;
  const nearest = ends[count - 1].value;
  const ranges = Math.max(low - nearest, nearest - high) / (high - low);
  if (ranges < FEW_RANGES && !(nearest < 0 && low >= 0)) return false;
  const side = ends.slice(0, count);
  return side.every(isCode) || (ranges >= MANY_RANGES && (count === 1 || rowsIn(side) <= MOST_STRAYS * rows));
}

/** The wild values among the ends of a column with a value in so many rows, if it has any. */
export function findWild(ends: Ends, rows: number): Wild | undefined {
  for (let lows = ends.low.length - 1; lows >= 0; lows--) {
    for (let highs = ends.high.length - 1; highs >= 0; highs--) {
      const range: Wild["range"] = [ends.low[lows].value, ends.high[highs].value];
      if (lows + highs === 0 || range[0] >= range[1]) continue;
      if (!standApart(ends.low, lows, range, rows) || !standApart(ends.high, highs, range, rows)) continue;
      const [low, high] = [ends.low.slice(0, lows), ends.high.slice(0, highs)];
      if (rows - rowsIn(low) - rowsIn(high) >= LEAST_OTHERS) return { low, high, range };
    }
  }
  return undefined;
}

/** The rows whose value lies further beyond the others than those spread. */
export function outlyingRows({ low, high }: Ends): Place[] {
  const outlying = (side: End[], other: End[]): End[] => {
    const isApart = (_: End, at: number): boolean =>
      at + 1 < side.length &&
      Math.abs(side[at].value - side[at + 1].value) > Math.abs(side[at + 1].value - other[0].value);
    return side.slice(0, side.findLastIndex((end, at) => isApart(end, at) && end.rows === 1) + 1);
  };
  return [...outlying(low, high), ...outlying(high, low)].flatMap(({ place }) => place ?? []);
}

/** Such as `−999 in 7 rows, first in sales.csv, row 12`. */
export function describeEnds(ends: readonly End[], write: (value: number) => string = String): Message {
  const [{ place = { row: 0 } }] = ends;
  const values =
    ends
      .slice(0, 3)
      .map(({ value }) => write(value))
      .join(", ") + (ends.length > 3 ? ", …" : "");
  const where = text`${place.source ? `${place.source}, ` : ""}${{ row: place.row }}`;
  return rowsIn(ends) === 1 ? text`${values} in ${where}` : text`${values} in ${rowsIn(ends)} rows, such as ${where}`;
}
