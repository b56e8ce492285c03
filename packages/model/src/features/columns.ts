import { list, type Notice, note, text } from "@shrinkfit/core";
import { mergeSpellings } from "@shrinkfit/tables/internal";
import {
  addTotals,
  COLUMN_KINDS,
  type ColumnKind,
  type ColumnStatistics,
  type Decision,
  kindOf,
  outlyingRows,
} from "@shrinkfit/transforms/internal";
import type { Roles } from "../data/roles.js";
import type { TableStatistics } from "../data/statistics.js";
import type { ModelOptions } from "../types/options.js";

/** What becomes of one column that has no other role, or of several together. */
export interface Use extends Decision {
  /** The table's columns that it reads. */
  inputs: string[];
  /** Those of the first of them. */
  statistics: ColumnStatistics;
}

/** The same statistics, with one entry for each level, in order. */
function byLevel(statistics: ColumnStatistics): ColumnStatistics {
  if (statistics.counts.length === 0) return statistics;
  const { levels, counts, codeOf } = mergeSpellings(statistics.counts);
  const weights = statistics.weights?.map(([spelling, weight]) => [levels[codeOf.get(spelling) ?? 0], weight] as const);
  return {
    ...statistics,
    counts: levels.map((level, code) => [level, counts[code]]),
    weights: weights && [...addTotals(weights)],
  };
}

/** Has each column's kind decide its features. The requested ones share what the others leave of the `room` for features. */
export function decideColumns(
  { features, target, rows, weight, sums }: TableStatistics,
  roles: Roles,
  options: ModelOptions,
  room = Number.POSITIVE_INFINITY,
): Use[] {
  const minRows = options.minLevelRows ?? Math.min(10, 1 + rows / 100);
  const textbook = (options.lambda ?? options.budget ?? options.size) !== undefined;
  const outlying = target.numbers?.ends && outlyingRows(target.numbers.ends);
  const [kept, categorical] = [roles.keep, roles.categorical].map((names) => new Set(names));
  const decide = (kind: ColumnKind, given: ColumnStatistics[], own?: object, itsSums?: unknown): Use => {
    const inputs = given.map(({ name }) => name);
    // Spreading objects would cost more than a column's decision does, and there may be millions.
    const ofColumns = inputs.map((name) => ({
      minRows,
      textbook,
      outlying,
      keep: kept.has(name),
      categorical: categorical.has(name),
    }));
    const settings = own ? { ...ofColumns[0], ...own } : ofColumns[0];
    const decision = kind.learn({ rows, weight, statistics: given.map(byLevel), sums: itsSums, settings, ofColumns });
    return Object.assign(decision, { inputs, statistics: given[0] });
  };
  const named = new Set(roles.requests.flatMap(({ columns }) => (columns.length === 1 ? columns : [])));
  const usualKind = ({ type }: ColumnStatistics): ColumnKind =>
    COLUMN_KINDS.find(({ defaultFor }) => defaultFor?.includes(type)) as ColumnKind;
  const usual = features.map((statistics) =>
    named.has(statistics.name) ? undefined : decide(usualKind(statistics), [statistics]),
  );
  const left = usual.reduce((rest, use) => rest - (use?.features.length ?? 0), room);
  const requested = roles.requests.map((request, at) => {
    const given = request.columns.map((wanted) => features.find(({ name }) => name === wanted) as ColumnStatistics);
    return decide(
      kindOf(request),
      given,
      { ...request.settings, room: Math.floor(left / roles.requests.length) },
      sums[at],
    );
  });
  const alone = new Map(requested.flatMap((use) => (use.inputs.length === 1 ? [[use.inputs[0], use]] : [])));
  return [
    ...features.map(({ name }, j) => usual[j] ?? (alone.get(name) as Use)),
    ...requested.filter(({ inputs }) => inputs.length > 1),
  ];
}

/** The columns that would be used and have a missing cell. Only those can cost a row. */
export function columnsWithGaps(statistics: TableStatistics, roles: Roles, options: ModelOptions): string[] {
  const used = new Set(decideColumns(statistics, roles, options).flatMap(({ state, inputs }) => (state ? inputs : [])));
  return statistics.features.flatMap(({ name, missing }) => (missing > 0 && used.has(name) ? [name] : []));
}

/** What the user should know of the decisions. */
export function columnNotices(uses: readonly Use[], rows: { used: number; dropped: number }): Notice[] {
  const leftOut = uses.filter(({ state }) => !state);
  const reasons = [...new Set(leftOut.map(({ detail }) => detail))].map((reason) => {
    const names = leftOut.flatMap(({ detail, inputs }) => (detail === reason ? inputs : []));
    return note("left-out", text`Left out ${list(names.map((column) => ({ column })))}: ${reason}.`);
  });
  const ofKind = ({ name, notices }: ColumnKind): Notice[] =>
    notices?.(
      uses.flatMap(({ state, statistics }) => (state?.kind === name ? [{ state, statistics }] : [])),
      rows,
    ) ?? [];
  return [...reasons, ...uses.flatMap(({ notices = [] }) => notices), ...COLUMN_KINDS.flatMap(ofKind)];
}
