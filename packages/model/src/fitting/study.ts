import type { Table } from "@shrinkfit/tables";
import { refuseRawExposure } from "../data/exposure.js";
import { observe } from "../data/observations.js";
import { assignRoles } from "../data/roles.js";
import { completeRows, usableRows } from "../data/rows.js";
import { wholeTable } from "../data/sample.js";
import { describeRows, requireRows } from "../data/statistics.js";
import { columnsWithGaps } from "../features/columns.js";
import { planTable } from "../features/plan.js";
import type { ModelOptions } from "../types/options.js";
import { type MemoryStudy, studyRows } from "./in-memory.js";

/** The rows of a table that can be fitted, and the plan for its columns. */
export function studyTable(table: Table, options: ModelOptions): MemoryStudy {
  const roles = assignRoles(table, options);
  let rows = usableRows(wholeTable(table), roles);
  let statistics = describeRows(rows, roles);
  if ((options.missing ?? "mean") !== "mean") {
    rows = completeRows(rows, columnsWithGaps(statistics, roles, options), options.missing === "error");
    statistics = describeRows(rows, roles);
  }
  requireRows(statistics, table.source);
  const plan = planTable(statistics, roles, options);
  const data = observe(rows.sample, plan.target, roles);
  refuseRawExposure(plan, data);
  return studyRows(plan, data);
}
