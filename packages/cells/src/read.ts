import { MILLISECONDS_PER_DAY, parseClock, parseDate, writeDate } from "./dates.js";
import { parseNumber, splitUnit } from "./numbers.js";
import { plainCell } from "./plain.js";
import type { DateReading, NumberReading, Reading } from "./reading.js";
import { labelKey, missingNumbers, missingTest, narrow, PLACEHOLDER, tidy } from "./text.js";

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

/** The one of a cell's two values that fits, or else the one that is preferred. */
function choose([first, second]: readonly number[], preferSecond: boolean | undefined): number | undefined {
  if (Number.isNaN(first)) return second;
  if (Number.isNaN(second) || first === second) return first;
  return preferSecond === undefined ? undefined : preferSecond ? second : first;
}

function numberIn(text: string, { decimal, unit }: NumberReading): number | undefined {
  const [digits, written] = splitUnit(text);
  const bare = unit && written === unit ? digits : text;
  const number = parseNumber(bare);
  // Without a known mark, 1.234 is taken at its word, but 1,234 is in doubt.
  if (number) return choose(number.values, decimal ? decimal === "," : bare.includes(",") ? undefined : false);
  return /^(?:true|false)$/i.test(text) ? Number(labelKey(text)) : parseClock(text);
}

function dateIn(text: string, { order }: DateReading): number | undefined {
  const days = parseDate(text);
  return days && choose(days, order && order === "mdy");
}

/**
 * Reads cells as numbers, or dates as days since 1970. A missing cell gives NaN. One that does not fit the reading, or
 * fits it in two ways, gives `undefined`.
 *
 * @param na The cells that mean "missing", in place of `NA`, `N/A`, `?` and the like.
 * @example
 * numberReader({ type: "number", decimal: "," })("1.250,50 €"); // 1250.5
 */
export function numberReader(
  reading: NumberReading | DateReading,
  na?: readonly string[],
): (cell: unknown) => number | undefined {
  const [isMissing, codes] = [missingTest(na), missingNumbers(na)];
  const isNumber = reading.type === "number";
  const hasPoint = isNumber && reading.decimal !== ",";
  const unreadable = isNumber && reading.lenient ? Number.NaN : undefined;
  const read = (cell: unknown): number | undefined => {
    if (cell === null || cell === undefined || Number.isNaN(cell)) return Number.NaN;
    if (typeof cell === "number" || typeof cell === "boolean") return isNumber ? Number(cell) : undefined;
    if (cell instanceof Date) return isNumber ? undefined : cell.getTime() / MILLISECONDS_PER_DAY;
    if (typeof cell !== "string") return undefined;
    if (hasPoint && PLAIN_NUMBER.test(cell)) return Number(cell);
    const text = narrow(cell);
    if (isMissing(text) || (!na && PLACEHOLDER.test(text))) return Number.NaN;
    return isNumber ? numberIn(text, reading) : dateIn(text, reading);
  };
  return (cell) => {
    const value = read(typeof cell === "number" ? cell : plainCell(cell));
    if (value === undefined || Math.abs(value) === Number.POSITIVE_INFINITY) return unreadable;
    return isNumber && codes.includes(value) ? Number.NaN : value;
  };
}

/**
 * Reads cells as labels; compare them by `labelKey`. A missing cell gives "", and one that cannot be read `undefined`.
 * Under a reading of numbers or dates, the label is the value in its plainest form.
 *
 * @example
 * labelReader({ type: "text" })(" 1.10 "); // "1.10"
 */
export function labelReader(reading: Reading, na?: readonly string[]): (cell: unknown) => string | undefined {
  if (reading.type !== "text") {
    const [read, write] = [numberReader(reading, na), reading.type === "date" ? writeDate : String];
    return (cell) => {
      const value = read(cell);
      return value === undefined ? value : Number.isNaN(value) ? "" : write(value);
    };
  }
  const [isMissing, codes] = [missingTest(na ?? (reading.literal ? [] : undefined)), missingNumbers(na)];
  return (given) => {
    const cell = plainCell(given);
    if (typeof cell === "object" && cell !== null && !(cell instanceof Date)) return undefined;
    const text = tidy(cellText(cell));
    return isMissing(text) || (codes.length > 0 && codes.includes(Number(text))) ? "" : text;
  };
}

/** A cell as text; "" if it is missing. */
export function cellText(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? "" : writeDate(cell.getTime() / MILLISECONDS_PER_DAY);
  return cell === null || cell === undefined || Number.isNaN(cell) ? "" : String(cell);
}
