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
/** NumPy's `savetxt` writes 19. */
const MOST_DIGITS = 19;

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
  const quotient = (high * shift) / divisor;
  const remainder = high * shift - quotient * divisor - productError(quotient, divisor);
  const correction = (remainder + (productError(high, shift) + low)) / divisor;
  const value = quotient + correction * (1 + 1e-9);
  return value === quotient + correction * (1 - 1e-9) ? value : Number.NaN;
}

/** The digits from `start` to `end`, without their mark, times 10^power. */
function scaledDigits(bytes: Uint8Array, start: number, end: number, power: number): number {
  let high = 0;
  let low = 0;
  let lowDigits = 0;
  for (let i = start; i < end; i++) {
    if (!isDigit(bytes[i])) continue;
    if (high < 1e14) high = high * 10 + (bytes[i] - ZERO);
    else {
      low = low * 10 + (bytes[i] - ZERO);
      lowDigits++;
    }
  }
  const isQuick = power <= 0 && -power < POWERS_OF_TEN.length && lowDigits <= MOST_DIGITS - EXACT_DIGITS;
  const value = isQuick ? divide(high, POWERS_OF_TEN[lowDigits], low, POWERS_OF_TEN[-power]) : Number.NaN;
  if (!Number.isNaN(value)) return value;
  let digits = "";
  for (let i = start; i < end; i++) if (isDigit(bytes[i])) digits += bytes[i] - ZERO;
  return Number(`${digits}e${power}`);
}

/** Finishes a number with many digits, from `start` to `end`, or with an exponent after them. */
function scanLong(
  bytes: Uint8Array,
  start: number,
  end: number,
  decimals: number,
  values: Float64Array,
  at: number,
): number {
  let i = end;
  let exponent = 0;
  if ((bytes[i] | LOWER_CASE) === LETTER_E) {
    const sign = bytes[++i];
    if (sign === MINUS || sign === PLUS) i++;
    if (!isDigit(bytes[i])) return -1;
    while (isDigit(bytes[i])) exponent = exponent * 10 + (bytes[i++] - ZERO);
    if (sign === MINUS) exponent = -exponent;
  }
  const size = scaledDigits(bytes, start, end, exponent - decimals);
  values[at] = bytes[start - 1] === MINUS ? -size : size;
  return Number.isFinite(size) ? i : -1;
}

/**
 * Reads `-12`, `1.5`, `1,5` or `1.5e-3` into cell `at`, exactly as `Number` would, and returns where it ends. It returns
 * -1 for anything else, and for what may be a code (`007`, `2E3`, 16 digits). A line end must follow in `bytes`.
 */
export function scanNumber(bytes: Uint8Array, from: number, separator: number, into: StoredCells, at: number): number {
  let i = from;
  while (bytes[i] === SPACE) i++;
  // Signs come at random, so a branch on them would often be mispredicted.
  const minus = Number(bytes[i] === MINUS);
  i += minus | Number(bytes[i] === PLUS);
  const start = i;
  let mantissa = 0;
  let byte = bytes[i];
  for (; isDigit(byte); byte = bytes[++i]) mantissa = mantissa * 10 + (byte - ZERO);
  const whole = i - start;
  if (whole > 1 && bytes[start] === ZERO) return -1;
  let decimals = 0;
  const hasComma = byte === COMMA && separator !== COMMA;
  if (hasComma || (byte === POINT && separator !== POINT)) {
    for (byte = bytes[++i]; isDigit(byte); byte = bytes[++i]) mantissa = mantissa * 10 + (byte - ZERO);
    decimals = i - start - whole - 1;
    if (decimals === 0) return -1;
    if (whole + decimals > EXACT_DIGITS || (byte | LOWER_CASE) === LETTER_E) {
      into.shapes[at] = hasComma ? Shape.longComma : Shape.longPoint;
      return scanLong(bytes, start, i, decimals, into.values, at);
    }
  } else if (whole === 0 || whole > EXACT_DIGITS) return -1;
  into.values[at] = (mantissa / POWERS_OF_TEN[decimals]) * (1 - 2 * minus);
  into.shapes[at] = hasComma ? Shape.comma + decimals : decimals;
  return i;
}

const LONGEST = 64;
const scratch = new Uint8Array(LONGEST + 1);

/** As `scanNumber`, for a whole cell that is already text. */
export function readNumber(cell: string, into: StoredCells, at: number): boolean {
  const { length } = cell;
  if (length > LONGEST || cell.charCodeAt(0) > ZERO + 9) return false;
  for (let i = 0; i < length; i++) scratch[i] = Math.min(cell.charCodeAt(i), 0xff);
  scratch[length] = 0;
  return scanNumber(scratch, 0, -1, into, at) === length;
}
