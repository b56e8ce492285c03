import { type Message, text } from "@shrinkfit/core";
import type { End, Ends, Place } from "./ends.js";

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

/** Whether it is written as codes for "missing" are: in nines, such as −9, 99, 9998 or −999.9. */
export function isCode({ value }: End): boolean {
  return /^(-9|-?99+|-?999+[5-8])(\.9+)?$/.test(String(value));
}

export const rowsIn = (ends: readonly End[]): number => ends.reduce((sum, { rows }) => sum + rows, 0);

function standsApart(side: readonly End[], [low, high]: Wild["range"], rows: number): boolean {
  const nearest = side.at(-1);
  if (!nearest) return true;
  const ranges = Math.max(low - nearest.value, nearest.value - high) / (high - low);
  if (side.every(isCode)) return ranges >= FEW_RANGES || (nearest.value < 0 && low >= 0);
  return ranges >= MANY_RANGES && (side.length === 1 || rowsIn(side) <= MOST_STRAYS * rows);
}

/** How many of a side's values may be wild, the most first: a wide gap or a code must end them. */
function cuts(side: readonly End[]): number[] {
  const gap = (at: number): number => Math.abs(side[at].value - side[at + 1].value);
  const ends = (count: number): boolean =>
    count === 0 || gap(count - 1) >= MANY_RANGES * gap(count) || isCode(side[count - 1]);
  return [...side.keys()].slice(0, -1).filter(ends).reverse();
}

/** The wild values among the ends of a column with a value in so many rows, if it has any. */
export function findWild(ends: Ends, rows: number): Wild | undefined {
  for (const lows of cuts(ends.low)) {
    for (const highs of cuts(ends.high)) {
      const range: Wild["range"] = [ends.low[lows].value, ends.high[highs].value];
      if (lows + highs === 0 || range[0] >= range[1]) continue;
      const [low, high] = [ends.low.slice(0, lows), ends.high.slice(0, highs)];
      const hasOthers = rows - rowsIn(low) - rowsIn(high) >= LEAST_OTHERS;
      if (hasOthers && standsApart(low, range, rows) && standsApart(high, range, rows)) return { low, high, range };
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
  return [...outlying(low, high), ...outlying(high, low)].map(({ place }) => place);
}

/** Such as `−999 in 7 rows, first in sales.csv, row 12`. */
export function describeEnds(ends: readonly End[], write: (value: number) => string = String): Message {
  const [{ place }] = ends;
  const values =
    ends
      .slice(0, 3)
      .map(({ value }) => write(value))
      .join(", ") + (ends.length > 3 ? ", …" : "");
  const where = text`${place.source ? `${place.source}, ` : ""}${{ row: place.row }}`;
  return rowsIn(ends) === 1 ? text`${values} in ${where}` : text`${values} in ${rowsIn(ends)} rows, such as ${where}`;
}
