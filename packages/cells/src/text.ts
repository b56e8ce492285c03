/** A cell without outer spaces, or the NULs that fixed-width exports pad with. */
export function tidy(cell: string): string {
  return (cell.includes("\0") ? cell.replaceAll("\0", "") : cell).trim();
}

/** Tidies a cell, and makes its no-break spaces and full-width digits plain. NFKC on all of it would make 10² into 102. */
export function narrow(cell: string): string {
  return tidy(cell).replace(/[\u00a0\u2009\u202f\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

/** Missing among numbers and dates, and a label among text, unless `na` lists other cells. */
export const PLACEHOLDER = /^(?:na|#?n\/a|nan|null|none|[?.-]|#div\/0!)$/i;

/** Whether tidy text is missing in a column of any type. `na` replaces the usual `NA`. */
export function missingTest(na?: readonly string[]): (text: string) => boolean {
  const listed = new Set(na?.map((cell) => cell.trim().toLowerCase()));
  return (text) => text === "" || (na ? listed.has(text.toLowerCase()) : text === "NA");
}

/** The numbers in `na`, such as -999, which are missing however they are written. */
export function missingNumbers(na: readonly string[] = []): number[] {
  return na.map((cell) => Number(cell.trim() || Number.NaN)).filter(Number.isFinite);
}

const TRUTHS = new Map([
  ["true", "1"],
  ["false", "0"],
]);
const SHORT_ANSWER = /^(?:y|no?|ja|s[ií])$/;

/** Spellings of a number that a table does not keep apart. Those like `1.10`, `007` and `2E3` may be codes, and it does. */
function plainestNumber(text: string): string {
  const [, sign, whole, fraction = "", exponent] = /^([+-]?)(0|[1-9]\d*|)(?:(\.\d+)(e[+-]?\d+)?)?$/i.exec(text) ?? [];
  if (!whole && !fraction) return text.replace(/^(-?\d+)\.0+$/, "$1");
  if (exponent || (fraction && whole.length + fraction.length > 16)) return String(Number(text));
  return (sign === "-" ? sign : "") + (whole || "0") + fraction.replace(/^\.0+$/, "");
}

/**
 * Labels with the same key are one level. Outer spaces, case and the ".0" that some programs add to whole numbers make
 * no difference, and true and false are 1 and 0. Codes of one or two letters keep their case (`Aa` and `aa` are
 * genotypes), except yes/no words.
 */
export function labelKey(label: string): string {
  const plain = label.trim().normalize("NFKC");
  const text = /^[\d+.-]/.test(plain) ? plainestNumber(plain) : plain;
  const lower = text.toLowerCase();
  return text.length <= 2 && !SHORT_ANSWER.test(lower) ? text : (TRUTHS.get(lower) ?? lower);
}
