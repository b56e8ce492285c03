import { tidy } from "@shrinkfit/cells";
import { failure, list, type Notice, note, quote, text, word } from "@shrinkfit/core";
import { distance } from "fastest-levenshtein";
import type { Column, Table } from "./table.js";

const fold = (name: string): string => name.trim().normalize().toLowerCase();

/** Where each key is. One that repeats gets `ifRepeated`, or else its last position. */
function positions(keys: readonly string[], ifRepeated?: number): Map<string, number> {
  const found = new Map<string, number>();
  for (let j = 0; j < keys.length; j++) found.set(keys[j], found.has(keys[j]) ? (ifRepeated ?? j) : j);
  return found;
}

/** Finds a name's position: exactly, or else where one name differs only in case or outer spaces. Otherwise -1. */
export function nameIndex(names: readonly string[]): (wanted: string) => number {
  // Each map waits for its first use, since a sparse table may have a million names.
  let exact: Map<string, number> | undefined;
  let folded: Map<string, number> | undefined;
  return (wanted) => {
    exact ??= positions(names);
    if (exact.has(wanted)) return exact.get(wanted) as number;
    folded ??= positions(names.map(fold), -1);
    return folded.get(fold(wanted)) ?? -1;
  };
}

/** Whether a name is one of these, allowing for case and outer spaces. */
export function isAmong(names: readonly string[]): (name: string) => boolean {
  const [exact, folded] = [new Set(names), new Set(names.map(fold))];
  return (name) => exact.has(name) || folded.has(fold(name));
}

/** The error for a name that is not there, with the nearest that are. */
export function noSuchColumn(wanted: string, names: readonly string[], source = "the table"): Error {
  const nearest = names
    .map((name) => ({ name, away: distance(fold(name), fold(wanted)) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, 3)
    .map(({ name }) => ({ column: name }));
  return failure(
    "no-such-column",
    text`${source} has no column ${{ column: wanted }}. The nearest names are ${list(nearest)}`,
  );
}

const indexes = new WeakMap<readonly Column[], (wanted: string) => number>();

/** The column of that name, allowing for case and outer spaces. It takes constant time. */
export function findColumn(table: Pick<Table, "columns">, name: string): Column | undefined {
  const index = indexes.get(table.columns) ?? nameIndex(table.columns.map((column) => column.name));
  indexes.set(table.columns, index);
  return table.columns[index(name)];
}

/** As `findColumn`, but a missing column is an error that suggests the nearest names. */
export function getColumn(table: Pick<Table, "columns" | "source">, name: string): Column {
  const column = findColumn(table, name);
  if (column) return column;
  const names = table.columns.map((other) => other.name);
  throw noSuchColumn(name, names, table.source);
}

/** Distinct names for a header's cells: a repeated `a` becomes `a.2`, with a note. */
export function distinctNames(header: readonly string[], notices: Notice[]): string[] {
  const given = header.map((cell, j) => tidy(cell).normalize() || `Unnamed: ${j}`);
  const taken = new Set(given);
  const uses = new Map<string, number>();
  const names = given.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name}.${use}`)) use++;
    uses.set(name, use);
    if (use === 1) return name;
    taken.add(`${name}.${use}`);
    return `${name}.${use}`;
  });
  const repeats = names.filter((name, j) => name !== given[j]);
  if (repeats.length > 0)
    notices.push(
      note("repeated-name", `The header repeats a name; the later columns are named ${listNames(repeats)}.`),
    );
  return names;
}

/** Some names in a sentence: `"a", "b", "c" and 4 more`. */
export function listNames(names: readonly string[], most = 5): string {
  return word(list(names.map(quote), most));
}
