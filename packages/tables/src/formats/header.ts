import { cellText } from "@shrinkfit/cells";
import { isEmpty, type Layout, type Row } from "./layout.js";

/** What the text of a table shows, and its cells do not. */
export interface Dialect {
  /** Whether tabs or spaces part the cells. */
  spaced?: boolean;
  /** Whether every line starts with a quote. */
  quotedStarts?: boolean;
}

/**
 * The names from two rows, whose upper one may name groups of columns. The columns of a group take the lower names,
 * after the group's where they repeat. Any other takes the name in the `preferred` row, if it has one.
 */
function joinRows(upper: string[], lower: string[], preferred: string[]): string[] {
  const continues = (j: number): boolean =>
    j > 0 && !isEmpty(lower[j]) && (isEmpty(upper[j]) || upper[j] === upper[j - 1]);
  const uses = new Map<string, number>();
  for (const name of lower) uses.set(name, (uses.get(name) ?? 0) + 1);
  let group = "";
  return preferred.map((name, j) => {
    if (!continues(j)) group = upper[j] ?? "";
    const isGrouped = !isEmpty(lower[j]) && !isEmpty(group) && (continues(j) || continues(j + 1));
    if (isGrouped) return uses.get(lower[j]) === 1 ? lower[j] : `${group} ${lower[j]}`;
    return [name, upper[j], lower[j]].find((cell) => !isEmpty(cell)) ?? "";
  });
}

/**
 * Whether each row starts with a name that has nothing above it, as R's write.table has it. Between commas, one more
 * cell may as well be an unquoted decimal comma, so there something must speak against that.
 */
function hasRowNames(width: number, body: readonly Row[], { spaced, quotedStarts }: Dialect): boolean {
  if (!body.every((row) => row.length === width + 1)) return false;
  if (spaced) return body.some((row) => !isEmpty(row.at(-1)));
  const counts = body.length > 2 && body.every((row, i) => row[0] === String(i + 1));
  const hasPoints = body.some((row) => row.some((cell) => /^-?\d+\.\d+$/.test(String(cell))));
  const distinct = new Set(body.map(([name]) => name)).size === body.length;
  return body.some((row) => !isEmpty(row.at(-1))) && (counts || (distinct && (quotedStarts || hasPoints)));
}

/** The header's cells, joined from its rows, and mended where a program writes one fewer or one more than it has columns. */
export function headerCells(sample: readonly Row[], { title, groups, subheads }: Layout, dialect: Dialect): string[] {
  const textOf = (i: number): string[] => sample[i].map(cellText);
  let cells = textOf(title);
  if (groups) cells = joinRows(textOf(title - 1), cells, cells);
  else if (subheads > 0) cells = joinRows(cells, textOf(title + 1), cells);
  const body = sample.slice(title + 1 + subheads);
  if (body.length === 0) return cells;
  if (hasRowNames(cells.length, body, dialect)) return ["", ...cells];
  // NumPy's savetxt starts the header with "#".
  const isMarked = dialect.spaced && /^#$|:$/.test(cells[0]) && body.every((row) => row.length === cells.length - 1);
  return isMarked ? cells.slice(1) : cells;
}
