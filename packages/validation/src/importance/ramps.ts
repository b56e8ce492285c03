import { type DenseMatrix, denseMatrix } from "@shrinkfit/linalg/internal";
import type { Direction } from "./directions.js";

const MOST_PIECES = 8;
const MOST_COLUMNS = 20;

/** The values of a column in some rows, with NaN for a gap; nothing for a column that a refit could not bend. */
export type Bendable = (column: number, rows: Int32Array) => Float64Array | undefined;

/** Ramps between a column's quantiles, which together give it any coarse curve. A gap counts as the middle. */
function rampsOf(values: Float64Array, pieces: number): Float64Array[] {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const quantile = (share: number): number => sorted[Math.round(share * (sorted.length - 1))];
  const knots = [...new Set(Array.from({ length: pieces + 1 }, (_, k) => quantile(k / pieces)))];
  const filled = values.map((value) => (Number.isNaN(value) ? quantile(0.5) : value));
  return knots.slice(1).map((high, k) => filled.map((value) => Math.min(Math.max(value, knots[k]), high) - knots[k]));
}

/** Adds up to `room` directions in which the first bendable ones of these columns can change their curves. */
export function withRamps(
  given: { directions: readonly Direction[]; values: DenseMatrix },
  columns: Iterable<number>,
  valuesOf: (column: number) => Float64Array | undefined,
  room: number,
): { directions: Direction[]; values: DenseMatrix } {
  const bent: [number, Float64Array][] = [];
  for (const column of columns) {
    const values = bent.length + 1 <= Math.min(MOST_COLUMNS, room) ? valuesOf(column) : undefined;
    if (values) bent.push([column, values]);
  }
  const pieces = Math.min(MOST_PIECES, Math.floor(room / bent.length));
  const ramps = bent.flatMap(([column, values]) => rampsOf(values, pieces).map((ramp) => ({ column, ramp })));
  const { rows } = given.values;
  const values = new Float64Array(rows * (given.directions.length + ramps.length));
  values.set(given.values.values);
  for (const [k, { ramp }] of ramps.entries()) values.set(ramp, rows * (given.directions.length + k));
  const amounts = given.directions[0].amounts.map(() => 0);
  const added = ramps.map(({ column }) => ({ columns: [column], features: [], scales: [], amounts }));
  const directions = [...given.directions, ...added];
  return { directions, values: denseMatrix({ rows, columns: directions.length, values }) };
}
