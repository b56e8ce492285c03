import { MILLISECONDS_PER_DAY, writeDate } from "@shrinkfit/cells";

/**
 * How a cell was written. Below `comma` it is the count of digits after a decimal point, and from `comma` up to
 * `longPoint` that after a decimal comma. With the value, it gives back the cell's text.
 */
export const Shape = {
  comma: 16,
  /** With an exponent, or more digits than a double holds. */
  longPoint: 32,
  longComma: 33,
  /** A number in a typed format, which has no decimal mark. */
  number: 34,
  date: 35,
  /** The value is a position in `texts`. */
  text: 36,
  /** A list or binary data. */
  nested: 37,
  missing: 38,
} as const;

/** Up to 15 digits and a power of ten are both exact, so their quotient is correctly rounded. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
/** Past this many distinct texts, looking for repeats costs more than it saves. */
const MOST_INDEXED = 100_000;
const [SPACE, PLUS, COMMA, MINUS, POINT, ZERO, LETTER_E] = Array.from(" +,-.0e", (letter) => letter.charCodeAt(0));

/** A column whose type is not yet known, in nine bytes a cell: it keeps no string for a plainly written number. */
export class CellStore {
  values = new Float64Array(0);
  shapes = new Uint8Array(0);
  length = 0;
  readonly texts: string[] = [];
  #positions: Map<string, number> | undefined;

  /** Makes room for `needed` cells, and for `expected` if it has to grow. */
  reserve(needed: number, expected = 0): void {
    if (needed <= this.values.length) return;
    const { values, shapes } = this;
    this.values = new Float64Array(Math.max(needed, expected, Math.ceil(values.length * 1.5)));
    this.shapes = new Uint8Array(this.values.length);
    this.values.set(values);
    this.shapes.set(shapes);
  }

  /** Adds missing cells up to `length`. */
  pad(length: number): void {
    this.reserve(length);
    if (length <= this.length) return;
    this.values.fill(Number.NaN, this.length, length);
    this.shapes.fill(Shape.missing, this.length, length);
    this.length = length;
  }

  addAll(cells: ArrayLike<unknown>): void {
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      if (typeof cell === "number" && Number.isFinite(cell)) this.#put(cell, Shape.number);
      else this.add(cell);
    }
  }

  add(cell: unknown): void {
    if (typeof cell === "string") {
      if (!this.#addPlainNumber(cell)) this.#addText(cell);
    } else if (cell === null || cell === undefined || Number.isNaN(cell)) this.#put(Number.NaN, Shape.missing);
    else if (Number.isFinite(cell)) this.#put(cell as number, Shape.number);
    else if (typeof cell === "bigint" && Number.isSafeInteger(Number(cell))) this.#put(Number(cell), Shape.number);
    else if (cell instanceof Date) {
      const days = cell.getTime() / MILLISECONDS_PER_DAY;
      this.#put(days, Number.isNaN(days) ? Shape.missing : Shape.date);
    } else if (typeof cell === "object") this.#put(Number.NaN, Shape.nested);
    else this.#addText(String(cell));
  }

  /** Cell i as text. */
  spelling(i: number): string {
    const shape = this.shapes[i];
    const value = this.values[i];
    if (shape < Shape.comma) return value.toFixed(shape);
    if (shape < Shape.longPoint) return value.toFixed(shape - Shape.comma).replace(".", ",");
    if (shape === Shape.longComma) return String(value).replace(".", ",");
    if (shape === Shape.date) return writeDate(value);
    if (shape === Shape.text) return this.texts[value];
    return shape < Shape.date ? String(value) : "";
  }

  #put(value: number, shape: number): void {
    this.values[this.length] = value;
    this.shapes[this.length++] = shape;
  }

  #addText(cell: string): void {
    if (cell === "") {
      this.#put(Number.NaN, Shape.missing);
      return;
    }
    this.#positions ??= new Map();
    let position = this.#positions.get(cell);
    if (position === undefined) {
      position = this.texts.push(cell) - 1;
      if (position < MOST_INDEXED) this.#positions.set(cell, position);
    }
    this.#put(position, Shape.text);
  }

  /** Takes `-12`, `1.5`, `1,5` and `1.5e-3`. It leaves what may be a code (`007`, `2E3`, 16 digits) to be kept as text. */
  #addPlainNumber(cell: string): boolean {
    const end = cell.length;
    let i = 0;
    while (i < end && cell.charCodeAt(i) === SPACE) i++;
    if (i === end) return false;
    const sign = cell.charCodeAt(i);
    if (sign === MINUS || sign === PLUS) i++;
    const start = i;
    let mantissa = 0;
    let mark = -1;
    for (; i < end; i++) {
      const code = cell.charCodeAt(i);
      if (code >= ZERO && code <= ZERO + 9) mantissa = mantissa * 10 + (code - ZERO);
      else if (mark < 0 && (code === POINT || code === COMMA)) mark = i;
      else break;
    }
    const whole = (mark < 0 ? i : mark) - start;
    const decimals = mark < 0 ? 0 : i - mark - 1;
    if ((mark < 0 ? whole : decimals) === 0 || (whole > 1 && cell.charCodeAt(start) === ZERO)) return false;
    const comma = mark >= 0 && cell.charCodeAt(mark) === COMMA;
    if (i === end && whole + decimals <= EXACT_DIGITS) {
      const size = mantissa / POWERS_OF_TEN[decimals];
      this.#put(sign === MINUS ? -size : size, comma ? Shape.comma + decimals : decimals);
      return true;
    }
    if (mark < 0 || (i < end && (cell.charCodeAt(i) | 32) !== LETTER_E)) return false;
    const value = Number(comma ? cell.replace(",", ".") : cell);
    if (!Number.isFinite(value)) return false;
    this.#put(value, comma ? Shape.longComma : Shape.longPoint);
    return true;
  }
}

/** Whether a plain number such as `1.234` could as well be a whole number with its thousands set off. */
export function mayBeGrouped(shape: number, value: number): boolean {
  return (shape === 3 || shape === Shape.comma + 3) && Math.abs(value) >= 1 && Math.abs(value) < 1000;
}
