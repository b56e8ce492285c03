import { quote } from "../names.js";
import type { Reading } from "../table.js";
import type { Clue } from "./classify.js";
import type { Sighting, Tally } from "./tally.js";

/** A choice between two ways of writing: the decimal mark, or the order of day and month. */
export interface Convention {
  option: "decimal" | "dateOrder";
  /** Each way is also the clue that proves it. */
  ways: readonly [Clue, Clue];
  unclear: readonly Clue[];
  words: Partial<Record<Clue, string>>;
  /** The two things that an unclear cell can mean, and the options that choose. */
  question(cell: string): string;
  wayOf(reading: Reading | undefined): Clue | undefined;
}

export const DECIMAL: Convention = {
  option: "decimal",
  ways: [".", ","],
  unclear: ["1,234", "1.234"],
  words: { ".": "a decimal point", ",": "a decimal comma" },
  question(cell) {
    const [whole, fraction] = [cell.replace(/[.,]/, ""), cell.replace(",", ".")];
    const [point, comma] = cell.includes(",") ? [whole, fraction] : [fraction, whole];
    return `${point} (with \`decimal: .\`) or ${comma} (with \`decimal: ,\`)`;
  },
  wayOf: (reading) => (reading?.type === "number" ? reading.decimal : undefined),
};

export const DATE_ORDER: Convention = {
  option: "dateOrder",
  ways: ["dmy", "mdy"],
  unclear: ["1/2"],
  words: { dmy: "the day first", mdy: "the month first" },
  question: () => "day and month (with `dateOrder: dmy`) or month and day (with `dateOrder: mdy`)",
  wayOf: (reading) => (reading?.type === "date" ? reading.order : undefined),
};

export function describe(name: string, { cell, where }: Sighting): string {
  return `${where}, column ${quote(name)}: ${quote(cell)}`;
}

export interface Candidate {
  tally: Tally;
  /** The way that the column was written in an earlier file. */
  known: Clue | undefined;
}

export type Choice = { way: Clue | undefined; borrowed?: boolean } | { problem: string };

/**
 * Chooses each column's way. In order: the option, the column's own cells, its known reading (unless another column
 * shows that this file differs from the earlier one), and the way on which the file's other columns agree.
 */
export function chooser(
  convention: Convention,
  candidates: readonly Candidate[],
  forced: Clue | undefined,
): (candidate: Candidate) => Choice {
  const { option, ways, unclear, words } = convention;
  const proven = ({ seen }: Tally): Clue[] => ways.filter((way) => seen[way]);
  const inFile = new Set(candidates.flatMap(({ tally }) => proven(tally)));
  const shared = inFile.size === 1 ? [...inFile][0] : undefined;
  const changed = candidates.some(({ tally, known }) => shared && known && known !== shared && tally.seen[shared]);

  return ({ tally, known }) => {
    const { name, seen } = tally;
    const own = proven(tally);
    const example = (way: Clue): string => `${describe(name, seen[way] as Sighting)} has ${words[way]}`;
    if (own.length === 2) {
      const { where, cell } = seen[own[0]] as Sighting;
      return { problem: `${example(own[1])}, but ${quote(cell)} (${where}) has ${words[own[0]]}` };
    }
    if (forced && own.length === 1 && own[0] !== forced) {
      return { problem: `${example(own[0])}, but \`${option}: ${forced}\` was given` };
    }
    const way = forced ?? own[0] ?? (changed ? undefined : known);
    if (way) return { way };
    const doubt = unclear.map((clue) => seen[clue]).find(Boolean);
    if (shared || !doubt) return { way: shared, borrowed: doubt !== undefined };
    return { problem: `${describe(name, doubt)} can be read as ${convention.question(doubt.cell)}` };
  };
}
