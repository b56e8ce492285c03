import type { Case } from "../types.js";
import { BEYOND } from "./beyond.js";
import { FAMILIES } from "./families.js";
import { PATHS } from "./paths.js";
import { REAL } from "./real.js";
import { SELECTION, SUBSETS } from "./selection.js";

export const SUITES: Record<string, Case[]> = {
  paths: PATHS,
  families: FAMILIES,
  real: REAL,
  beyond: BEYOND,
  selection: SELECTION,
  subsets: SUBSETS,
};

/** The cases of the named suites, and those named themselves. */
export function findCases(names: readonly string[]): Case[] {
  const all = Object.values(SUITES).flat();
  return names.flatMap((name) => {
    const found = Object.hasOwn(SUITES, name) ? SUITES[name] : all.filter((entry) => entry.name === name);
    if (found.length === 0) throw new RangeError(`there is no suite or case "${name}"; --help lists them`);
    return found;
  });
}
