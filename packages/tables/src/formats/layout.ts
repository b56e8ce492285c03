import { cellText } from "@shrinkfit/cells";
import { BIT, classifier } from "../cells/classify.js";
import { nameIndex } from "../names.js";
import type { ReadOptions } from "../options.js";

export type Row = readonly unknown[];

/** Where the table starts among the first rows of a sheet or text, blank rows aside. */
export interface Layout {
  /** The rows above the table. */
  title: number;
  header: boolean;
  /** Whether a row of units follows the header. */
  units: boolean;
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
    const { clues } = classify(String(cell));
    return clues & (BIT.number | BIT.date) ? "value" : clues & BIT.text ? "text" : "gap";
  };
  return rows.map((row) => seenCells(row).map(kindOf));
}

/** The last cell is kept, since a target's name may be the only text in a header of numbers. */
function seenCells(row: Row): Row {
  return row.length > COLUMNS_SEEN ? [...row.slice(0, COLUMNS_SEEN), row.at(-1)] : row;
}

const countOf = (row: Kind[], kind: Kind): number => row.filter((other) => other === kind).length;
const filled = (row: Kind[]): number => row.length - countOf(row, "empty");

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

function startsWithNames(rows: readonly Row[], [first]: Kind[][], { readings }: ReadOptions): boolean {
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
  // Text that recurs below it is a label, not a name.
  const [top, ...below] = rows.map(seenCells);
  return first.some((kind, j) => kind === "text" && !below.some((row) => row[j] === top[j]));
}

/** Units are text, or "-" for none, above two or more columns of numbers, in a row that has no number. */
function hasUnits([, second, ...body]: Kind[][]): boolean {
  if (body.length < 2 || second.includes("value")) return false;
  const numeric = (j: number): boolean =>
    body.some((row) => row[j] === "value") && !body.some((row) => row[j] === "text");
  const units = second.filter((kind, j) => kind !== "empty" && numeric(j));
  return units.length >= 2 && units.includes("text");
}

export function findLayout(rows: readonly Row[], options: ReadOptions): Layout {
  const width = commonest(rows.map((row) => row.length)) ?? 0;
  const kinds = kindsOf(rows, options.na);
  // Whoever says where the table starts, or that it has no header, is taken at their word.
  const title = options.skip !== undefined || options.header === false ? 0 : countTitleRows(rows, kinds, width);
  const header = options.header ?? startsWithNames(rows.slice(title), kinds.slice(title), options);
  return { title, header, units: header && hasUnits(kinds.slice(title)) };
}
