import { type FitResult, fitModel, type ModelOptions } from "@shrinkfit/model";
import type { ReadOptions, Table } from "@shrinkfit/tables";
import { listNames } from "@shrinkfit/tables/internal";
import type { GivenOptions } from "../flags/model.js";
import { withTable } from "../io/input.js";
import { progress } from "../io/terminal.js";

const NAMES_LISTED = 30;

export interface Fitted {
  result: FitResult;
  /** Each row's number in its file. */
  rowNumbers?: ArrayLike<number>;
}

/** The options with their target, which only LIBSVM implies. Without one, the error lists the columns. */
export function withTarget(options: GivenOptions, table: Pick<Table, "format" | "columns">): ModelOptions {
  const target = options.target ?? (table.format === "libsvm" ? "label" : undefined);
  if (target !== undefined) return { ...options, target };
  const names = listNames(
    table.columns.map(({ name }) => name),
    NAMES_LISTED,
  );
  throw new Error(`name the column to predict with --target. The columns are ${names}`);
}

export function fitFile(path: string, reading: ReadOptions, options: GivenOptions): Promise<Fitted> {
  const fit = async (table: Table): Promise<Fitted> => {
    progress({ stage: "fitting", done: 0, total: 0 });
    return { result: await fitModel(table, withTarget(options, table)), rowNumbers: table.rowNumbers };
  };
  return withTable(path, reading, fit, options.threads);
}
