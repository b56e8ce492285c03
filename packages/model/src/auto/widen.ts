import { wordsOf } from "@shrinkfit/predict/internal";
import type { Column, Table } from "@shrinkfit/tables";
import { assignRoles, type Roles } from "../data/roles.js";
import type { ModelOptions } from "../types/options.js";

// Text with fewer distinct cells than this, or with more rows for each, is a category however long its labels.
const LEAST_TEXTS = 20;
const MOST_COPIES = 10;
const LEAST_WORDS = 2.5;
const TEXTS_READ = 20;

function isProse(column: Column): boolean {
  if (column.type !== "text") return false;
  const { levels, codes } = column;
  if (levels.length < LEAST_TEXTS) return false;
  if (codes.reduce((filled, code) => filled + Number(code >= 0), 0) > MOST_COPIES * levels.length) return false;
  const read = Array.from({ length: TEXTS_READ }, (_, k) => levels[Math.floor((k * levels.length) / TEXTS_READ)]);
  // Splitting words is slow to start, and keys and addresses have no need of it.
  if (read.every((cell) => /^[!-~]*$/.test(cell))) return false;
  const isOneWord = (word: string): boolean => !word.includes(" ") && /\p{L}/u.test(word);
  return read.flatMap(wordsOf).filter(isOneWord).length >= LEAST_WORDS * TEXTS_READ;
}

/** The columns of dates and of prose that the options leave to their usual kinds. */
export function passedOver(
  table: Table,
  { features, categorical, requests }: Roles,
): { calendar: string[]; text: string[] } {
  const named = requests.flatMap(({ columns }) => (columns.length === 1 ? columns : []));
  const taken = new Set([...categorical, ...named]);
  const free = new Set(features.filter((name) => !taken.has(name)));
  const paired = new Set(requests.flatMap(({ columns }) => columns));
  const namesOf = (test: (column: Column) => boolean): string[] =>
    table.columns.flatMap((column) => (free.has(column.name) && test(column) ? [column.name] : []));
  return {
    calendar: namesOf(({ type }) => type === "date"),
    text: namesOf((column) => !paired.has(column.name) && isProse(column)),
  };
}

/** The options with a calendar for each date and words for each text. `auto` makes its own curves and pairs. */
export function widened(table: Table, options: ModelOptions): ModelOptions {
  const { calendar, text } = passedOver(table, assignRoles(table, options));
  return {
    ...options,
    curves: undefined,
    pairs: undefined,
    calendar: [...(options.calendar ?? []), ...calendar],
    text: [...(options.text ?? []), ...text],
  };
}
