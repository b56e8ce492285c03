import type { Importance } from "./importance.js";
import type { Projection } from "./projection.js";
import { type FittedRows, rises } from "./rise.js";

/** The sets of columns that are linked by being twins. */
function twinSets(found: readonly Importance[]): Set<number>[] {
  const setOf = new Map<number, Set<number>>();
  for (const { columns, twin } of found) {
    if (twin === undefined) continue;
    const joined = new Set([columns[0], twin].flatMap((column) => [...(setOf.get(column) ?? [column])]));
    for (const column of joined) setOf.set(column, joined);
  }
  return [...new Set(setOf.values())];
}

/** Makes each twin mutual, and adds what the loss of a column with all its twins would cost. */
export function withTwins(found: readonly Importance[], fitted: FittedRows, projection: Projection): Importance[] {
  const sets = twinSets(found);
  if (sets.length === 0) return [...found];
  const { directions } = projection;
  const removals = sets.map((set) =>
    projection.remove([...directions.keys()].filter((a) => directions[a].columns.some((column) => set.has(column)))),
  );
  const { values } = rises(fitted, projection, removals);
  return found.map((one) => {
    const at = one.columns.length === 1 ? sets.findIndex((set) => set.has(one.columns[0])) : -1;
    if (at < 0) return one;
    const twin = one.twin ?? found.find((other) => other.twin === one.columns[0])?.columns[0];
    return { ...one, twin, together: { columns: [...sets[at]], importance: values[at] } };
  });
}
