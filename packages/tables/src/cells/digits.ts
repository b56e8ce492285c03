import { Shape, type StoredCells } from "./shape.js";

const SPACE = 0x20;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LETTER_E = 0x65;
const LOWER_CASE = 0x20;

/** Up to 15 digits and a power of ten up to 22 are both exact, so their quotient is correctly rounded. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** So many digits fit in a 32-bit integer, which is quicker to work with than a double. */
const INTEGER_DIGITS = 9;

/** Up to so many, the sums that `divide` takes to be exact are so. */
const MOST_DIGITS = 28;

const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 < 10;

/** What rounding takes from a × b, exactly (Dekker, 1971). */
function productError(a: number, b: number): number {
  const splitter = 2 ** 27 + 1;
  const aHigh = a * splitter - (a * splitter - a);
  const bHigh = b * splitter - (b * splitter - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** (high × shift + low) / divisor, worked in twice a double's precision. NaN if even that cannot say how it rounds. */
function divide(high: number, shift: number, low: number, divisor: number): number {
  const rest = productError(high, shift) + low;
  const sum = high * shift + rest;
  const quotient = sum / divisor;
  const remainder = sum - quotient * divisor - productError(quotient, divisor) + (rest - (sum - high * shift));
  const value = quotient + (remainder / divisor) * (1 + 1e-9);
  return value === quotient + (remainder / divisor) * (1 - 1e-9) ? value : Number.NaN;
}

/** The digits from `start` to `end`, without their mark, times 10^power. */
function parseSlowly(bytes: Uint8Array, start: number, end: number, power: number): number {
  let digits = "";
  for (let i = start; i < end; i++) if (isDigit(bytes[i])) digits += bytes[i] - ZERO;
  return Number(`${digits}e${power}`);
}

/**
 * Finishes a number that has more digits from `next` on, or an exponent. It starts at `start`, has its decimal mark at
 * `mark`, and its digits so far are in cell `at`.
 */
function scanLong(bytes: Uint8Array, start: number, mark: number, next: number, into: StoredCells, at: number): number {
  let i = next;
  let low = 0;
  for (; isDigit(bytes[i]); i++) low = low * 10 + (bytes[i] - ZERO);
  const end = i;
  const decimals = end - mark - 1;
  let exponent = 0;
  if ((bytes[i] | LOWER_CASE) === LETTER_E) {
    const sign = bytes[++i];
    if (sign === MINUS || sign === PLUS) i++;
    if (!isDigit(bytes[i])) return -1;
    while (isDigit(bytes[i])) exponent = exponent * 10 + (bytes[i++] - ZERO);
    if (sign === MINUS) exponent = -exponent;
  }
  const places = decimals - exponent;
  const isExact =
    mark - start <= EXACT_DIGITS &&
    end - next < EXACT_DIGITS &&
    end - start <= MOST_DIGITS &&
    places >= 0 &&
    places < POWERS_OF_TEN.length;
  let size = isExact ? divide(into.values[at], POWERS_OF_TEN[end - next], low, POWERS_OF_TEN[places]) : Number.NaN;
  if (Number.isNaN(size)) size = parseSlowly(bytes, start, end, -places);
  into.values[at] = size * (1 - 2 * Number(bytes[start - 1] === MINUS));
  const isShort = i === end && end - start - 1 <= EXACT_DIGITS;
  const hasComma = bytes[mark] === COMMA;
  into.shapes[at] = isShort ? decimals + (hasComma ? Shape.comma : 0) : hasComma ? Shape.longComma : Shape.longPoint;
  return Number.isFinite(size) ? i : -1;
}

/** Cells that are being written, of which `length` are done. */
export interface GrowingCells extends StoredCells {
  length: number;
}

/**
 * Adds numbers such as `-12`, `1.5`, `1,5` or `1.5e-3`, exactly as `Number` reads them, until there are `most` cells.
 * Each must be followed by the separator, or the last by `closer`. It stops before any other cell, and before what may
 * be a code (`007`, `2E3`, 16 digits), and returns where. A line end must follow in `bytes`.
 */
export function scanNumbers(
  bytes: Uint8Array,
  from: number,
  separator: number,
  closer: number,
  into: GrowingCells,
  most: number,
): number {
  const { values, shapes } = into;
  let position = from;
  let at = into.length;
  for (; at < most; at++) {
    let i = position;
    while (bytes[i] === SPACE) i++;
    // Signs come at random, so a branch on them would often be mispredicted.
    const minus = Number(bytes[i] === MINUS);
    i += minus | Number(bytes[i] === PLUS);
    const start = i;
    let mantissa = 0;
    let byte = bytes[i];
    for (; isDigit(byte); byte = bytes[++i]) mantissa = mantissa * 10 + (byte - ZERO);
    const mark = i;
    const whole = mark - start;
    if (whole > 1 && bytes[start] === ZERO) break;
    const hasComma = byte === COMMA && separator !== COMMA;
    let decimals = 0;
    let isLong = false;
    if (hasComma || byte === POINT) {
      const last = mark + Math.min(INTEGER_DIGITS, EXACT_DIGITS - whole);
      let fraction = 0;
      for (byte = bytes[++i]; isDigit(byte) && i <= last; byte = bytes[++i])
        fraction = (fraction * 10 + byte - ZERO) | 0;
      decimals = i - mark - 1;
      mantissa = mantissa * POWERS_OF_TEN[decimals] + fraction;
      if (decimals === 0 && !isDigit(byte)) break;
      isLong = isDigit(byte) || (byte | LOWER_CASE) === LETTER_E;
    } else if (whole === 0 || whole > EXACT_DIGITS) break;
    if (isLong) {
      values[at] = mantissa;
      i = scanLong(bytes, start, mark, i, into, at);
      if (i < 0) break;
    } else {
      values[at] = (mantissa / POWERS_OF_TEN[decimals]) * (1 - 2 * minus);
      shapes[at] = hasComma ? Shape.comma + decimals : decimals;
    }
    if (bytes[i] !== (at + 1 < most ? separator : closer)) break;
    position = i + 1;
  }
  into.length = at;
  return position;
}

const LONGEST = 64;
const END = 0;
const scratch = new Uint8Array(LONGEST + 1);

/** Adds a cell that is already text, if it is such a number. */
export function addNumber(cell: string, into: GrowingCells): boolean {
  const { length } = cell;
  if (length > LONGEST || cell.charCodeAt(0) > ZERO + 9) return false;
  for (let i = 0; i < length; i++) scratch[i] = Math.min(cell.charCodeAt(i), 0xff);
  scratch[length] = END;
  const at = into.length;
  if (scanNumbers(scratch, 0, -1, END, into, at + 1) === length + 1) return true;
  into.length = at;
  return false;
}
