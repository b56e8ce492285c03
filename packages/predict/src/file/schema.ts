import { LINKS } from "../outcome/links.js";
import { DATE_PARTS } from "../primitives/date-part.js";
import { BASES } from "../primitives/polynomial.js";
import {
  boolean,
  count,
  is,
  listOf,
  number,
  oneOf,
  pair,
  record,
  type Shape,
  share,
  size,
  string,
  variant,
} from "./shape.js";

export const numbers = listOf(number);
export const strings = listOf(string);
export const range = pair(number, number);
export function rising(least: number): Shape {
  const rises = (values: unknown): boolean => (values as number[]).every((x, k, all) => k === 0 || x > all[k - 1]);
  return (value) => listOf(number, least)(value) ?? is("rising numbers", rises)(value);
}

const named = { name: string, indicator: boolean };
const learned = { gaps: boolean, mean: numbers };
const numberColumn = record(
  { ...named, fill: number },
  { ...learned, range, wild: listOf(range), axis: record({ basis: oneOf(...BASES), range }) },
);

const ofNumber = { part: oneOf(...Object.keys(DATE_PARTS)), fill: number };
export const factor = variant("kind", {
  value: record({}, ofNumber),
  polynomial: record({ degree: count }),
  curve: record({ knots: rising(2) }, ofNumber),
  wild: record({ range }),
  level: record({ labels: strings }, { share: size }),
  other: record({}, { share: size }),
  missing: record({}, { share: size }),
  word: record({ word: string }),
});

export const termsOf = (item: Shape): Shape =>
  listOf(record({ name: string, factors: listOf(item, 1), coefficients: numbers }));

const required = { missing: oneOf("mean", "drop", "error"), extrapolate: boolean, intercepts: numbers };

const optional = {
  offset: string,
  exposure: string,
  smearing: size,
  labels: listOf(string, 2),
  labelType: oneOf("boolean", "number"),
  targets: listOf(string, 2),
  cutoff: share,
  na: strings,
};

const columnsOf = (others: Record<string, Shape>): Shape =>
  listOf(variant("type", { number: numberColumn, date: numberColumn, ...others }));

export const VERSION_2 = record(
  {
    ...required,
    link: oneOf(...Object.keys(LINKS)),
    columns: columnsOf({
      category: record({ ...named, levels: strings }, { ...learned, pools: boolean }),
      text: record({ ...named, words: strings, idf: numbers }, learned),
    }),
    terms: termsOf(factor),
  },
  optional,
);

export const VERSION_1 = record(
  {
    ...required,
    columns: columnsOf({
      category: record({ ...named, levels: strings, pooled: strings, baseline: strings, shares: listOf(size) }),
    }),
    terms: termsOf(pair(size, count)),
  },
  optional,
);
