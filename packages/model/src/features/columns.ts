import { listNames, mergeSpellings } from "@shrinkfit/tables";
import { chooseLevels } from "@shrinkfit/transforms";
import type { Roles } from "../data/roles.js";
import type { ColumnStatistics, NumberStatistics, TableStatistics } from "../data/statistics.js";
import type { PlannedColumn } from "../types/model.js";
import type { ColumnOptions } from "../types/options.js";
import { counted } from "../words.js";

/** What becomes of one column that is not the target and has no other role. */
export interface Decision {
  statistics: ColumnStatistics;
  /** Absent for a column that is left out. */
  column?: PlannedColumn;
  /** How it is used, or why it is left out. */
  detail: string;
  /** The share of rows in which each of its features is not 0. */
  densities: number[];
}

const ID_LIKE = /^(id|idx|index|row[ ._]?(names?|id|num(ber)?)?|unnamed: \d+|__index_level_0__)$/i;

/** Such as `order_id` and `PassengerId`. */
const ID_SUFFIX = /[ ._-](id|Id|ID)$|[a-z]I[dD]$/;
/** The header of a key, whose numbers may lie anywhere. Under the other headers they must be close together. */
const KEY = /^(row[ ._]?)?id$|^unnamed/i;

/** A row number may have gaps or be shuffled, when the file is a part of another; only its header then tells. */
function isRowId(
  name: string,
  { whole, repeats, rising, range: [low, high] }: NumberStatistics,
  filled: number,
): boolean {
  const integers = high - low + 1;
  // Only the first values were checked for repeats, but more rows than integers in the range prove some.
  if (!whole || repeats || filled < 2 || integers < filled) return false;
  if (ID_LIKE.test(name)) return KEY.test(name) || integers <= 10 * filled;
  return ID_SUFFIX.test(name) && (rising || integers === filled);
}

function decideNumbers(statistics: ColumnStatistics, numbers: NumberStatistics, rows: number, kept: boolean): Decision {
  const { name, type, missing } = statistics;
  if (!kept && type === "number" && isRowId(name, numbers, rows - missing)) {
    return { statistics, detail: "counts the rows", densities: [] };
  }
  const detail = type === "date" ? "days since 1970" : "a number";
  return {
    statistics,
    column: { name, type: type === "date" ? "date" : "number", indicator: missing > 0 },
    detail: missing > 0 ? `${detail}; the mean fills ${counted(missing, "missing cell")}, with an indicator` : detail,
    densities: missing > 0 ? [numbers.nonZeros / rows, missing / rows] : [numbers.nonZeros / rows],
  };
}

function decideCategory(statistics: ColumnStatistics, rows: number, minRows: number, kept: boolean): Decision {
  const { name, missing } = statistics;
  const { levels, counts } = mergeSpellings(statistics.counts);
  const filled = rows - missing;
  const leftOut = (detail: string): Decision => ({ statistics, detail, densities: [] });
  if (!kept && levels.length === filled) return leftOut("text that is all distinct");
  if (!kept && levels.length > 20 && filled < 3 * levels.length) return leftOut("text with under 3 rows per level");
  const rowsOf = new Map(levels.map((level, code) => [level, counts[code]]));
  const chosen = chooseLevels([...rowsOf], minRows);
  const groups = [...chosen.levels.map((level) => [level]), ...(chosen.pooled.length > 0 ? [chosen.pooled] : [])];
  const sizes = groups.map((group) => group.reduce((sum, level) => sum + (rowsOf.get(level) ?? 0), 0));
  if (missing > 0) sizes.push(missing);
  if (sizes.length === 0) return leftOut(`text with fewer than two levels of ${counted(Math.ceil(minRows), "row")}`);
  const parts = [counted(levels.length, "level")];
  if (chosen.pooled.length > 0) parts.push(`${chosen.pooled.length} rare ones pooled as other`);
  if (chosen.baseline.length > 0) parts.push(`no indicator for ${listNames(chosen.baseline, 3)}`);
  if (missing > 0) parts.push(`an indicator for ${counted(missing, "missing cell")}`);
  return {
    statistics,
    column: { name, type: "category", indicator: missing > 0, ...chosen },
    detail: parts.join("; "),
    densities: sizes.map((size) => size / rows),
  };
}

/** Decides each column's type and levels, without looking at the target. */
export function decideColumns({ features, rows }: TableStatistics, roles: Roles, options: ColumnOptions): Decision[] {
  const minRows = options.minLevelRows ?? Math.min(10, 1 + rows / 100);
  const kept = new Set([...roles.keep, ...roles.categorical]);
  return features.map((statistics) => {
    const { name, missing, numbers } = statistics;
    if (missing === rows) return { statistics, detail: "empty", densities: [] };
    if (numbers) return decideNumbers(statistics, numbers, rows, kept.has(name));
    return decideCategory(statistics, rows, minRows, kept.has(name));
  });
}

/** What the user should know of the decisions. `allRows` counts the rows that were left out too. */
export function columnNotes(decisions: readonly Decision[], rows: number, allRows: number): string[] {
  const where = (test: (decision: Decision) => unknown): string[] =>
    decisions.filter(test).map(({ statistics }) => statistics.name);
  const integers = (test: (numbers: NumberStatistics) => boolean): string[] =>
    where(
      ({ column, statistics: { type, numbers } }) => column && type === "number" && numbers?.whole && test(numbers),
    );
  const reasons = new Set(decisions.flatMap(({ column, detail }) => (column ? [] : [detail])));
  const notes = [...reasons].map(
    (reason) => `Left out ${listNames(where(({ column, detail }) => !column && detail === reason))}: ${reason}.`,
  );
  const findings: [string[], (names: string) => string][] = [
    [
      integers(({ rising, range: [low, high] }) => rising && high - low < allRows && rows > 2),
      (names) => `Kept ${names}, which counts the rows. If it is only a row number, leave it out with \`drop\`.`,
    ],
    [
      integers(({ distinct = [] }) => distinct.length >= 3 && rows >= 10 * distinct.length),
      (names) => `A few integers repeat much in ${names}. If they are codes, not amounts, use \`categorical\`.`,
    ],
    [
      where(({ column }) => column?.indicator && column.type !== "category"),
      (names) => `Missing numbers in ${names} take the training mean, and get an indicator.`,
    ],
    [
      where(({ column }) => column?.type === "category" && column.pooled.length > 0),
      (names) => `Rare levels of ${names} are pooled, and share one term.`,
    ],
  ];
  return notes.concat(findings.flatMap(([names, say]) => (names.length > 0 ? [say(listNames(names))] : [])));
}
