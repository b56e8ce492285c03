import { counted, failure, text } from "@shrinkfit/core";
import { hashLabel } from "../data/copies.js";
import type { Roles } from "../data/roles.js";
import type { ColumnStatistics, TableStatistics } from "../data/statistics.js";
import { decideColumns } from "../features/columns.js";
import type { ModelOptions } from "../types/options.js";

/** The most levels of a column that are counted. Past it, a sample of them is, so that ids do not fill the memory. */
export const MOST_LEVELS = 20_000;

/** For each column with too many levels, how often the share of them that is counted has been halved. */
export type Halvings = Map<string, number>;

/** Keeps the levels whose hash is low. Every chunk keeps the same ones, so their counts stay exact. */
export function thin(column: ColumnStatistics, halvings: Halvings): ColumnStatistics {
  const kept = (totals: ColumnStatistics["counts"], times: number): ColumnStatistics["counts"] =>
    times === 0 ? totals : totals.filter(([level]) => hashLabel(level) < 2 ** (32 - times));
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
