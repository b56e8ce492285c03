import type { ColumnImportance, FitResult } from "@shrinkfit/model";
import type { Cell } from "@shrinkfit/plots/text";

const BAR_WIDTH = 12;

export function importanceSentence({ about }: FitResult): string {
  return `Importance is the rise in the ${about.loss} if the model is refitted without that column.`;
}

/** A column's importance, and its bar. Both are empty without a column. */
export function importanceCells(column: ColumnImportance | undefined, { columnImportance }: FitResult): [Cell, Cell] {
  if (!column) return ["", ""];
  const halves = Math.round(2 * BAR_WIDTH * Math.min(1, column.importance / (columnImportance[0].importance || 1)));
  const bar = "█".repeat(halves >> 1) + (halves % 2 ? "▌" : "");
  return [column.importance, column.twin === undefined ? bar : `${bar} (${column.twin} stands in)`.trim()];
}
