import type { Reading } from "@shrinkfit/cells";
import { type Message, quote, text } from "@shrinkfit/core";
import { at } from "../place.js";
import type { Clue } from "./classify.js";
import type { Sighting, Tally } from "./tally.js";

/** A choice between two ways of writing: the decimal mark, or the order of day and month. */
export interface Convention {
  option: "decimal" | "dateOrder";
  /** The readings that it belongs to, and its name there. */
  type: Reading["type"];
  key: "decimal" | "order";
  /** Each way is also the clue that proves it. */
  ways: readonly [Clue, Clue];
  unclear: readonly Clue[];
  words: Partial<Record<Clue, string>>;
  /** What an unclear cell means in each way. */
  meanings(cell: string): [string, string];
}

export const CONVENTIONS: readonly Convention[] = [
  {
    option: "decimal",
    type: "number",
    key: "decimal",
    ways: [".", ","],
    unclear: ["1,234", "1.234"],
    words: { ".": "a decimal point", ",": "a decimal comma" },
    meanings(cell: string): [string, string] {
      const [whole, fraction] = [cell.replace(/[.,]/, ""), cell.replace(",", ".")];
      return cell.includes(",") ? [whole, fraction] : [fraction, whole];
    },
  },
  {
    option: "dateOrder",
    type: "date",
    key: "order",
    ways: ["dmy", "mdy"],
    unclear: ["1/2"],
    words: { dmy: "the day first", mdy: "the month first" },
    meanings: () => ["day and month", "month and day"],
  },
];

export function wayOf({ key }: Convention, reading: Reading | undefined): Clue | undefined {
  return (reading as Partial<Record<Convention["key"], Clue>> | undefined)?.[key];
}

/** Where a cell is, for a note. Notes are saved with a model, so they do not quote what may be someone's own. */
export function locate(column: string, sighting: Sighting): Message {
  return text`${at(sighting)}, column ${{ column }}`;
}

export function describe(column: string, sighting: Sighting): Message {
  return text`${locate(column, sighting)}: ${quote(sighting.cell)}`;
}

export interface Candidate {
  tally: Tally;
  /** The way that the column was written in an earlier file. */
  known: Clue | undefined;
}

export type Choice = { way: Clue | undefined; borrowed?: boolean } | { problem: () => Message };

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
  const inFile = ways.filter((way) => candidates.some(({ tally }) => tally.seen[way]));
  const shared = inFile.length === 1 ? inFile[0] : undefined;
  const changed = candidates.some(({ tally, known }) => shared && known && known !== shared && tally.seen[shared]);

  return ({ tally: { name, seen }, known }) => {
    const own = ways.filter((way) => seen[way]);
    const example = (way: Clue): Message => text`${describe(name, seen[way] as Sighting)} has ${words[way] as string}`;
    if (own.length === 2) {
      const other = seen[own[0]] as Sighting;
      return {
        problem: () => text`${example(own[1])}, but ${quote(other.cell)} (${at(other)}) has ${words[own[0]] as string}`,
      };
    }
    if (forced && own.length === 1 && own[0] !== forced) {
      return { problem: () => text`${example(own[0])}, but ${{ option, value: forced }} was given` };
    }
    const way = forced ?? own[0] ?? (changed ? undefined : known);
    if (way) return { way };
    const doubt = unclear.map((clue) => seen[clue]).find(Boolean);
    if (shared || !doubt) return { way: shared, borrowed: doubt !== undefined };
    const [first, second] = convention
      .meanings(doubt.cell)
      .map((meaning, k) => text`${meaning} (with ${{ option, value: ways[k] }})`);
    return { problem: () => text`${describe(name, doubt)} can be read as ${first} or ${second}` };
  };
}
