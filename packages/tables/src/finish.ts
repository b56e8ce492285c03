import { type Message, type Notice, note, sentences, text, warning, word } from "@shrinkfit/core";
import type { Gathered } from "./builder.js";
import { convert, survives } from "./cells/convert.js";
import { Shape } from "./cells/shape.js";
import { claimsTotal, countSummaries, MOST_SUMMARIES } from "./cells/summaries.js";
import { type Cells, type Tally, tally } from "./cells/tally.js";
import type { ReadOptions } from "./options.js";
import type { Steps } from "./pace.js";
import { at, type Place } from "./place.js";
import { mergeProfiles, type Profile } from "./profile.js";
import { settleProfile } from "./settle.js";
import type { Chunk, Column, UnreadableColumn } from "./table.js";

export interface Finish {
  options: ReadOptions;
  notices: readonly Notice[];
  /** The profile of the file's earlier rows. */
  before: Profile;
  /** Whether the last rows may sum up the others. */
  summaries: boolean;
  /** Those of all the rows, if they are known already. */
  tallies?: Tally[];
}

/** Rows of totals show in the first columns, however many there are. */
const COLUMNS_SEEN = 200;

/** A column's cells as they were written. */
export interface Written extends Cells {
  /** Whether `1.234` was taken for a decimal only because it usually is one. */
  guessed?: boolean;
  given?: Pick<ReadOptions, "decimal" | "dateOrder">;
}

/** Kept for `withReadings`, where a column was read without a known reading and its values have lost the spelling. */
export const WRITTEN = new WeakMap<Column, Written>();

export function unreadable(name: string, cause: Message): UnreadableColumn {
  return { type: "unreadable", name, problem: word(cause), cause };
}

/** Whether the text of a row occurs before row `end`, or in a table that short, before its own. */
function recurs({ store: { values, shapes } }: Cells, row: number, end: number): boolean {
  if (shapes[row] !== Shape.text) return false;
  return values.subarray(0, end || row).some((value, i) => value === values[row] && shapes[i] === Shape.text);
}

function summariesNote(rowNumbers: Float64Array): Notice {
  const [first, last] = [rowNumbers[0], rowNumbers[rowNumbers.length - 1]];
  const keep = { option: "keepTotals" };
  return note(
    "summary-rows",
    first === last
      ? text`Row ${first} holds the column sums or means and is left out; ${keep} keeps it.`
      : text`Rows ${first} to ${last} sum up the columns and are left out; ${keep} keeps them.`,
  );
}

/** Gives each column the type that all its cells point to. */
export function* finish(gathered: Gathered, { options, before, summaries, ...given }: Finish): Steps<Chunk> {
  const { columns: cells, rowNumbers } = gathered;
  const { name: source, na, decimal, dateOrder } = options;
  const locate = (row: number): Place => ({ source, row: rowNumbers[row] });
  const extended = (rows: number, columns: Tally[]): Profile =>
    mergeProfiles(before, { rows, semicolons: false, columns });
  function* profileOf(rows: number): Steps<Profile> {
    const columns: Tally[] = [];
    for (const column of cells) {
      columns.push(tally(column, 0, rows, locate));
      yield;
    }
    return extended(rows, columns);
  }

  let { rows } = gathered;
  let profile = given.tallies ? extended(rows, given.tallies) : yield* profileOf(rows);
  const notices = [...given.notices];
  if (summaries) {
    const first = Math.max(0, rows - MOST_SUMMARIES);
    const last = Array.from({ length: rows - first }, (_, k) =>
      cells.slice(0, COLUMNS_SEEN).map((column) => ({
        ...tally(column, first + k, first + k + 1, locate),
        recurs: recurs(column, first + k, first),
      })),
    );
    rows -= countSummaries(profile.columns.slice(0, COLUMNS_SEEN), profile.rows, last);
    if (rows === gathered.rows && claimsTotal(last.at(-1) ?? [])) {
      const doubt =
        "is labelled as a total, but is not the sum of the rows above. It is read as data, as are any subtotals";
      notices.push(warning("unmatched-total", text`${at(locate(rows - 1))} ${doubt}.`));
    }
  }
  if (rows < gathered.rows) {
    notices.push(summariesNote(rowNumbers.subarray(rows, gathered.rows)));
    profile = yield* profileOf(rows);
  }

  const settled = settleProfile(profile, options);
  const isMarkInDoubt = !decimal && !profile.columns.some(({ seen }) => seen["."]);
  const columns: Column[] = [];
  for (const [j, own] of cells.entries()) {
    const reading = settled.readings.get(own.name);
    const column = reading
      ? convert(own, rows, reading, profile.columns[j])
      : unreadable(own.name, settled.causes.get(own.name) as Message);
    const { seen } = profile.columns[j];
    const guessed = isMarkInDoubt && seen["1.234"] !== undefined;
    const isLossy = column.type !== "text" || seen.NA !== undefined;
    if (isLossy && survives(own) && !options.readings)
      WRITTEN.set(column, { ...own, guessed, given: { decimal, dateOrder } });
    columns.push(column);
    yield;
  }
  notices.push(...settled.notices);
  return {
    rows,
    columns,
    notices,
    notes: sentences(notices, "note"),
    source,
    na,
    rowNumbers: rowNumbers.subarray(0, rows),
    verbatim: options.verbatim && gathered.verbatim.map((texts) => texts.slice(0, rows)),
    profile,
  };
}
