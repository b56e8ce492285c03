import type { Context } from "../formats/batch.js";
import { count, LIMITS } from "../limits.js";
import { type Bytes, concat } from "./stream.js";

/** UTF-16 shows by its byte-order mark, or by the zero byte of a first letter and a second. */
export function encodingOf([a, b, c, d]: Uint8Array): string | undefined {
  if ((a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0)) return "utf-16be";
  return undefined;
}

async function* decodeAs(bytes: Bytes, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding);
  for await (const block of bytes) yield decoder.decode(block, { stream: true });
  yield decoder.decode();
}

/** UTF-8, or Windows-1252 from the first block that is not UTF-8. Node 20's own decoder gets that one's `€` wrong. */
async function* decodeWestern(bytes: Bytes, notes: string[]): AsyncIterable<string> {
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  let windows: ((block: Uint8Array) => string) | undefined;
  const decode = async (block: Uint8Array): Promise<string> => {
    try {
      return windows ? windows(block) : utf8.decode(block);
    } catch {
      windows = (await import("@exodus/bytes/single-byte.js")).windows1252toString;
      notes.push("The file is not UTF-8, and is read as Windows-1252; `encoding` names another.");
      return windows(block);
    }
  };
  let held: Uint8Array[] = [];
  for await (const block of bytes) {
    // A block is cut after an ASCII byte, where no character can be split.
    const end = block.findLastIndex((byte) => byte < 0x80) + 1;
    if (end > 0) {
      yield await decode(concat([...held, block.subarray(0, end)]));
      held = [];
    }
    if (end < block.length) held.push(block.subarray(end));
  }
  yield await decode(concat(held));
}

export function checkRowLength(length: number, source: string): void {
  if (length <= LIMITS.rowLength) return;
  throw new RangeError(`${source} has a row of over ${count(LIMITS.rowLength)} characters. Is a quote left open?`);
}

/** The input as text, in pieces. */
export function decodeText({ bytes, head, options, notes }: Context): AsyncIterable<string> {
  const encoding = options.encoding ?? encodingOf(head);
  const western = !encoding || new TextDecoder(encoding).encoding === "windows-1252";
  return western ? decodeWestern(bytes, notes) : decodeAs(bytes, encoding);
}

/** The text after `options.skip` lines, in blocks of whole lines that each end in "\n". */
export async function* lineBlocks(context: Context): AsyncIterable<string> {
  let toSkip = context.options.skip ?? 0;
  const finish = (lines: string): string => {
    const text = lines.includes("\r") ? lines.replace(/\r*\n|\r/g, "\n") : lines;
    let start = 0;
    for (; toSkip > 0 && start < text.length; toSkip--) start = text.indexOf("\n", start) + 1;
    return text.slice(start);
  };
  let held = "";
  for await (const piece of decodeText(context)) {
    // A final "\r" is held back, since its "\n" may open the next piece.
    const end = (piece.includes("\n") ? piece.lastIndexOf("\n") : piece.slice(0, -2).lastIndexOf("\r")) + 1;
    if (end > 0) yield finish(held + piece.slice(0, end));
    held = end > 0 ? piece.slice(end) : held + piece;
    checkRowLength(held.length, context.source);
  }
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS programs end a file with Ctrl-Z.
  const last = held.replace(/\x1a$/, "");
  if (last) yield finish(`${last}\n`);
}
