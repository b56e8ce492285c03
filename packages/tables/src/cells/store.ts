import { MILLISECONDS_PER_DAY, plainCell, writeDate } from "@shrinkfit/cells";
import { Arena } from "./arena.js";
import { addNumber } from "./digits.js";
import { Shape, type StoredCells, textPosition } from "./shape.js";

/** Past this many distinct texts, a column is no category, and looking for repeats costs more than it saves. */
export const MOST_INDEXED = 100_000;

const NO_VALUES = new Float64Array(0);
const NO_SHAPES = new Uint8Array(0);

const holdsNumbers = (cells: ArrayLike<unknown>): cells is ArrayLike<number> =>
  ArrayBuffer.isView(cells) && typeof (cells as ArrayLike<unknown>)[0] === "number";

/** A growing column of cells. */
export class CellStore implements StoredCells {
  values: Float64Array = NO_VALUES;
  shapes: Uint8Array = NO_SHAPES;
  texts: string[] = ["NA"];
  length = 0;
  typed = 0;
  readonly #arena: Arena;
  #positions: Map<string, number> | undefined;

  constructor(arena: Arena = new Arena()) {
    this.#arena = arena;
  }

  /** Makes room for `needed` cells, and for `expected` if it has to grow. */
  reserve(needed: number, expected = 0): void {
    if (needed <= this.values.length) return;
    const { values, shapes } = this;
    this.values = this.#arena.take(Float64Array, Math.max(needed, expected, Math.ceil(values.length * 1.5)));
    this.shapes = this.#arena.take(Uint8Array, this.values.length);
    if (this.length === 0) return;
    this.values.set(values.subarray(0, this.length));
    this.shapes.set(shapes.subarray(0, this.length));
  }

  /** Adds missing cells up to `length`. */
  pad(length: number): void {
    if (length <= this.length) return;
    this.values.fill(Number.NaN, this.length, length);
    this.length = length;
  }

  addAll(cells: ArrayLike<unknown>): void {
    if (holdsNumbers(cells)) {
      this.values.set(cells, this.length);
      this.length += cells.length;
      this.typed += cells.length;
    } else for (let i = 0; i < cells.length; i++) this.add(cells[i]);
  }

  /** Adds `count` cells of another store: that at `start`, and each `step`th after it. */
  addStored(from: StoredCells, start: number, count: number, step = 1): void {
    const { values, shapes } = this;
    const { values: fromValues, shapes: fromShapes } = from;
    const end = this.length + count;
    for (let i = this.length, k = start; i < end; i++, k += step) {
      const shape = fromShapes[k];
      const value = fromValues[k];
      shapes[i] = shape;
      values[i] = shape === Shape.text && value > 0 ? this.#positionOf(from.texts[value]) : value;
    }
    this.length = end;
  }

  /** Adds the first `count` cells of another store, and returns where each of its texts now is. */
  addWhole(from: StoredCells, count: number): Int32Array {
    const { values, shapes, length: start } = this;
    values.set(from.values.subarray(0, count), start);
    shapes.set(from.shapes.subarray(0, count), start);
    this.length += count;
    const positions = Int32Array.from(from.texts, (text, k) => (k === 0 ? 0 : this.#positionOf(text)));
    if (positions.length === 1) return positions;
    for (let i = start; i < this.length; i++)
      if (shapes[i] === Shape.text && values[i] > 0) values[i] = positions[values[i]];
    return positions;
  }

  add(cell: unknown): void {
    if (typeof cell === "number") this.#put(cell, Shape.number);
    else if (typeof cell === "string") {
      if (!addNumber(cell, this)) this.addText(cell);
    } else if (cell === null || cell === undefined) this.#put(Number.NaN, Shape.number);
    else if (cell instanceof Date) {
      const days = cell.getTime() / MILLISECONDS_PER_DAY;
      this.#put(days, Number.isNaN(days) ? Shape.number : Shape.date);
    } else if (typeof cell === "bigint" && Math.abs(Number(cell)) < 2 ** 53) this.#put(Number(cell), Shape.number);
    else if (typeof cell === "boolean") this.addText(String(cell));
    else {
      const plain = plainCell(cell);
      if (plain === cell) this.#put(Number.NaN, Shape.nested);
      else this.add(plain);
    }
  }

  /** Adds text as it is written, even if it is a number. */
  addText(cell: string): void {
    if (cell === "") this.#put(Number.NaN, Shape.number);
    else this.#put(cell === "NA" ? Number.NaN : this.#positionOf(cell), Shape.text);
  }

  #put(value: number, shape: number): void {
    this.values[this.length] = value;
    this.shapes[this.length++] = shape;
  }

  #positionOf(text: string): number {
    this.#positions ??= new Map();
    let position = this.#positions.get(text);
    if (position === undefined) {
      position = this.texts.push(text) - 1;
      if (position < MOST_INDEXED) this.#positions.set(text, position);
    }
    return position;
  }
}

/** Cell i as text. */
export function spelling({ values, shapes, texts }: StoredCells, i: number): string {
  const shape = shapes[i];
  const value = values[i];
  if (shape === Shape.text) return texts[textPosition(value)];
  if (Number.isNaN(value)) return "";
  if (shape === Shape.date) return writeDate(value);
  const decimals = shape % Shape.comma;
  const text = shape === Shape.number || shape >= Shape.longPoint ? String(value) : value.toFixed(decimals);
  return shape >= Shape.comma && shape !== Shape.longPoint ? text.replace(".", ",") : text;
}
