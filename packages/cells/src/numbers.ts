/** A cell's value if the decimal mark is a point, and if it is a comma. NaN where it does not fit that mark. */
export interface WrittenNumber {
  values: [point: number, comma: number];
  currency?: string;
}

const CURRENCY = /[A-Z]{0,2}\p{Sc}|^(?:USD|EUR|GBP|CHF|kr\.?)|(?<= )(?:USD|EUR|GBP|CHF|kr\.?|zł|Kč|Ft)$/u;

/** Thousands are grouped in threes, or as in India: 12,34,567. */
function digitsPattern(mark: string, group: string): RegExp {
  const whole = `\\d*|[1-9]\\d{0,2}(?:[${group} '’]\\d{3})+|[1-9]\\d?(?:[${group}]\\d{2})+[${group}]\\d{3}`;
  return new RegExp(`^(?=[${mark}]?\\d)(${whole})(?:[${mark}](\\d*))?(?:[eE]([+-]?\\d+))?$`);
}
const WITH_POINT = digitsPattern(".", ",");
const WITH_COMMA = digitsPattern(",", ".");

/** Reads `$1,234.50`, `1 234,5 €`, `12%`, `(30)`, `30-` and the like. */
export function parseNumber(cell: string): WrittenNumber | undefined {
  let text = cell.replace(/[−–]/g, "-");
  const currency = CURRENCY.exec(text)?.[0];
  if (currency) text = text.replace(currency, "").trim();
  const negative = /^(?:\((.*)\)|-(.*)|(.*)-)$/.exec(text);
  text = (negative ? (negative[1] ?? negative[2] ?? negative[3]) : text.replace(/^\+/, "")).trim();
  const percent = text.endsWith("%");
  if (percent) text = text.slice(0, -1).trimEnd();

  const read = (pattern: RegExp): number => {
    const [, whole, decimals = "", exponent = "0"] = pattern.exec(text) ?? [];
    if (whole === undefined) return Number.NaN;
    const power = Number(exponent) - (percent ? 2 : 0);
    return Number(`${negative ? "-" : ""}0${whole.replace(/\D/g, "")}.${decimals}e${power}`);
  };
  const values: WrittenNumber["values"] = [read(WITH_POINT), read(WITH_COMMA)];
  return values.every(Number.isNaN) ? undefined : { values, currency };
}

const STUCK_UNIT = /^(?:[gmshlLk°]|.?m[23]|(?![A-Z][a-z]{2})\D{2,4})$/;
const WITH_UNIT = /^(.*\d)( ?)([\p{L}°][\p{L}°²³/]{0,9}\d?)\.?$/u;

/**
 * `1731 cc` as its digits and its unit, in lower case but for the M of mega. Letters that stick to the digits make a
 * code, such as `3A` or `2Story`, unless they look like a unit.
 */
export function splitUnit(cell: string): [digits: string, unit?: string] {
  const [, digits, space, unit] = WITH_UNIT.exec(cell) ?? [];
  if (!unit || (!space && !STUCK_UNIT.test(unit))) return [cell];
  return [digits, /^M[A-Z]/.test(unit) ? `M${unit.slice(1).toLowerCase()}` : unit.toLowerCase()];
}
