import { getColumn, quote, type Table } from "@shrinkfit/tables";
import type { ColumnOptions } from "../types/options.js";

/** The part that each column plays, under the names that the table has for them. */
export interface Roles {
  target: string;
  weights?: string;
  offset?: string;
  fold?: string;
  group?: string;
  time?: string;
  /** The columns that may become features. */
  features: string[];
  dropped: string[];
  categorical: string[];
  keep: string[];
}

export function assignRoles(table: Pick<Table, "columns" | "source">, options: ColumnOptions): Roles {
  const nameOf = (wanted: string): string => getColumn(table, wanted).name;
  const roleOf = new Map<string, string>();
  const claim = (option: string, wanted: string | undefined): string | undefined => {
    if (wanted === undefined) return undefined;
    const name = nameOf(wanted);
    if (roleOf.has(name)) throw new Error(`${quote(name)} cannot be both \`${roleOf.get(name)}\` and \`${option}\``);
    roleOf.set(name, option);
    return name;
  };
  const target = nameOf(options.target);
  claim("target", target);
  const special = {
    weights: claim("weights", options.weights),
    offset: claim("offset", options.offset),
    fold: claim("foldColumn", options.foldColumn),
    group: claim("groupColumn", options.groupColumn),
    time: options.timeColumn === undefined ? undefined : nameOf(options.timeColumn),
  };
  const dropped = new Set(options.drop?.map(nameOf));
  if (dropped.has(target)) claim("drop", target);
  const others = table.columns.map(({ name }) => name).filter((name) => !roleOf.has(name));
  return {
    target,
    ...special,
    features: others.filter((name) => !dropped.has(name)),
    dropped: others.filter((name) => dropped.has(name)),
    categorical: options.categorical?.map(nameOf) ?? [],
    keep: options.keep?.map(nameOf) ?? [],
  };
}
