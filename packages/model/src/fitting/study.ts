import type { Table } from "@shrinkfit/tables";
import { type Observations, observe } from "../data/observations.js";
import { assignRoles } from "../data/roles.js";
import { completeRows, requireCells, usableRows } from "../data/rows.js";
import { wholeTable } from "../data/sample.js";
import { describeRows, requireRows } from "../data/statistics.js";
import { decideColumns } from "../features/columns.js";
import { type Plan, planTable } from "../features/plan.js";
import { checkConflicts } from "../options/conflicts.js";
import type { ModelOptions } from "../types/options.js";

/** The rows of a table that can be fitted, and the plan for its columns. */
export function studyTable(table: Table, options: ModelOptions): { plan: Plan; data: Observations } {
  if (!Array.isArray(table?.columns)) {
    throw new TypeError("expected a table, from readTable, tableFromColumns or tableFromRecords of @shrinkfit/tables");
  }
  if (options.target === undefined) throw new TypeError("`target` must name the column to predict");
  const roles = assignRoles(table, options);
  let rows = usableRows(wholeTable(table), roles);
  let statistics = describeRows(rows, roles);
  if ((options.missing ?? "mean") !== "mean") {
    // Only a column that would be used can cost a row.
    const decisions = decideColumns(statistics, roles, options);
    const gappy = decisions.flatMap(({ column }) => (column?.indicator ? [column.name] : []));
    if (options.missing === "error")
      for (const name of gappy) requireCells(rows.sample, name, "and `missing` is error");
    rows = completeRows(rows, gappy);
    statistics = describeRows(rows, roles);
  }
  requireRows(statistics, table.source);
  const plan = planTable(statistics, roles, options);
  checkConflicts(options, plan.target.family);
  return { plan, data: observe(rows.sample, plan.target, roles) };
}
