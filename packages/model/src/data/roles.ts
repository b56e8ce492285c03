import { failure, text } from "@shrinkfit/core";
import { getColumn, type Table } from "@shrinkfit/tables";
import { COLUMN_KINDS, type ColumnRequest } from "@shrinkfit/transforms/internal";
import type { ModelOptions } from "../types/options.js";

/** The part that each column plays, under the names that the table has for them. */
export interface Roles {
  /** The target, or the first of several. */
  target: string;
  /** Present when there are several. */
  targets?: string[];
  event?: string;
  start?: string;
  strata?: string;
  exposure?: string;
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
  /** The features that the options give to a kind of column. */
  requests: (ColumnRequest<object> & { kind: string })[];
}

/** The columns that give a row's target, weight and offset. */
export function responseColumns({
  target,
  targets = [target],
  event,
  start,
  strata,
  weights,
  offset,
  exposure,
}: Roles): string[] {
  return [...targets, event, start, strata, weights, offset, exposure].filter((name) => name !== undefined);
}

function conflict(column: string, first: string, second: string): Error {
  if (first === second) return failure("conflicting-roles", text`${{ column }} is given twice as ${{ option: first }}`);
  return failure(
    "conflicting-roles",
    text`${{ column }} cannot be both ${{ option: first }} and ${{ option: second }}`,
  );
}

export function assignRoles(table: Pick<Table, "columns" | "source">, options: ModelOptions): Roles {
  const nameOf = (wanted: string): string => getColumn(table, wanted).name;
  const roleOf = new Map<string, string>();
  const claim = (option: string, wanted: string | undefined): string | undefined => {
    if (wanted === undefined) return undefined;
    const name = nameOf(wanted);
    const held = roleOf.get(name);
    if (held) throw conflict(name, held, option);
    roleOf.set(name, option);
    return name;
  };
  if (options.target === undefined)
    throw failure("bad-option", text`${{ option: "target" }} must name the column to predict`, TypeError);
  const targets = [options.target].flat().map((wanted) => claim("target", wanted) as string);
  const [target] = targets;
  const special = {
    targets: targets.length > 1 ? targets : undefined,
    event: claim("event", options.event),
    start: claim("start", options.start),
    strata: claim("strata", options.strata),
    exposure: claim("exposure", options.exposure),
    weights: claim("weights", options.weights),
    offset: claim("offset", options.offset),
    fold: claim("foldColumn", options.foldColumn),
    group: claim("groupColumn", options.groupColumn),
    time: options.timeColumn === undefined ? undefined : nameOf(options.timeColumn),
  };
  const dropped = new Set(options.drop?.map(nameOf));
  for (const name of targets) if (dropped.has(name)) claim("drop", name);
  for (const name of options.keep?.map(nameOf) ?? []) if (dropped.has(name)) throw conflict(name, "keep", "drop");
  const others = table.columns.map(({ name }) => name).filter((name) => !roleOf.has(name));
  const requests = new Map<string, Roles["requests"][0]>();
  for (const { name: kind, requests: requestsIn } of COLUMN_KINDS) {
    for (const { option, settings, columns: wanted } of requestsIn?.(options) ?? []) {
      const columns = wanted.map(nameOf);
      const key = JSON.stringify(columns.toSorted());
      const rival = requests.get(key);
      if (rival && rival.kind !== kind) throw conflict(columns[0], rival.option, option);
      for (const name of columns)
        if (roleOf.has(name) || dropped.has(name)) throw conflict(name, roleOf.get(name) ?? "drop", option);
      requests.set(key, { kind, option, columns, settings });
    }
  }
  return {
    requests: [...requests.values()],
    target,
    ...special,
    features: others.filter((name) => !dropped.has(name)),
    dropped: others.filter((name) => dropped.has(name)),
    categorical: options.categorical?.map(nameOf) ?? [],
    keep: options.keep?.map(nameOf) ?? [],
  };
}
