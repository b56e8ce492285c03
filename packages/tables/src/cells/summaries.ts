import { addCounts, filledCells, type Tally } from "./tally.js";

/** The most rows of totals, means and the like that are looked for under a table. */
export const MOST_SUMMARIES = 8;

const TOTAL =
  /^(grand |sub)?(totals?|totale|totaal|sum|summe|summa|suma|somme|som|gesamt|итого|合計|合计)(?![\p{L}\d_])/iu;
const MEAN = /^(average|avg|mean)(?![\p{L}\d_])/iu;
const OTHER_STATISTIC = /^(median|min|minimum|max|maximum|count|sd|std|stdev|variance)(?![\p{L}\d_])/iu;

/** Such a label only lessens the proof that the numbers must give. A label in any language will do with more proof. */
export const isSummaryLabel = (cell: string): boolean =>
  TOTAL.test(cell) || MEAN.test(cell) || OTHER_STATISTIC.test(cell);

/** One of a table's last rows: the tally of each cell, and whether its text occurs in the rows before them. */
export type LastRow = readonly (Tally & { recurs: boolean })[];

/** Whether a row calls itself the total, whatever its numbers say. */
export function claimsTotal(row: LastRow): boolean {
  const isTotal = (cell = ""): boolean => TOTAL.exec(cell)?.[0] === cell.replace(/:$/, "");
  return row.some(({ seen, recurs }) => !recurs && isTotal(seen.text?.cell));
}

/** The chance, at most, that a row of data passes for the means: with such a label, with another mark, and with none. */
const CHANCE = { worded: 0.2, marked: 1e-3, unmarked: 1e-6 };

const CHANCE_OF_SUM = 0.05;

const numbersIn = ({ numbers, measures }: Tally): number => numbers + measures;

/** The place value of the last digit that a cell shows. */
function precisionOf({ seen }: Tally): number {
  const { cell = "" } = seen.number ?? seen.measure ?? {};
  return 10 ** -((/[.,](\d+)\D*$/.exec(cell)?.[1].length ?? 0) + (cell.includes("%") ? 2 : 0));
}

/** Whether a cell is the sum of those above, allowing for the rounding of a spreadsheet's display. */
function isSum(above: Tally, cell: Tally, rounded: boolean): boolean {
  return cell.sums.some((value, way) => {
    const rounding = rounded ? Math.min(precisionOf(cell) * Math.sqrt(numbersIn(above)), 0.01 * Math.abs(value)) : 0;
    return Math.abs(above.sums[way] - value) <= rounding + 1e-9 * Math.abs(value);
  });
}

/** If a cell is the mean of those above, the chance that one of them would be as near to it. */
function chanceOfMean(above: Tally, cell: Tally): number | undefined {
  const count = numbersIn(above);
  for (const [way, value] of cell.sums.entries()) {
    const mean = above.sums[way] / count;
    const spread = Math.sqrt(Math.max(above.squares[way] / count - mean ** 2, 0));
    const width = precisionOf(cell) + 1e-9 * spread;
    if (Math.abs(value - mean) <= 0.6 * width) return Math.min(1, width / spread);
  }
  return undefined;
}

interface Candidate {
  /** Whether its numbers prove that it sums up the rows above. */
  proven: boolean;
  worded: boolean;
  /** The columns where it has text, and those where it alone has a gap, or text among numbers. */
  labels: number[];
  oddities: number[];
}

function judge(row: LastRow, above: readonly Tally[], rowsAbove: number): Candidate {
  const where = (test: (cell: Tally, column: Tally) => boolean): number[] =>
    [...row.keys()].filter((j) => test(row[j], above[j]));
  const labels = where((cell) => cell.texts > 0);
  const words = labels.filter((j) => !row[j].recurs).map((j) => row[j].seen.text?.cell ?? "");
  const saysTotal = words.some((word) => TOTAL.test(word));
  const oddities = where((cell, column) =>
    filledCells(cell) === 0 ? filledCells(column) === rowsAbove : cell.texts > 0 && column.texts === 0,
  );
  const marked = words.length > 0 && oddities.length > 0;

  const numeric = where((cell, column) => numbersIn(cell) > 0 && numbersIn(column) > 0);
  const sums = numeric.filter((j) => isSum(above[j], row[j], saysTotal || marked));
  // Chance must not pass for a sum (1, 2, 3), so without a label it takes two of at least three numbers each.
  const telling = sums.filter((j) => above[j].nonZeros >= 3).length;
  const isAlone = row.length > 1 && where((cell) => filledCells(cell) > 0).length === 1;
  const holdsSums = saysTotal
    ? sums.some((j) => above[j].nonZeros >= 2)
    : telling >= (marked || isAlone ? 1 : 2) && 2 * sums.length > numeric.length;

  const chances = numeric.map((j) => chanceOfMean(above[j], row[j]));
  const allMatch = numeric.every((j, k) => chances[k] !== undefined || sums.includes(j));
  const chance = chances.reduce((product: number, factor) => product * (factor ?? 1), CHANCE_OF_SUM ** telling);
  const allowed = words.some((word) => MEAN.test(word)) ? CHANCE.worded : marked ? CHANCE.marked : CHANCE.unmarked;
  const holdsMeans =
    chances.some((factor) => factor !== undefined) &&
    chance < allowed &&
    allMatch &&
    words.length + oddities.length > 0;
  return { proven: holdsSums || holdsMeans, worded: words.some(isSummaryLabel), labels, oddities };
}

/** Whether a row, such as the maxima, is laid out like a proven one. */
function resembles(row: Candidate, proven: Candidate): boolean {
  const sameOddities = proven.oddities.length > 0 && proven.oddities.every((j) => row.oddities.includes(j));
  return row.labels.some((j) => proven.labels.includes(j)) && (row.worded || sameOddities);
}

/**
 * How many of a table's last rows sum up the others: totals, means, and rows laid out like those.
 *
 * @param whole The tally of each column, over all `rows`.
 * @param last The tallies of each of the last rows.
 */
export function countSummaries(whole: readonly Tally[], rows: number, last: readonly LastRow[]): number {
  let above = whole;
  let found = 0;
  for (let count = 1; count <= Math.min(last.length, rows - 2); count++) {
    above = above.map((column, j) => addCounts(column, last[last.length - count][j], -1));
    const candidates = last.slice(-count).map((row) => judge(row, above, rows - count));
    const proven = candidates.filter((row) => row.proven);
    if (candidates.every((row) => row.proven || proven.some((other) => resembles(row, other)))) found = count;
  }
  return found;
}
