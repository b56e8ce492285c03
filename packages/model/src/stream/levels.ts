import { counted, failure, text } from "@shrinkfit/core";
import { labelKey } from "@shrinkfit/tables";
import type { Roles } from "../data/roles.js";
import type { ColumnStatistics, TableStatistics } from "../data/statistics.js";
import { decideColumns } from "../features/columns.js";
import type { ModelOptions } from "../types/options.js";

/** The most levels of a column that are counted. Past it, a sample of them is, so that ids do not fill the memory. */
export const MOST_LEVELS = 20_000;

/** For each column with too many levels, how often the share of them that is counted has been halved. */
export type Halvings = Map<string, number>;

/** FNV-1a, finished so that every bit depends on the last letter. */
function hash(level: string): number {
  const key = labelKey(level);
  let bits = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) bits = Math.imul(bits ^ key.charCodeAt(at), 0x01000193);
  return Math.imul(bits ^ (bits >>> 15), 0x735a2d97) >>> 0;
}

/** Keeps the levels whose hash is low. Every chunk keeps the same ones, so their counts stay exact. */
export function thin(column: ColumnStatistics, halvings: Halvings): ColumnStatistics {
  const kept = (totals: ColumnStatistics["counts"], times: number): ColumnStatistics["counts"] =>
    times === 0 ? totals : totals.filter(([level]) => hash(level) < 2 ** (32 - times));
  let times = halvings.get(column.name) ?? 0;
  let counts = kept(column.counts, times);
  while (counts.length > MOST_LEVELS) counts = kept(counts, ++times);
  if (times > 0) halvings.set(column.name, times);
  return { ...column, counts, weights: column.weights && kept(column.weights, times) };
}

/**
 * The statistics with each thinned column standing for its sampled levels alone, which is enough to tell that it is to
 * be left out. One that would be used is refused.
 */
export function withSampledLevels(
  statistics: TableStatistics,
  halvings: Halvings,
  roles: Roles,
  options: ModelOptions,
): TableStatistics {
  const features = statistics.features.map((column) => {
    const times = halvings.get(column.name);
    if (!times) return column;
    const sampled = { ...column, missing: column.counts.reduce((rest, [, count]) => rest - count, statistics.rows) };
    if (!decideColumns({ ...statistics, features: [sampled] }, { ...roles, requests: [] }, options)[0].state)
      return sampled;
    const levels = counted(Number((column.counts.length * 2 ** times).toPrecision(2)), "level");
    throw failure(
      "cannot-stream",
      text`column ${{ column: column.name }} has about ${levels}, too many to stream. Leave it out with ${{ option: "drop" }}`,
      RangeError,
    );
  });
  return { ...statistics, features };
}
