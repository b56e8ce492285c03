import { failure, text } from "@shrinkfit/core";
import { denseMatrix, Moments, type MomentsData } from "@shrinkfit/linalg/internal";
import { readable } from "@shrinkfit/tables/internal";
import {
  type ColumnStatistics,
  describeColumn,
  kindOf,
  mergeColumns,
  totalWeight,
} from "@shrinkfit/transforms/internal";
import type { Roles } from "./roles.js";
import { type Dropped, droppedNotices, type UsableRows } from "./rows.js";
import { columnNamed, missingRows, numbersIn, rowsOf } from "./sample.js";

export type { ColumnStatistics };

/** All that a plan is made from. Those of two chunks merge. */
export interface TableStatistics {
  rows: number;
  weight: number;
  dropped: Dropped;
  target: ColumnStatistics;
  /** Of all the targets, if there are several. The moments are of those that hold numbers, and 0 for the rest. */
  several?: { columns: ColumnStatistics[]; moments: MomentsData };
  event?: ColumnStatistics;
  features: ColumnStatistics[];
  /** What the kind of each of the roles' `requests` has summed. */
  sums: unknown[];
}

export const MAX_CLASSES = 1000;

export function describeRows({ sample, dropped }: UsableRows, roles: Roles): TableStatistics {
  const rows = rowsOf({ sample, weights: roles.weights === undefined ? undefined : numbersIn(sample, roles.weights) });
  const categorical = new Set(roles.categorical);
  const describe = (name: string, limit?: number): ColumnStatistics => {
    const { type } = readable(columnNamed(sample.table, name));
    return describeColumn(rows, { name, type: type === "text" || categorical.has(name) ? "category" : type }, limit);
  };
  const uncounted = new Set(
    roles.requests.flatMap((request) => (kindOf(request).ignoresLevels ? request.columns : [])),
  );
  const describeFeature = (name: string): ColumnStatistics =>
    uncounted.has(name)
      ? { name, type: "category", missing: missingRows(sample, name).length, counts: [] }
      : describe(name);
  const describeSeveral = (names: string[]): TableStatistics["several"] => {
    const columns = names.map((name) => describe(name));
    const values = new Float64Array(rows.count * names.length);
    for (const [k, { name, numbers }] of columns.entries())
      if (numbers) values.set(numbersIn(sample, name), k * rows.count);
    const moments = new Moments(names.length);
    if (rows.count > 0)
      moments.add(denseMatrix({ rows: rows.count, columns: names.length, values }), { weights: rows.weights });
    return { columns, moments };
  };
  const features = roles.features.map(describeFeature);
  return {
    rows: rows.count,
    weight: totalWeight(rows.count, rows.weights),
    dropped,
    target: describe(roles.target, MAX_CLASSES),
    several: roles.targets && describeSeveral(roles.targets),
    event: roles.event === undefined ? undefined : describe(roles.event, MAX_CLASSES),
    features,
    sums: roles.requests.map((request) =>
      kindOf(request).sums?.of(
        rows,
        request.columns,
        request.columns.map((name) => features[roles.features.indexOf(name)]),
      ),
    ),
  };
}

export function requireRows({ rows, dropped, target }: TableStatistics, source = "the table"): void {
  if (rows > 0) return;
  const reasons = droppedNotices(dropped, target.name).flatMap(({ message }) => [" ", ...message]);
  throw failure("no-rows", text`${source} has no rows to fit.${reasons}`);
}

/** The sum of the squares of larger numbers could overflow. */
const LARGEST = 1e150;

/** Refuses a column whose values, raised to this power, are too large to compute with. */
export function checkSize({ name: column, numbers }: ColumnStatistics, power = 1): void {
  const size = numbers ? Math.max(-numbers.range[0], numbers.range[1]) : 0;
  if (size ** power < LARGEST) return;
  const raised = power > 1 ? ` to the power ${power}` : "";
  const message = text`column ${{ column }} reaches ${size}, which${raised} is beyond the limit of ${LARGEST}; use larger units`;
  throw failure("too-large", message, RangeError);
}

/** The statistics of the rows of `a` followed by those of `b`. Both must have the same columns, read the same way. */
export function mergeStatistics(a: TableStatistics, b: TableStatistics, { requests }: Roles): TableStatistics {
  // Files may have their columns in different orders.
  const others = new Map(b.features.map((column) => [column.name, column]));
  return {
    rows: a.rows + b.rows,
    weight: a.weight + b.weight,
    dropped: {
      ...a.dropped,
      noTarget: a.dropped.noTarget + b.dropped.noTarget,
      noWeight: a.dropped.noWeight + b.dropped.noWeight,
      incomplete: a.dropped.incomplete + b.dropped.incomplete,
    },
    target: mergeColumns(a.target, b.target, MAX_CLASSES),
    event: a.event && b.event && mergeColumns(a.event, b.event, MAX_CLASSES),
    several: a.several &&
      b.several && {
        columns: a.several.columns.map((column, k) => mergeColumns(column, b.several?.columns[k] as ColumnStatistics)),
        moments: Moments.from(a.several.moments).merge(b.several.moments),
      },
    features: a.features.map((column) => mergeColumns(column, others.get(column.name) as ColumnStatistics)),
    sums: requests.map((request, at) => kindOf(request).sums?.merge(a.sums[at], b.sums[at])),
  };
}
