import { levelNames } from "@shrinkfit/transforms";
import type { PlannedColumn } from "../types/model.js";

/** A column's value or one of its indicators. Terms are products of polynomials of features. */
export interface Feature {
  name: string;
  /** The position of its column. */
  column: number;
  /** Its position among the column's features: the value or the levels, then the indicator of a missing cell. */
  slot: number;
}

export function listFeatures(columns: readonly PlannedColumn[]): Feature[] {
  return columns.flatMap((planned, column) => {
    const names = planned.type === "category" ? levelNames(planned.name, planned) : [planned.name];
    if (planned.indicator) names.push(`${planned.name}=missing`);
    return names.map((name, slot) => ({ name, column, slot }));
  });
}

/** A level may be called `other`, and a column `x^2`: a name that is taken gets `.2`, `.3`, … */
export function distinct(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let use = 2; taken.has(free); use++) free = `${name}.${use}`;
    taken.add(free);
    return free;
  });
}
