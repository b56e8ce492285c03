import { InvalidArgumentError } from "commander";

/** Commander passes a repeated flag's value so far as `earlier`. Ranges are checked by the libraries. */
export type Parser<Value> = (text: string, earlier: Value | undefined) => Value;

const LONGEST_RANGE = 100;

export function number(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text.replace(/^([+-]?)inf$/i, "$1Infinity"));
  if (Number.isNaN(value)) throw new InvalidArgumentError("Expected a number, such as 10, 0.5 or 1e-3.");
  return value;
}

/** Splits at commas. Double quotes, or a backslash before it, keep a comma in its item. */
export function names(text: string, earlier: string[] = []): string[] {
  const items = Array.from(text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?=,|$)|(?:\\,|[^,])+/g), ([bare, quoted]) =>
    quoted === undefined ? bare.replaceAll("\\,", ",").trim() : quoted.replaceAll('""', '"'),
  );
  return [...earlier, ...items];
}

/** A:B pairs of columns. A backslash before it keeps a colon in its name. */
export function columnPairs(text: string, earlier: string[][] = []): string[][] {
  const pairs = names(text).map((item) => item.split(/(?<!\\):/).map((name) => name.replaceAll("\\:", ":")));
  if (pairs.every(({ length }) => length === 2)) return [...earlier, ...pairs];
  throw new InvalidArgumentError("Expected A:B, such as latitude:longitude. Write a colon in a name as \\:");
}

export function numberOrText(text: string): number | string {
  return Number.isFinite(Number.parseFloat(text)) ? number(text) : text;
}

export function numbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(",").map(number)];
}

export function severalOf(choices: readonly string[]): Parser<string[]> {
  return (text, earlier) => {
    const chosen = names(text, earlier);
    if (chosen.length > 0 && chosen.every((name) => choices.includes(name))) return chosen;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
  };
}

/** The last sign counts, since a term may be called `League=N`. */
function pair(item: string): [string, number] {
  const sign = item.lastIndexOf("=");
  if (sign < 1) throw new InvalidArgumentError("Expected NAME=NUMBER, such as age=2.");
  return [item.slice(0, sign), number(item.slice(sign + 1))];
}

export function byName(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  return { ...earlier, ...Object.fromEntries(names(text).map(pair)) };
}

type Ranges = Record<string, [low: number, high: number]>;

/** NAME=LOW..HIGH pairs. */
export function ranges(text: string, earlier: Ranges = {}): Ranges {
  const pairs = names(text).map((item) => {
    const [, name, low, high] = /^(.+)=([^=]+?)\.\.([^=]+)$/.exec(item) ?? [];
    if (name === undefined) throw new InvalidArgumentError("Expected NAME=LOW..HIGH, such as age=0..100.");
    return [name, [number(low), number(high)]];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

/** One number for every feature, or NAME=NUMBER pairs. */
export function bound(text: string, earlier?: number | Record<string, number>): number | Record<string, number> {
  const named = text.includes("=");
  if (earlier !== undefined && named !== (typeof earlier === "object")) {
    throw new InvalidArgumentError("Give one number for every feature, or NAME=NUMBER pairs, but not both.");
  }
  return named ? byName(text, earlier as Record<string, number> | undefined) : number(text);
}

function range(item: string): number[] {
  const ends = /^(\d+)(?:\.\.(\d+))?$/.exec(item);
  const [first, last] = [Number(ends?.[1]), Number(ends?.[2] ?? ends?.[1])];
  if (!(first <= last && last - first < LONGEST_RANGE)) {
    throw new InvalidArgumentError(
      "Expected a degree (3), a range (1..10), a list (1,2,5) or a column's degree (age=3).",
    );
  }
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}

export interface Degrees {
  degree?: number[];
  degrees?: Record<string, number>;
}

/** Any mix of `3`, `1..10` and `age=3`. */
export function degrees(text: string, earlier: Degrees = {}): Degrees {
  const all = { ...earlier };
  for (const item of names(text)) {
    if (item.includes("=")) all.degrees = { ...all.degrees, ...Object.fromEntries([pair(item)]) };
    else all.degree = [...(all.degree ?? []), ...range(item)];
  }
  return all;
}

const SEPARATORS = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

export function separator(text: string): string {
  return SEPARATORS.get(text) ?? text;
}
