import type { Notice } from "@shrinkfit/core";
import { decode } from "../bytes/text.js";
import { type GrowingCells, scanNumbers } from "../cells/digits.js";
import { Shape } from "../cells/shape.js";
import { batchRows } from "./batch.js";
import { CR, LF } from "./lines.js";

const QUOTE = 0x22;
const NINE = 0x39;

/**
 * Reads delimited rows straight from their bytes, which is several times as fast as making a string of each cell. It
 * takes only rows that can mean one thing: of full width, on one line, with no quote inside a quoted cell, and with
 * something beyond the first cell. It stops at any other, which is left to the CSV parser.
 */
export class PlainRows implements GrowingCells {
  readonly values: Float64Array;
  readonly shapes: Uint8Array;
  texts: string[] = ["NA"];
  length = 0;
  rows = 0;
  /** The byte after a row's last cell. */
  #lineEnd = LF;
  readonly #width: number;
  readonly #separator: number;
  readonly #notices: Notice[];
  /** The text of the lines being read, once a cell needs it. */
  #text: string | undefined;

  constructor(width: number, separator: number, notices: Notice[]) {
    this.values = new Float64Array(batchRows(width) * width);
    this.shapes = new Uint8Array(this.values.length);
    this.#width = width;
    this.#separator = separator;
    this.#notices = notices;
  }

  get isFull(): boolean {
    return this.rows * this.#width === this.values.length;
  }

  clear(): void {
    this.rows = 0;
    this.texts = ["NA"];
  }

  /** Reads rows until it is full or one is not plain, and returns how many bytes they took. */
  scan(lines: Uint8Array): number {
    this.#text = undefined;
    let position = 0;
    while (position < lines.length && !this.isFull) {
      const next = this.#scanRow(lines, position);
      if (next < 0) break;
      position = next;
      this.rows++;
    }
    return position;
  }

  #scanRow(lines: Uint8Array, start: number): number {
    const first = this.rows * this.#width;
    const most = first + this.#width;
    this.length = first;
    let position = start;
    while (this.length < most) {
      position = scanNumbers(lines, position, this.#separator, this.#lineEnd, this, most);
      if (this.length === most) break;
      const end = this.#scanOther(lines, position);
      if (end < 0 || (lines[end] === this.#separator) !== this.length < most || !this.#endsCell(lines[end])) return -1;
      position = end + 1;
    }
    this.#lineEnd = lines[position - 1];
    if (this.#lineEnd === CR && lines[position++] !== LF) return -1;
    return this.#hasContent(first + 1, most - 1) ? position : -1;
  }

  #endsCell(byte: number): boolean {
    return byte === this.#separator || byte === LF || byte === CR;
  }

  /** Adds a cell that is empty, quoted or text, and returns where it ends. */
  #scanOther(lines: Uint8Array, position: number): number {
    const isQuoted = lines[position] === QUOTE;
    const start = position + Number(isQuoted);
    let end = start;
    if (!isQuoted) while (!this.#endsCell(lines[end])) end++;
    else for (; lines[end] !== QUOTE; end++) if (lines[end] === LF || lines[end] === CR) return -1;
    // A number comes here if it is quoted, or ends a row that is cut short or has another line end than the last.
    const separator = isQuoted ? -1 : this.#separator;
    const isNumber =
      lines[start] <= NINE && scanNumbers(lines, start, separator, lines[end], this, this.length + 1) > start;
    if (!isNumber) this.#putText(lines, start, end, this.length++);
    return end + Number(isQuoted);
  }

  #putText(lines: Uint8Array, start: number, end: number, at: number): void {
    const isNa = end - start === 2 && lines[start] === 0x4e && lines[start + 1] === 0x41;
    this.shapes[at] = start === end ? Shape.number : Shape.text;
    this.values[at] = start === end || isNa ? Number.NaN : this.texts.push(this.#slice(lines, start, end)) - 1;
  }

  #slice(lines: Uint8Array, start: number, end: number): string {
    this.#text ??= decode(lines, this.#notices);
    const isBytePerLetter = this.#text.length === lines.length;
    if (isBytePerLetter) return this.#text.slice(start, end);
    let ascii = "";
    for (let i = start; i < end; i++) {
      if (lines[i] > 0x7f || end - start > 12) return decode(lines.subarray(start, end), this.#notices);
      ascii += String.fromCharCode(lines[i]);
    }
    return ascii;
  }

  #hasContent(first: number, last: number): boolean {
    for (let at = first; at <= last; at++) {
      const value = this.values[at];
      if (!Number.isNaN(value) && (this.shapes[at] !== Shape.text || this.texts[value].trim() !== "")) return true;
    }
    return false;
  }
}
