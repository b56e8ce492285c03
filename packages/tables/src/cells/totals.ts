import type { Tally } from "./tally.js";

const TOTAL =
  /^(grand |sub)?(totals?|totale|totaal|sum|summe|summa|suma|somme|som|gesamt|итого|合計|合计)(?![\p{L}\d_])/iu;

export const isTotalLabel = (cell: string): boolean => TOTAL.test(cell);

/** Whether the last cell is the sum of those above, allowing for the rounding of a spreadsheet's display. */
function isSum(above: Tally, last: Tally, rounded: boolean): boolean {
  const decimals = /[.,](\d+)\D*$/.exec(last.seen.number?.cell ?? "")?.[1].length ?? 0;
  return last.sums.some((value, reading) => {
    const rounding = rounded ? Math.min(10 ** -decimals * Math.sqrt(above.numbers), 0.01 * Math.abs(value)) : 0;
    return Math.abs(above.sums[reading] - value) <= rounding + 1e-9 * Math.abs(value);
  });
}

/**
 * Whether the last row holds the column sums. Chance must not pass for it (1, 2, 3), so without a label such as "Total"
 * it takes two sums of at least three numbers each, or one in a row that holds nothing else.
 */
export function holdsTotals(above: readonly Tally[], last: readonly Tally[]): boolean {
  const labelled = last.some(
    ({ seen }, j) => isTotalLabel(seen.text?.cell ?? "") && seen.text?.cell !== above[j].seen.text?.cell,
  );
  const numeric = [...last.keys()].filter((j) => last[j].numbers > 0 && above[j].numbers > 0);
  const sums = numeric.filter((j) => isSum(above[j], last[j], labelled));
  if (labelled) return sums.some((j) => above[j].nonZeros >= 2);
  const telling = sums.filter((j) => above[j].nonZeros >= 3).length;
  const filled = last.filter(({ numbers, dates, texts }) => numbers + dates + texts > 0).length;
  return (telling >= 2 && 2 * sums.length > numeric.length) || (telling === 1 && filled === 1 && last.length > 1);
}
