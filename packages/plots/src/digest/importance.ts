import type { Term } from "@shrinkfit/model";
import { sort } from "d3-array";

export interface Ranking {
  /** The most important first. */
  terms: Term[];
  /** How many terms the model has. */
  total: number;
}

const MOST_TERMS = 12;

export function importantTerms(terms: readonly Term[]): Ranking {
  const kept = terms.filter(({ coefficient }) => coefficient !== 0);
  return { terms: sort(kept, ({ importance }) => -importance).slice(0, MOST_TERMS), total: kept.length };
}
