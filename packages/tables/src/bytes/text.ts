import { windows1252toString } from "@exodus/bytes/single-byte.js";
import { type Notice, note, text } from "@shrinkfit/core";
import type { Bytes } from "./stream.js";

/** The encoding of text that cannot be cut into cells as bytes. UTF-16 shows by its mark, or by its zero bytes. */
export function wideEncoding([a, b, c, d]: Uint8Array, given?: string): string | undefined {
  if (given) return new TextDecoder(given).encoding === "windows-1252" ? undefined : given;
  if ((a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0)) return "utf-16le";
  return (a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0) ? "utf-16be" : undefined;
}

export async function* toUtf8(bytes: Bytes, encoding: string): Bytes {
  const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
  for await (const block of bytes) yield encoder.encode(decoder.decode(block, { stream: true }));
  yield encoder.encode(decoder.decode());
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });
const NOT_UTF8 = note(
  "encoding",
  text`The file is not UTF-8, and is read as Windows-1252; ${{ option: "encoding" }} names another.`,
);

/** Whole characters as text. What is not UTF-8 is Windows-1252, whose `€` Node 20's own decoder gets wrong. */
export function decode(bytes: Uint8Array, notices: Notice[]): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    if (!notices.includes(NOT_UTF8)) notices.push(NOT_UTF8);
    return windows1252toString(bytes);
  }
}
