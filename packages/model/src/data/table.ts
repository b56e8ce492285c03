import { type Table, type TableData, toTable } from "@shrinkfit/tables";
import type { ModelOptions } from "../types/options.js";

/** The data as a table, with each column read as the options say. */
export function tableFor(data: TableData, { categorical, numeric, signal }: ModelOptions): Promise<Table> {
  return toTable(data, { categorical, numeric, signal });
}
