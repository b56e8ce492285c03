import type { Spread } from "./spread.js";

/** Where a row is in its file. */
export interface Place {
  source?: string;
  row: number;
}

/** One of a column's outermost values. */
export interface End {
  value: number;
  /** 0 for the edge of values that spread evenly, which are not counted. No end lies inside it. */
  rows: number;
  /** The first row that holds it. */
  place?: Place;
}

/** A column's least and greatest distinct values, each from the outermost inward. */
export interface Ends {
  low: End[];
  high: End[];
}

const KEPT = 12;
const PROBES = 64;

/** Whether it is written as codes for "missing" are: in nines, such as −9, 99, 9998 or −999.9. */
export function isCode({ value }: Pick<End, "value">): boolean {
  return Math.abs(value) >= 9 && /^(-9|-?99+|-?999+[5-8])(\.9+)?$/.test(String(value));
}

/** Whether a few values show that the three middle fifths of the range are well filled, so that none stands apart. */
function spreadsEvenly(values: Float64Array, [low, high]: Spread["range"]): boolean {
  const fifths = [0, 0, 0, 0, 0, 0];
  const stride = Math.ceil(values.length / PROBES) | 1;
  for (let k = 0; k < values.length; k += stride) fifths[((5 * (values[k] - low)) / (high - low)) | 0]++;
  return Math.min(fifths[1], fifths[2], fifths[3]) >= 2 && !(low < 0 && isCode({ value: low }));
}

/** The greatest distinct values, or with a `sign` of −1 the least. */
function outermost(values: Float64Array, sign: number, placeOf: (row: number) => Place): End[] {
  const found: { value: number; rows: number; first: number }[] = [];
  let floor = Number.NEGATIVE_INFINITY;
  for (let row = 0; row < values.length; row++) {
    const value = sign * values[row];
    if (!(value >= floor)) continue;
    let at = 0;
    while (at < found.length && found[at].value > value) at++;
    if (at < found.length && found[at].value === value) found[at].rows++;
    else found.splice(at, 0, { value, rows: 1, first: row });
    if (found.length > KEPT) found.pop();
    if (found.length === KEPT) floor = found[KEPT - 1].value;
  }
  return found.map(({ value, rows, first }) => ({ value: sign * value + 0, rows, place: placeOf(first) }));
}

/** The ends of a dense column with this range. */
export function endsOf(values: Float64Array, range: Spread["range"], placeOf: (row: number) => Place): Ends {
  if (spreadsEvenly(values, range))
    return { low: [{ value: range[0], rows: 0 }], high: [{ value: range[1], rows: 0 }] };
  return { low: outermost(values, -1, placeOf), high: outermost(values, 1, placeOf) };
}

function mergeSide(first: readonly End[], second: readonly End[], sign: number): End[] {
  const ends = new Map(first.map((end) => [end.value, end]));
  for (const end of second) {
    const known = ends.get(end.value);
    ends.set(end.value, known ? { ...known, rows: known.rows && end.rows && known.rows + end.rows } : end);
  }
  const sorted = [...ends.values()].sort((a, b) => sign * (b.value - a.value)).slice(0, KEPT);
  return sorted.slice(0, sorted.findIndex(({ rows }) => rows === 0) + 1 || KEPT);
}

export function mergeEnds(a: Ends, b: Ends): Ends {
  return { low: mergeSide(a.low, b.low, -1), high: mergeSide(a.high, b.high, 1) };
}
