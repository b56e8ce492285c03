import { mergeTallies, type Tally } from "./cells/tally.js";

/** What the rows so far reveal about how to read each column. It is plain JSON, and its size does not grow with rows. */
export interface Profile {
  rows: number;
  /** Semicolons between fields suggest a country where `1.234` is a whole number. */
  semicolons: boolean;
  columns: Tally[];
}

export const emptyProfile = (semicolons = false): Profile => ({ rows: 0, semicolons, columns: [] });

/** The profile of the rows of both. Columns match by name. */
export function mergeProfiles(a: Profile, b: Profile): Profile {
  const both = { rows: a.rows + b.rows, semicolons: a.semicolons || b.semicolons };
  if (a.columns.length === 0) return { ...both, columns: b.columns };
  const columns = new Map(a.columns.map((column) => [column.name, column]));
  for (const column of b.columns) {
    const earlier = columns.get(column.name);
    columns.set(column.name, earlier ? mergeTallies(earlier, column) : column);
  }
  return { ...both, columns: [...columns.values()] };
}
