import Papa from "papaparse";

/** What a spreadsheet would run as a formula. A signed number, such as the label -1, is harmless. */
const FORMULA = /^(?![+-]?\d*\.?\d+(?:e[+-]?\d+)?$)\s*[=+\-@\t\r＝＋－＠]/i;

/** Text that needs neither quotes nor an apostrophe. Most does, and Papa Parse takes long to find that out. */
const PLAIN = /^\w[\w.:/-]*$/;

export interface WriteOptions {
  /** `false` writes all text as it is, for a program and not a spreadsheet. */
  escapeFormulas?: boolean;
}

/**
 * Rows as CSV, each ending in a line break. Numbers keep every digit and NaN is an empty cell. Text that a spreadsheet
 * would run gets a leading apostrophe, and text with a semicolon or tab is quoted, since some locales split there.
 */
export function writeCsv(
  rows: readonly (readonly (string | number)[])[],
  { escapeFormulas = true }: WriteOptions = {},
): string {
  const config = { escapeFormulae: escapeFormulas && FORMULA, quotes: (cell: string): boolean => /[;\t]/.test(cell) };
  const write = (cell: string | number): string => {
    if (typeof cell === "number") return Number.isNaN(cell) ? "" : String(cell);
    return PLAIN.test(cell) ? cell : Papa.unparse([[cell]], config);
  };
  return rows.map((row) => `${row.map(write).join(",")}\n`).join("");
}
