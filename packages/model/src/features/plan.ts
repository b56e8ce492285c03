import { failure, type Notice, text } from "@shrinkfit/core";
import { familyKind } from "@shrinkfit/solvers/internal";
import type { ColumnState, FeatureInfo } from "@shrinkfit/transforms/internal";
import { withPositive } from "../data/positive.js";
import type { Roles } from "../data/roles.js";
import { droppedNotices, totalDropped } from "../data/rows.js";
import type { TableStatistics } from "../data/statistics.js";
import { planTarget, type TargetPlan } from "../data/target.js";
import { checkTargetCodes } from "../data/target-codes.js";
import { checkConflicts } from "../options/conflicts.js";
import type { ModelOptions } from "../types/options.js";
import { columnNotices, decideColumns, type Use } from "./columns.js";

/** One number that is made of a row. Terms are products of polynomials of features. */
export interface Feature extends FeatureInfo {
  /** The position of its column in the plan. */
  column: number;
  /** Its position among that column's features. */
  slot: number;
}

/** What is decided once per file: the family, and each column's features. It is plain JSON. */
export interface Plan {
  roles: Roles;
  target: TargetPlan;
  /** Why the family was chosen, if it was not given. */
  familyReason?: string;
  rows: { used: number; dropped: number };
  /** The columns whose missing cells cost their rows. */
  gaps: readonly string[];
  /** What gives features, and for each the decision behind it. */
  columns: ColumnState[];
  used: Use[];
  leftOut: Use[];
  features: Feature[];
  notices: Notice[];
}

/** `room` is the most features times outputs that a kind should add up to, if it can choose. */
export function planTable(
  statistics: TableStatistics,
  roles: Roles,
  options: ModelOptions,
  room = Number.POSITIVE_INFINITY,
): Plan {
  const rows = { used: statistics.rows, dropped: totalDropped(statistics.dropped) };
  const { target, reason, notices } = planTarget(statistics, roles, options);
  const { link, traits } = familyKind(target.family);
  const amounts = target.labels ? [] : (statistics.several?.columns ?? [statistics.target]);
  const doubts = amounts.flatMap((column) =>
    roles.keep.includes(column.name) ? [] : checkTargetCodes(column, rows.used, traits.robust),
  );
  const outputs = (link === "softmax" ? target.labels : roles.targets)?.length ?? 1;
  const uses = decideColumns(statistics, roles, options, room / outputs);
  const used = uses.filter(({ state }) => state);
  const aboutColumns = columnNotices(uses, rows);
  if (used.length === 0) {
    const reasons = aboutColumns.flatMap(({ message }) => [" ", ...message]);
    throw failure("no-features", text`no column is left to predict ${{ column: target.name }} from.${reasons}`);
  }
  checkConflicts(options, target.family);
  return {
    roles,
    target: withPositive(target, options),
    familyReason: reason,
    rows,
    gaps: statistics.dropped.gaps ?? [],
    columns: used.map(({ state }) => state as ColumnState),
    used,
    leftOut: uses.filter(({ state }) => !state),
    features: used.flatMap(({ features }, column) =>
      features.map((feature, slot) => Object.assign({ column, slot }, feature)),
    ),
    notices: [...droppedNotices(statistics.dropped, target.name), ...aboutColumns, ...notices, ...doubts],
  };
}

/** The table's columns that the features are made from. */
export function inputsOf({ used }: Plan): string[] {
  return [...new Set(used.flatMap(({ inputs }) => inputs))];
}
