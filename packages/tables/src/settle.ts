import type { Reading } from "@shrinkfit/cells";
import { list, type Message, type Notice, note, quote, sentences, text, word } from "@shrinkfit/core";
import type { Clue } from "./cells/classify.js";
import { CONVENTIONS, type Convention, chooser, describe, locate, wayOf } from "./cells/conventions.js";
import { infer } from "./cells/infer.js";
import type { Tally } from "./cells/tally.js";
import { fitsUnit, writtenUnit } from "./cells/units.js";
import { nameIndex } from "./names.js";
import type { CellOptions } from "./options.js";
import { at } from "./place.js";
import type { Profile } from "./profile.js";

/** How to read each column of a profile. */
export interface Settlement {
  readings: Map<string, Reading>;
  /** Why each of the other columns has no safe reading: as data, and as a sentence. */
  causes: Map<string, Message>;
  problems: Map<string, string>;
  notices: Notice[];
  notes: string[];
}

const NA = { option: "na" };

/** The first cell that does not fit a reading of numbers or dates. */
function findStray({ seen, units }: Tally, reading: Reading): Tally["seen"]["text"] {
  if (reading.type !== "number") return seen.text ?? seen.measure ?? seen.number;
  return seen.text ?? seen.date ?? Object.entries(units).find(([unit]) => !fitsUnit(unit, reading))?.[1];
}

function findProblem(tally: Tally, reading: Reading, known: boolean): Message | undefined {
  const { name, seen, currencies } = tally;
  if (seen.nested) {
    return text`${at(seen.nested)}, column ${{ column: name }} holds a list or binary data. Leave it out with ${{ option: "drop" }}`;
  }
  if (reading.type === "text") return undefined;
  const stray = findStray(tally, reading);
  const bad = stray ?? seen.infinite;
  if (bad && !(reading.type === "number" && reading.lenient)) {
    const lenient =
      reading.type === "number" ? text`, or read all such cells as missing with ${{ option: "numeric" }}` : "";
    const others = known ? "" : text`${lenient}, or read the column as ${{ option: "categorical" }}`;
    const expected = stray ? reading.type : "finite number";
    return text`${describe(name, bad)} is not a ${expected}. Correct it, or list it as missing with ${NA}${others}`;
  }
  const [one, other] = Object.values(currencies);
  return other && text`${describe(name, other)} is in another currency than ${quote(one.cell)} (${at(one)})`;
}

function knownReadings(columns: readonly Tally[], options: CellOptions): (Reading | undefined)[] {
  const { readings, categorical = [], numeric = [] } = options;
  const indexOf = nameIndex(columns.map(({ name }) => name));
  const known = columns.map(({ name }) => readings?.get(name));
  for (const [name, reading] of readings ?? []) if (indexOf(name) >= 0) known[indexOf(name)] ??= reading;
  for (const j of categorical.map(indexOf).filter((j) => j >= 0)) {
    const { reading } = infer(columns[j]);
    if (known[j]?.type !== "text") known[j] = reading.type === "text" ? reading : { type: "text" };
  }
  for (const j of numeric.map(indexOf).filter((j) => j >= 0)) {
    const earlier = known[j];
    const unit = writtenUnit(columns[j]);
    known[j] = { ...(earlier?.type === "number" ? earlier : unit && { unit }), type: "number", lenient: true };
  }
  return known;
}

/** Gives each reading of the convention's type its way of writing, or takes it away if that is in doubt. */
function settleWays(
  convention: Convention,
  { columns, semicolons }: Profile,
  options: CellOptions,
  into: Settlement,
): void {
  const { readings, causes, notices } = into;
  const candidates = columns
    .filter(({ name }) => readings.get(name)?.type === convention.type)
    .map((tally) => ({ tally, known: wayOf(convention, readings.get(tally.name)) }));
  const choose = chooser(convention, candidates, options[convention.option]);
  const borrowers: { column: string }[] = [];
  let borrowed: Clue | undefined;
  for (const candidate of candidates) {
    const { name, seen } = candidate.tally;
    let choice = choose(candidate);
    // Three decimals are too common to ask about, unless something speaks for a decimal comma.
    const usual = !semicolons && seen["1.234"] && !seen["1,234"] && !seen[","] && options.decimal !== ",";
    if ("problem" in choice && usual) choice = { way: "." };
    if ("problem" in choice) {
      causes.set(name, choice.problem());
      readings.delete(name);
      continue;
    }
    if (choice.way) readings.set(name, Object.assign({}, readings.get(name), { [convention.key]: choice.way }));
    if (choice.borrowed && !(usual && choice.way === ".")) {
      borrowers.push({ column: name });
      borrowed = choice.way;
    }
  }
  if (!borrowed) return;
  const way = convention.words[borrowed] as string;
  const message = text`Cells of ${list(borrowers)} fit two readings; they are read with ${way}, like the rest of the file.`;
  notices.push(note("borrowed-reading", message));
}

/** So many columns get a note of their own on how they are read. */
const MOST_NOTES = 20;

/** Decides how to read each column. Pass the `readings` to `readChunks` to read every chunk of every file alike. */
export function settleProfile(profile: Profile, options: CellOptions = {}): Settlement {
  const settled: Settlement = { readings: new Map(), causes: new Map(), problems: new Map(), notices: [], notes: [] };
  const { readings, causes, problems, notices } = settled;
  const known = knownReadings(profile.columns, options);
  const withNa: { column: string }[] = [];
  for (const [j, tally] of profile.columns.entries()) {
    const { name, seen } = tally;
    const { reading, note: why } = known[j] ? { reading: known[j], note: undefined } : infer(tally);
    const problem = findProblem(tally, reading, known[j] !== undefined);
    if (problem) {
      causes.set(name, problem);
      continue;
    }
    readings.set(name, reading);
    const stray = reading.type === "number" && reading.lenient && (findStray(tally, reading) ?? seen.infinite);
    if (stray)
      notices.push(note("not-a-number", text`${locate(name, stray)} holds no number; such cells count as missing.`));
    if (options.readings) continue;
    if (why && notices.length < MOST_NOTES) notices.push(note("column-reading", why));
    if (reading.type === "text" && seen.NA && !reading.literal) withNa.push({ column: name });
  }
  if (withNa.length > 0) {
    const message = text`"NA" is read as missing in ${list(withNa)}. If it is a label, give ${NA} the cells that are missing, or none.`;
    notices.push(note("na-among-labels", message));
  }
  for (const convention of CONVENTIONS) settleWays(convention, profile, options, settled);
  for (const [name, cause] of causes) problems.set(name, word(cause));
  return { ...settled, notes: sentences(notices, "note") };
}

/** Whether cells that were read in the first way have the same values in the second. */
export function readsAlike(provisional: Reading, settled: Reading | undefined): boolean {
  const [first, second] = [provisional, settled ?? {}].map((reading) => new Map(Object.entries(reading)));
  return (
    [...first].every(([key, value]) => second.get(key) === value) && first.get("literal") === second.get("literal")
  );
}
