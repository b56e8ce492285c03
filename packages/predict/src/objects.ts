import { labelReader, numberReader, type Reading } from "@shrinkfit/cells";
import { failure, quote, text } from "@shrinkfit/core";
import type { Model } from "./file/model.js";
import type { Input } from "./link/input.js";
import { badCell, type Feeder } from "./scorer.js";

export type Cells = Record<string, unknown>;

/** The most labels of a column that are remembered, and the longest. */
const REMEMBERED = 10_000;
const LONGEST = 100;

const fold = (name: string): string => name.trim().normalize().toLowerCase();

/** A name such as `constructor` finds a function on every object. */
const isAbsent = (cell: unknown): boolean => cell === undefined || typeof cell === "function";

/** The key that shares most pairs of letters with a name. An edit distance would take a twentieth of this package. */
function closest(name: string, keys: string[]): string {
  const shared = (a: string, b: string): number =>
    [...a].filter((_, k) => b.includes(a.slice(k, k + 2))).length / a.length;
  const likeness = (key: string): number => shared(fold(key), fold(name)) + shared(fold(name), fold(key));
  return keys.reduce((best, key) => (likeness(key) > likeness(best) ? key : best));
}

/** How the model read a column's cells. */
export function readingOf({ readings }: Pick<Model, "readings">): (name: string) => Reading {
  const known = new Map(readings);
  return (name) => known.get(name) ?? { type: "number" };
}

/** The cell of a key that is not there as written: under another case, missing, or an error. */
function absentCell(row: Cells, { name, optional }: Input, names: ReadonlySet<string>, feeder: Feeder): unknown {
  const spare = Object.keys(row).filter((key) => !names.has(key) && !isAbsent(row[key]));
  const alike = spare.filter((key) => fold(key) === fold(name));
  if (alike.length === 1) return row[alike[0]];
  if (optional) return null;
  const advice = spare.length > 0 ? `The nearest key is ${quote(closest(name, spare))}` : "Give null for a gap";
  throw badCell(feeder, "no-such-column", name, `absent. ${advice}`);
}

function cellPutter(input: Input, reading: Reading, na: Model["na"], feeder: Feeder): (cell: unknown) => void {
  const refuse = (cell: unknown): never => {
    const shown = typeof cell === "object" && !(cell instanceof Date) ? "an object" : quote(String(cell));
    throw badCell(
      feeder,
      "unreadable-cell",
      input.name,
      `${shown}, which cannot be read as ${reading.type === "text" ? "a label" : `a ${reading.type}`}`,
    );
  };
  if (input.type !== "label") {
    const read = numberReader(reading.type === "text" ? { type: input.type } : reading, na);
    return (cell) => input.put(read(cell) ?? refuse(cell));
  }
  const read = labelReader(reading, na);
  const prepared = new Map<unknown, () => void>();
  return (cell) => {
    let put = prepared.get(cell);
    if (!put) {
      put = input.prepare(read(cell) ?? refuse(cell));
      if (typeof cell !== "object" && String(cell).length <= LONGEST && prepared.size < REMEMBERED)
        prepared.set(cell, put);
    }
    put();
  };
}

/** Gives each input its cell of an object, read as the training rows were. */
export function objectReader(
  model: Pick<Model, "readings" | "na">,
  inputs: Input[],
  feeder: Feeder,
): (row: Cells) => void {
  const reading = readingOf(model);
  const putters = inputs.map((input) => cellPutter(input, reading(input.name), model.na, feeder));
  const keys = inputs.map(({ name }) => name);
  const names = new Set(keys);
  return (row) => {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw failure("bad-row", text`${feeder.locate()}a row must be an object`, TypeError);
    }
    for (let j = 0; j < keys.length; j++) {
      const cell = row[keys[j]];
      putters[j](isAbsent(cell) ? absentCell(row, inputs[j], names, feeder) : cell);
    }
  };
}
