import { format } from "d3-format";

const plain = format(",.4~r");
const whole = format(",.0f");
const scientific = format(".2~e");

function tidyExponent(text: string): string {
  return text.replace("e-", "e−").replace("e+", "e");
}

/** About four significant digits, in plain notation for as long as that is short. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e7)) return tidyExponent(scientific(value));
  return size >= 1000 ? whole(value) : plain(value);
}

const abbreviated = format("~s");
const terse = format(".3~e");

/** An axis label that fits a narrow margin. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e12)) return tidyExponent(terse(value));
  return size >= 1e4 && value % 100 === 0 ? abbreviated(value) : format("~r")(value);
}

/** Shortens from the middle, since a feature's level or power is at its end. */
export function shorten(text: string, length: number): string {
  const letters = [...text];
  if (letters.length <= length) return text;
  const tail = Math.floor((length - 1) / 2);
  return `${letters.slice(0, length - 1 - tail).join("")}…${letters.slice(-tail).join("")}`;
}

export function capitalized(text: string): string {
  return text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** A share as a percentage with at most one decimal, such as "12.5%". */
export const formatPercent: (share: number) => string = format(".1~%");

/** A share as a percentage, for a column of numbers. */
export function percent(share: number): number {
  return Math.round(1000 * share) / 10;
}

/** The end of a caption, if a list was cut short. */
export function firstOf(shown: number, total: number): string {
  return shown < total ? ` The first ${shown} of ${formatNumber(total)}.` : "";
}
