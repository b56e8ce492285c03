/** What a terminal would obey, and not show: control characters, and the marks that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** The text with JSON's escapes in place of what a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

function plain(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  // JSON has no infinity, and null would not say which one it was.
  return value === Number.POSITIVE_INFINITY || value === Number.NEGATIVE_INFINITY ? String(value) : value;
}

export function toJson(value: unknown): string {
  return `${printableLines(JSON.stringify(value, plain, 2))}\n`;
}
