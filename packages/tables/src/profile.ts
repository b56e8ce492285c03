import type { Clue } from "./cells/classify.js";
import { type Candidate, chooser, DATE_ORDER, DECIMAL, describe } from "./cells/conventions.js";
import { mergeTallies, type Tally } from "./cells/tally.js";
import { listNames, nameIndex, quote } from "./names.js";
import type { CellOptions } from "./options.js";
import type { Reading } from "./table.js";

/** What the rows so far reveal about how to read each column. It is plain JSON, and its size does not grow with rows. */
export interface Profile {
  rows: number;
  /** Semicolons between fields suggest a country where `1.234` is a whole number. */
  semicolons: boolean;
  columns: Tally[];
}

export interface Settlement {
  readings: Map<string, Reading>;
  /** Why each of the other columns has no safe reading. */
  problems: Map<string, string>;
  notes: string[];
}

/** The profile of the rows of both. Columns match by name. */
export function mergeProfiles(a: Profile, b: Profile): Profile {
  const columns = new Map(a.columns.map((column) => [column.name, column]));
  for (const column of b.columns) {
    const earlier = columns.get(column.name);
    columns.set(column.name, earlier ? mergeTallies(earlier, column) : column);
  }
  return { rows: a.rows + b.rows, semicolons: a.semicolons || b.semicolons, columns: [...columns.values()] };
}

/** A column this full of numbers, or of dates, is not a category: its other cells are mistakes. */
const MOSTLY = 0.9;

function inferType({ numbers, dates, texts, seen }: Tally): Reading["type"] {
  const filled = numbers + dates + texts;
  if (filled === 0) return seen.placeholder ? "text" : "number";
  if (numbers >= MOSTLY * filled) return seen.padded ? "text" : "number";
  return dates >= MOSTLY * filled ? "date" : "text";
}

function findProblem({ name, seen, currencies }: Tally, type: Reading["type"], known: boolean): string | undefined {
  if (seen.nested)
    return `${seen.nested.where}, column ${quote(name)} holds a list or binary data. Leave it out with \`drop\``;
  if (type === "text") return undefined;
  const stray = seen.text ?? (type === "number" ? seen.date : seen.number);
  const advice = `Correct it, or list it as missing with \`na\`${known ? "" : ", or read the column as `categorical`"}`;
  if (stray) return `${describe(name, stray)} is not a ${type}. ${advice}`;
  if (seen.infinite) return `${describe(name, seen.infinite)} is not a finite number. ${advice}`;
  const [one, other] = Object.values(currencies);
  return other && `${describe(name, other)} is in another currency than ${quote(one.cell)} (${one.where})`;
}

/** Why a column that looks numeric is read as text. */
function explainText({ name, numbers, dates, texts, seen }: Tally): string | undefined {
  if (!seen.text) return undefined;
  const kind = numbers > texts ? "numbers" : dates > texts ? "dates" : undefined;
  if (kind)
    return `${describe(name, seen.text)} is text, so the column is a category, although it holds mostly ${kind}.`;
  if (!/^-?\d[\d.,]* \D{1,8}$/.test(seen.text.cell)) return undefined;
  return `${describe(name, seen.text)} is text. To use the column as a number, remove the unit.`;
}

function knownReadings(names: string[], { readings, categorical = [] }: CellOptions): (Reading | undefined)[] {
  const indexOf = nameIndex(names);
  const known = names.map((name) => readings?.get(name));
  for (const [name, reading] of readings ?? []) if (indexOf(name) >= 0) known[indexOf(name)] ??= reading;
  for (const name of categorical) if (indexOf(name) >= 0) known[indexOf(name)] = { type: "text" };
  return known;
}

/** Decides how to read each column. Pass the `readings` to `readChunks` to read every chunk of every file alike. */
export function settleProfile({ columns, semicolons }: Profile, options: CellOptions = {}): Settlement {
  const known = knownReadings(
    columns.map(({ name }) => name),
    options,
  );
  const types = columns.map((tally, j) => known[j]?.type ?? inferType(tally));
  const readings = new Map<string, Reading>();
  const problems = new Map<string, string>();
  const notes: string[] = [];
  for (const [j, tally] of columns.entries()) {
    const problem = findProblem(tally, types[j], known[j] !== undefined);
    if (problem) problems.set(tally.name, problem);
    else if (types[j] === "text") {
      readings.set(tally.name, { type: "text" });
      const note = options.readings || known[j] ? undefined : explainText(tally);
      if (note) notes.push(note);
    }
  }

  for (const [type, convention, key] of [
    ["number", DECIMAL, "decimal"],
    ["date", DATE_ORDER, "order"],
  ] as const) {
    const candidates = columns
      .map((tally, j): Candidate => ({ tally, known: convention.wayOf(known[j]) }))
      .filter(({ tally }, j) => types[j] === type && !problems.has(tally.name));
    const choose = chooser(convention, candidates, options[convention.option]);
    const borrowers: string[] = [];
    let borrowed: Clue | undefined;
    for (const candidate of candidates) {
      const { name, seen } = candidate.tally;
      let choice = choose(candidate);
      // Three decimals are too common to ask about, unless something speaks for a decimal comma.
      const usual = !semicolons && seen["1.234"] && !seen["1,234"] && !seen[","] && options.decimal !== ",";
      if ("problem" in choice && usual) choice = { way: "." };
      if ("problem" in choice) {
        problems.set(name, choice.problem);
        continue;
      }
      readings.set(name, { type, ...(choice.way && { [key]: choice.way }) });
      if (choice.borrowed && !(usual && choice.way === ".")) {
        borrowers.push(name);
        borrowed = choice.way;
      }
    }
    if (borrowed) {
      const way = convention.words[borrowed];
      notes.push(
        `Cells of ${listNames(borrowers)} fit two readings; they are read with ${way}, like the rest of the file.`,
      );
    }
  }
  return { readings, problems, notes };
}
