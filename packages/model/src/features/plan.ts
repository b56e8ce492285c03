import { quote } from "@shrinkfit/tables";
import type { Roles } from "../data/roles.js";
import { droppedNotes, totalDropped } from "../data/rows.js";
import type { TableStatistics } from "../data/statistics.js";
import { planTarget, type TargetPlan } from "../data/target.js";
import type { PlannedColumn } from "../types/model.js";
import type { ColumnOptions } from "../types/options.js";
import { columnNotes, type Decision, decideColumns } from "./columns.js";
import { type Feature, listFeatures } from "./features.js";

/** What is decided once per file: the family, and each column's type and levels. It is plain JSON. */
export interface Plan {
  roles: Roles;
  target: TargetPlan;
  /** Why the family was chosen, if it was not given. */
  familyReason?: string;
  rows: { used: number; dropped: number };
  /** The columns that give features, and for each the decision behind it. */
  columns: PlannedColumn[];
  used: Decision[];
  leftOut: Decision[];
  features: Feature[];
  notes: string[];
}

export function planTable(statistics: TableStatistics, roles: Roles, options: ColumnOptions): Plan {
  const rows = { used: statistics.rows, dropped: totalDropped(statistics.dropped) };
  const { target, reason, notes } = planTarget(statistics.target, rows.used, options);
  const decisions = decideColumns(statistics, roles, options);
  const columns = decisions.flatMap(({ column }) => column ?? []);
  const aboutColumns = columnNotes(decisions, rows.used, rows.used + rows.dropped);
  if (columns.length === 0) {
    throw new Error([`no column is left to predict ${quote(target.name)} from.`, ...aboutColumns].join(" "));
  }
  return {
    roles,
    target,
    familyReason: reason,
    rows,
    columns,
    used: decisions.filter(({ column }) => column),
    leftOut: decisions.filter(({ column }) => !column),
    features: listFeatures(columns),
    notes: [...droppedNotes(statistics.dropped, target.name), ...aboutColumns, ...notes],
  };
}
