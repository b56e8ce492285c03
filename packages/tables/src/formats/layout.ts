import { cellText } from "@shrinkfit/cells";
import { BIT, classifier, UNWRITTEN_UNITS } from "../cells/classify.js";
import { nameIndex } from "../names.js";
import type { ReadOptions } from "../options.js";

export type Row = readonly unknown[];

/** Where the table starts among the first rows of a sheet or text, blank rows aside. */
export interface Layout {
  /** The rows above the table. */
  title: number;
  header: boolean;
  /** Whether the row above the header names groups of columns. */
  groups: boolean;
  /** The rows between the header and the data, such as units or the questions of a survey. */
  subheads: number;
  /** Whether the header could as well be data. */
  doubtful: boolean;
}

/** "value" is a number or a date, and "gap" a cell such as NA. */
type Kind = "empty" | "gap" | "value" | "text";

/** The most frequent value; among equals, the one that got there last. */
export function commonest(values: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  let best: number | undefined;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (best === undefined || (counts.get(value) ?? 0) >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

export function isEmpty(cell: unknown): boolean {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** The layout shows in the first columns, however many there are. */
const COLUMNS_SEEN = 200;

function kindsOf(rows: readonly Row[], na: ReadOptions["na"]): Kind[][] {
  const classify = classifier(na);
  const kindOf = (cell: unknown): Kind => {
    if (isEmpty(cell)) return "empty";
    if (cell instanceof Date || Number.isFinite(Number(String(cell)))) return "value";
    const { clues, unit } = classify(String(cell));
    return clues & (BIT.number | BIT.date) || unit === UNWRITTEN_UNITS.clock
      ? "value"
      : clues & (BIT.text | BIT.measure)
        ? "text"
        : "gap";
  };
  return rows.map((row) => seenCells(row).map(kindOf));
}

/** The last cell is kept, since a target's name may be the only text in a header of numbers. */
function seenCells(row: Row): Row {
  return row.length > COLUMNS_SEEN ? [...row.slice(0, COLUMNS_SEEN), row.at(-1)] : row;
}

const countOf = (row: Kind[], kind: Kind): number => row.filter((other) => other === kind).length;
const filled = (row: Kind[]): number => row.length - countOf(row, "empty");

const isNumeric = (body: Kind[][], j: number): boolean =>
  body.some((row) => row[j] === "value") && !body.some((row) => row[j] === "text");

function countTitleRows(rows: readonly Row[], kinds: Kind[][], width: number): number {
  const fullest = Math.max(...kinds.map(filled));
  const isCaption = (i: number): boolean =>
    kinds[i][0] === "text" && filled(kinds[i]) === 1 && fullest > 1 && (rows[i].length < width || fullest > 2);
  let title = 0;
  while (title < rows.length - 1 && isCaption(title)) title++;

  // Further down, a fuller row of names above numbers is the header: what precedes it is export details or group names.
  for (let i = title + 1; i < rows.length - 1; i++) {
    const above = kinds[i - 1];
    if (countOf(above, "value") > 0 && rows[i - 1].length >= width && 2 * filled(above) > fullest) break;
    const onlyNames = countOf(kinds[i], "text") === filled(kinds[i]);
    const overNumbers = kinds[i].some((kind, j) => kind === "text" && kinds[i + 1][j] === "value");
    const fuller = filled(kinds[i]) > filled(kinds[title]) || rows[title].length !== rows[i].length;
    if (onlyNames && overNumbers && fuller && rows[i].length === width) title = i;
  }
  return title;
}

const hasTextAboveNumbers = ([first, ...below]: Kind[][]): boolean =>
  first.some((kind, j) => kind === "text" && isNumeric(below, j));

/** Whether the first row's numbers are like those below, and unlike names such as years, which rise. */
function numbersFitIn(rows: readonly Row[], kinds: Kind[][]): boolean {
  const [top, ...below] = rows.map((row) =>
    seenCells(row).map((cell) => Number.parseFloat(cellText(cell).replace(",", "."))),
  );
  const columns = [...top.keys()].filter((j) => kinds[0][j] === "value");
  const rises = columns.every((j, k) => k === 0 || top[j] > top[columns[k - 1]]);
  const likeNames = rises && (columns.length > 4 || columns.every((j) => Number.isInteger(top[j])));
  if (below.length < 4 || likeNames || hasTextAboveNumbers(kinds)) return false;
  return columns.every((j) => {
    const values = below.map((row) => row[j]).filter(Number.isFinite);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return top[j] >= 2 * low - high && top[j] <= 2 * high - low;
  });
}

function startsWithNames(rows: readonly Row[], kinds: Kind[][], { readings }: ReadOptions): boolean {
  const [first] = kinds;
  const cells = rows[0].map(cellText);
  // A model that knows its columns by names other than their positions recognizes its header, even one of numbers.
  const known = [...(readings?.keys() ?? [])];
  const indexOf = nameIndex(cells);
  const isPosition = (name: string): boolean => /^[1-9]\d*$/.test(name) && Number(name) <= cells.length + 1;
  if (
    known.length > 0 &&
    known.every(isPosition) &&
    first.includes("value") &&
    !known.every((name) => indexOf(name) >= 0)
  )
    return false;
  if (!known.every(isPosition) && known.every((name) => indexOf(name) >= 0)) return true;
  // pandas writes unnamed columns as ",0,1,2".
  if (cells.length > 2 && cells.every((cell, j) => cell === (j === 0 ? "" : String(j - 1)))) return true;
  if (!first.includes("value")) return true;
  if (numbersFitIn(rows, kinds)) return false;
  // Text that recurs below it is a label, not a name.
  const [top, ...below] = rows.map(seenCells);
  return first.some((kind, j) => kind === "text" && !below.some((row) => row[j] === top[j]));
}

const MOST_SUBHEADS = 3;
/** So many rows show which labels a category has. */
const ENOUGH_ROWS = 12;

/**
 * Whether a row is no data: it has no number, and it has text above two columns of numbers ("-" stands for no unit), or
 * labels that several categories never have again.
 */
function isSubhead(row: Row, kinds: Kind[], body: readonly Row[], bodyKinds: Kind[][]): boolean {
  if (body.length < 2 || kinds.includes("value") || !kinds.includes("text")) return false;
  const aboveNumbers = kinds.filter((kind, j) => kind !== "empty" && isNumeric(bodyKinds, j));
  if (aboveNumbers.length >= 2 && aboveNumbers.includes("text")) return true;
  const labels = [...kinds.keys()].filter((j) => kinds[j] === "text");
  const isCategory = (j: number): boolean =>
    !isNumeric(bodyKinds, j) && 4 * new Set(body.map((other) => other[j])).size <= body.length;
  if (body.length < ENOUGH_ROWS || labels.some((j) => body.some((other) => other[j] === row[j]))) return false;
  const strangers = labels.filter(isCategory).map((j) => row[j]);
  const repeats = new Set(strangers).size < strangers.length && kinds.some((_, j) => isNumeric(bodyKinds, j));
  return strangers.length >= 3 || repeats || (strangers.length > 0 && aboveNumbers.includes("text"));
}

function countSubheads(rows: readonly Row[], kinds: Kind[][]): number {
  for (let count = Math.min(MOST_SUBHEADS, rows.length); count > 0; count--) {
    const [body, bodyKinds] = [rows.slice(count), kinds.slice(count)];
    if (rows.slice(0, count).every((row, i) => isSubhead(row, kinds[i], body, bodyKinds))) return count;
  }
  return 0;
}

export function findLayout(rows: readonly Row[], options: ReadOptions): Layout {
  const width = commonest(rows.map((row) => row.length)) ?? 0;
  const kinds = kindsOf(rows, options.na);
  // Whoever says where the table starts, or that it has no header, is taken at their word.
  const title = options.skip !== undefined || options.header === false ? 0 : countTitleRows(rows, kinds, width);
  const [table, tableKinds] = [rows.slice(title), kinds.slice(title)];
  const header = options.header ?? startsWithNames(table, tableKinds, options);
  const above = kinds[title - 1] ?? [];
  return {
    title,
    header,
    groups: countOf(above, "text") > 1 && filled(above) === countOf(above, "text") && rows[title - 1].length === width,
    subheads: header ? countSubheads(table.slice(1).map(seenCells), tableKinds.slice(1)) : 0,
    doubtful: header && tableKinds[0].includes("value") && !hasTextAboveNumbers(tableKinds),
  };
}
