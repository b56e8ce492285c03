import Papa from "papaparse";

/** What a spreadsheet would run as a formula. A signed number, such as the label -1, is harmless. */
const FORMULA = /^(?![+-]?\d*\.?\d+(?:e[+-]?\d+)?$)\s*[=+\-@\t\r＝＋－＠]/i;

/**
 * Rows as CSV, each ending in a line break. Numbers keep every digit and NaN is an empty cell. Text that a spreadsheet
 * would run gets a leading apostrophe, and text with a semicolon or tab is quoted, since some locales split there.
 */
export function writeCsv(rows: readonly (readonly (string | number)[])[]): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? "" : cell)));
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse(cells, { newline: "\n", escapeFormulae: FORMULA, quotes })}\n`;
}
