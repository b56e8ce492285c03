import { failure, text } from "@shrinkfit/core";
import { readable } from "@shrinkfit/tables";
import {
  type ColumnStatistics,
  describeColumn,
  kindOf,
  mergeColumns,
  totalWeight,
} from "@shrinkfit/transforms/internal";
import type { Roles } from "./roles.js";
import { type Dropped, droppedNotices, type UsableRows } from "./rows.js";
import { columnNamed, numbersIn, rowsOf } from "./sample.js";

export type { ColumnStatistics };

/** All that a plan is made from. Those of two chunks merge. */
export interface TableStatistics {
  rows: number;
  weight: number;
  dropped: Dropped;
  target: ColumnStatistics;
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
  return {
    rows: rows.count,
    weight: totalWeight(rows.count, rows.weights),
    dropped,
    target: describe(roles.target, MAX_CLASSES),
    features: roles.features.map((name) => describe(name)),
    sums: roles.requests.map((request) => kindOf(request).sums?.of(rows, request.columns)),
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
    features: a.features.map((column) => mergeColumns(column, others.get(column.name) as ColumnStatistics)),
    sums: requests.map((request, at) => kindOf(request).sums?.merge(a.sums[at], b.sums[at])),
  };
}
