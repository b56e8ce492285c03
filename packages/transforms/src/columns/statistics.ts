import { type Ends, endsOf, mergeEnds } from "./ends.js";
import type { Rows } from "./rows.js";
import { mergeSpreads, type Spread, spreadOf } from "./spread.js";

export interface NumberStatistics extends Spread {
  nonZeros: number;
  whole: boolean;
  /** Whether each value is above the one before. */
  rising: boolean;
  /** Whether a value was seen twice before there were too many to keep. */
  repeats: boolean;
  /** Absent when there are too many. */
  distinct?: number[];
  /** Absent for a sparse column. */
  ends?: Ends;
}

/** What is known of every column, whatever its kind. It is plain JSON, and those of two chunks merge. */
export interface ColumnStatistics {
  name: string;
  type: "number" | "date" | "sparse" | "category";
  missing: number;
  /** Absent for a category, and for a column with no value. */
  numbers?: NumberStatistics;
  /** The rows of each label, for a category. */
  counts: [label: string, rows: number][];
  /** The weight of each label, if the rows have weights. */
  weights?: [label: string, weight: number][];
}

/** The most distinct numbers that are kept, unless another limit is given. */
const MOST_DISTINCT = 32;

function isWhole(values: Float64Array): boolean {
  for (let k = 0; k < values.length; k++) if (Math.floor(values[k]) < values[k]) return false;
  return true;
}

function rises(values: Float64Array): boolean {
  for (let k = 0, last = Number.NEGATIVE_INFINITY; k < values.length; k++) {
    if (values[k] <= last) return false;
    if (!Number.isNaN(values[k])) last = values[k];
  }
  return true;
}

/** The values and so many zeros, each once, unless there are more than `limit`. */
function distinctOf(
  values: Float64Array,
  zeros: number,
  limit: number,
): Pick<NumberStatistics, "distinct" | "repeats"> {
  const seen = new Set(zeros > 0 ? [0] : []);
  let repeats = zeros > 1;
  for (let k = 0; k < values.length && seen.size <= limit; k++) {
    const { size } = seen;
    if (!Number.isNaN(values[k]) && seen.add(values[k]).size === size) repeats = true;
  }
  return { distinct: seen.size <= limit ? [...seen] : undefined, repeats };
}

/** Only the spread reads every value of a usual column: each other fact is settled by its first few. */
function describeNumbers(
  rows: Rows,
  { name, type }: Pick<ColumnStatistics, "name" | "type">,
  limit: number,
): ColumnStatistics {
  const { count, weights, placeOf = (row) => ({ row: row + 1 }) } = rows;
  const vector = rows.numbers(name);
  const { values } = vector;
  const { weight, mean, range, missing, zeros } = spreadOf(vector, count, weights);
  if (missing === count) return { name, type, missing, numbers: undefined, counts: [] };
  const { distinct, repeats } = distinctOf(values, count - values.length, limit);
  const numbers = {
    weight,
    mean,
    range,
    nonZeros: values.length - zeros,
    whole: isWhole(values),
    rising: values.length === count && rises(values),
    repeats,
    distinct,
    ends: vector.rows ? undefined : endsOf(values, range, placeOf),
  };
  return { name, type, missing, numbers, counts: [] };
}

function describeLabels(rows: Rows, name: string): ColumnStatistics {
  const { levels, codes } = rows.labels(name);
  const totalsOf = (weights?: Float64Array): ColumnStatistics["counts"] => {
    const totals = new Float64Array(levels.length + 1);
    for (let i = 0; i < codes.length; i++) totals[codes[i] + 1] += weights ? weights[i] : 1;
    return levels.map((level, code): [string, number] => [level, totals[code + 1]]).filter(([, total]) => total > 0);
  };
  const counts = totalsOf();
  const missing = counts.reduce((rest, [, count]) => rest - count, rows.count);
  return { name, type: "category", missing, counts, weights: rows.weights && totalsOf(rows.weights) };
}

export function describeColumn(
  rows: Rows,
  { name, type }: Pick<ColumnStatistics, "name" | "type">,
  limit = MOST_DISTINCT,
): ColumnStatistics {
  return type === "category" ? describeLabels(rows, name) : describeNumbers(rows, { name, type }, limit);
}

function mergeNumbers(a: NumberStatistics, b: NumberStatistics, limit: number): NumberStatistics {
  const [left, right] = [a.distinct, b.distinct];
  const union = left && right ? [...new Set([...left, ...right])] : undefined;
  return {
    ...mergeSpreads(a, b),
    ends: a.ends && b.ends && mergeEnds(a.ends, b.ends),
    nonZeros: a.nonZeros + b.nonZeros,
    whole: a.whole && b.whole,
    rising: a.rising && b.rising && a.range[1] < b.range[0],
    repeats: a.repeats || b.repeats || Boolean(left && right && union && union.length < left.length + right.length),
    distinct: union && union.length <= limit ? union : undefined,
  };
}

/** The totals of each key. */
export function addTotals<Key>(
  entries: Iterable<readonly [Key, number]>,
  totals = new Map<Key, number>(),
): Map<Key, number> {
  for (const [key, amount] of entries) totals.set(key, (totals.get(key) ?? 0) + amount);
  return totals;
}

/** The statistics of the rows of `a` followed by those of `b`. */
export function mergeColumns(a: ColumnStatistics, b: ColumnStatistics, limit = MOST_DISTINCT): ColumnStatistics {
  return {
    ...(a.numbers || a.counts.length > 0 ? a : b),
    missing: a.missing + b.missing,
    numbers: a.numbers && b.numbers ? mergeNumbers(a.numbers, b.numbers, limit) : (a.numbers ?? b.numbers),
    counts: [...addTotals(b.counts, new Map(a.counts))],
    weights: (a.weights ?? b.weights) && [...addTotals(b.weights ?? [], new Map(a.weights))],
  };
}
