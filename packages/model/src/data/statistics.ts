import { quote, type Reading, readable } from "@shrinkfit/tables";
import { extent, type Vector } from "@shrinkfit/transforms";
import type { Roles } from "./roles.js";
import { type Dropped, droppedNotes, type UsableRows } from "./rows.js";
import { columnNamed, labelsIn, type Sample, vectorIn } from "./sample.js";

export interface NumberStatistics {
  nonZeros: number;
  range: [low: number, high: number];
  whole: boolean;
  /** Whether each value is above the one before. */
  rising: boolean;
  /** Whether a value was seen twice before there were too many to keep. */
  repeats: boolean;
  /** Absent when there are too many. */
  distinct?: number[];
}

/** What is needed to decide how a column is used. It is plain JSON, and those of two chunks merge. */
export interface ColumnStatistics {
  name: string;
  type: "number" | "date" | "sparse" | "category";
  reading: Reading;
  missing: number;
  /** Absent for a category, and for a column with no value. */
  numbers?: NumberStatistics;
  /** The rows of each spelling, for a category. */
  counts: [string, number][];
}

export interface TableStatistics {
  rows: number;
  dropped: Dropped;
  target: ColumnStatistics;
  features: ColumnStatistics[];
}

const FEATURE_VALUES = 32;
export const MAX_CLASSES = 1000;

function describeNumbers(vector: Vector, rows: number, limit: number): [missing: number, NumberStatistics?] {
  const { values } = vector;
  const implied = rows - values.length;
  let [missing, zeros, whole, rising] = [0, 0, true, implied === 0];
  for (let k = 0, last = Number.NEGATIVE_INFINITY; k < values.length; k++) {
    const value = values[k];
    if (Number.isNaN(value)) {
      missing++;
      continue;
    }
    zeros += +(value === 0);
    if (whole && !Number.isInteger(value)) whole = false;
    if (rising && value <= last) rising = false;
    last = value;
  }
  if (missing === rows) return [missing];
  const seen = new Set(implied > 0 ? [0] : []);
  let repeats = implied > 1;
  for (let k = 0; k < values.length && seen.size <= limit; k++) {
    if (seen.has(values[k])) repeats = true;
    else if (!Number.isNaN(values[k])) seen.add(values[k]);
  }
  const distinct = seen.size <= limit ? [...seen] : undefined;
  const nonZeros = values.length - zeros;
  return [missing, { nonZeros, range: extent(vector, rows), whole, rising, repeats, distinct }];
}

function describeColumn(sample: Sample, name: string, categorical: boolean, limit: number): ColumnStatistics {
  const { type, reading } = readable(columnNamed(sample.table, name));
  if (type !== "text" && !categorical) {
    const [missing, numbers] = describeNumbers(vectorIn(sample, name), sample.rows, limit);
    return { name, type, reading, missing, numbers, counts: [] };
  }
  const { levels, codes } = labelsIn(sample, name);
  const rows = new Int32Array(levels.length + 1);
  for (let i = 0; i < codes.length; i++) rows[codes[i] + 1]++;
  const counts = levels
    .map((level, code): [string, number] => [level, rows[code + 1]])
    .filter(([, count]) => count > 0);
  return { name, type: "category", reading, missing: rows[0], counts };
}

export function describeRows({ sample, dropped }: UsableRows, roles: Roles): TableStatistics {
  const categorical = new Set(roles.categorical);
  return {
    rows: sample.rows,
    dropped,
    target: describeColumn(sample, roles.target, categorical.has(roles.target), MAX_CLASSES),
    features: roles.features.map((name) => describeColumn(sample, name, categorical.has(name), FEATURE_VALUES)),
  };
}

export function requireRows({ rows, dropped, target }: TableStatistics, source = "the table"): void {
  if (rows > 0) return;
  throw new Error([`${source} has no rows to fit.`, ...droppedNotes(dropped, target.name)].join(" "));
}

/** The sum of the squares of larger numbers could overflow. */
const LARGEST = 1e150;

/** Refuses a column whose values, raised to this power, are too large to compute with. */
export function checkSize({ name, numbers }: ColumnStatistics, power = 1): void {
  const size = numbers ? Math.max(-numbers.range[0], numbers.range[1]) : 0;
  if (size ** power < LARGEST) return;
  const raised = power > 1 ? ` to the power ${power}` : "";
  throw new RangeError(
    `column ${quote(name)} reaches ${size}, which${raised} is beyond the limit of ${LARGEST}; use larger units`,
  );
}

function mergeNumbers(a: NumberStatistics, b: NumberStatistics, limit: number): NumberStatistics {
  const [left, right] = [a.distinct, b.distinct];
  const union = left && right ? [...new Set([...left, ...right])] : undefined;
  return {
    nonZeros: a.nonZeros + b.nonZeros,
    range: [Math.min(a.range[0], b.range[0]), Math.max(a.range[1], b.range[1])],
    whole: a.whole && b.whole,
    rising: a.rising && b.rising && a.range[1] < b.range[0],
    repeats: a.repeats || b.repeats || Boolean(left && right && union && union.length < left.length + right.length),
    distinct: union && union.length <= limit ? union : undefined,
  };
}

function mergeColumns(a: ColumnStatistics, b: ColumnStatistics, limit: number): ColumnStatistics {
  const counts = new Map(a.counts);
  for (const [level, count] of b.counts) counts.set(level, (counts.get(level) ?? 0) + count);
  return {
    ...(a.numbers || a.counts.length > 0 ? a : b),
    missing: a.missing + b.missing,
    numbers: a.numbers && b.numbers ? mergeNumbers(a.numbers, b.numbers, limit) : (a.numbers ?? b.numbers),
    counts: [...counts],
  };
}

/** The statistics of the rows of `a` followed by those of `b`. Both must have the same columns, read the same way. */
export function mergeStatistics(a: TableStatistics, b: TableStatistics): TableStatistics {
  return {
    rows: a.rows + b.rows,
    dropped: {
      noTarget: a.dropped.noTarget + b.dropped.noTarget,
      noWeight: a.dropped.noWeight + b.dropped.noWeight,
      incomplete: a.dropped.incomplete + b.dropped.incomplete,
    },
    target: mergeColumns(a.target, b.target, MAX_CLASSES),
    features: a.features.map((column, j) => mergeColumns(column, b.features[j], FEATURE_VALUES)),
  };
}
