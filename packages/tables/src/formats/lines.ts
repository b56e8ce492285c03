import { failure } from "@shrinkfit/core";
import { type Bytes, concat } from "../bytes/stream.js";
import { decode, toUtf8, wideEncoding } from "../bytes/text.js";
import { count, LIMITS } from "../limits.js";
import type { Context } from "./batch.js";

export const LF = 0x0a;
export const CR = 0x0d;
/** DOS programs end a file with it. */
const CTRL_Z = 0x1a;

export function checkRowLength(length: number, source: string): void {
  if (length <= LIMITS.rowLength) return;
  const message = `${source} has a row of over ${count(LIMITS.rowLength)} characters. Is a quote left open?`;
  throw failure("too-large", message, RangeError);
}

/** The input as UTF-8 or Windows-1252. */
export function narrowBytes({ bytes, head, options }: Context): Bytes {
  const encoding = wideEncoding(head, options.encoding);
  return encoding ? toUtf8(bytes, encoding) : bytes;
}

/** The same bytes, cut only after a line's end. Just the lines that straddle two blocks are copied. */
export async function* wholeLines(bytes: Bytes, source: string): Bytes {
  let held: Uint8Array[] = [];
  let heldLength = 0;
  for await (const block of bytes) {
    const first = block.indexOf(LF) + 1;
    // A final CR is held back, since its LF may open the next block.
    const end = first > 0 ? block.lastIndexOf(LF) + 1 : block.subarray(0, -2).lastIndexOf(CR) + 1;
    if (end > 0) {
      const start = held.length > 0 ? first || end : 0;
      if (start > 0) yield concat([...held, block.subarray(0, start)]);
      if (start < end) yield block.subarray(start, end);
      [held, heldLength] = [[], 0];
    }
    if (end < block.length) held.push(block.subarray(end));
    heldLength += block.length - end;
    checkRowLength(heldLength, source);
  }
  const rest = concat(held);
  const last = rest.at(-1) === CTRL_Z ? rest.subarray(0, -1) : rest;
  if (last.length > 0) yield concat([last, Uint8Array.of(LF)]);
}

function nextLine(lines: Uint8Array, start: number): number {
  let end = start;
  while (lines[end] !== LF && lines[end] !== CR) end++;
  let after = end;
  while (lines[after] === CR) after++;
  return (lines[after] === LF ? after : end) + 1;
}

/** The input after `options.skip` lines, in blocks of whole lines. */
export async function* lineBytes(context: Context): Bytes {
  let toSkip = context.options.skip ?? 0;
  for await (const lines of wholeLines(narrowBytes(context), context.source)) {
    let start = 0;
    for (; toSkip > 0 && start < lines.length; toSkip--) start = nextLine(lines, start);
    if (start < lines.length) yield lines.subarray(start);
  }
}

/** Whole lines as text, each ending in "\n". */
export function linesText(lines: Uint8Array, { notices }: Context): string {
  const text = decode(lines, notices);
  return text.includes("\r") ? text.replace(/\r*\n|\r/g, "\n") : text;
}

/** The text after `options.skip` lines, in blocks of whole lines. */
export async function* lineBlocks(context: Context): AsyncIterable<string> {
  for await (const lines of lineBytes(context)) yield linesText(lines, context);
}
