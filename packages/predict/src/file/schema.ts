import { LINKS } from "../outcome/links.js";
import { DATE_PARTS } from "../primitives/date-part.js";
import { BASES } from "../primitives/polynomial.js";
import { between, boolean, is, listOf, number, oneOf, pair, record, type Shape, string, variant } from "./shape.js";

const size = between(0);
const numbers = listOf(number);
const strings = listOf(string);
const range = pair(number, number);
const degree: Shape = (value) => is("a whole number", Number.isInteger)(value) ?? between(1, 1000)(value);

function rising(least: number): Shape {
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
const share = { share: size };
const factor = variant("kind", {
  value: record({}, ofNumber),
  polynomial: record({ degree }),
  curve: record({ knots: rising(2) }, ofNumber),
  wild: record({ range }),
  level: record({ labels: strings }, share),
  other: record({}, share),
  missing: record({}, share),
  word: record({ word: string }),
});

const termsOf = (item: Shape): Shape =>
  listOf(record({ name: string, factors: listOf(item, 1), coefficients: numbers }));

const residuals = record(
  { count: size, sizes: listOf(size, 1) },
  { power: size, bounds: range, spread: record({ knots: rising(1), values: numbers, terms: termsOf(factor) }) },
);

const reading = variant("type", {
  number: record({}, { decimal: oneOf(".", ","), unit: string, lenient: boolean }),
  date: record({}, { order: oneOf("dmy", "mdy") }),
  text: record({}, { literal: boolean }),
});

const each = (names: string, shape: Shape): Record<string, Shape> =>
  Object.fromEntries(names.split(" ").map((name) => [name, shape]));

const required = {
  ...each("target family penalty", string),
  lambda: size,
  missing: oneOf("mean", "drop", "error"),
  extrapolate: boolean,
  intercepts: numbers,
  readings: listOf(pair(string, reading)),
  choices: listOf(pair(string, string)),
  notes: strings,
};

const optional = {
  ...each("offset exposure weights event start strata positive", string),
  ...each("huberDelta smearing l1Ratio gamma l0Ridge relax size budget", size),
  labels: listOf(string, 2),
  labelType: oneOf("boolean", "number"),
  targets: listOf(string, 2),
  cutoff: between(0, 1),
  residuals,
  targetResiduals: listOf(residuals),
  baseline: listOf(record({ times: rising(0), hazards: listOf(size) }, { stratum: string }), 1),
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
      category: record({ ...named, ...each("levels pooled baseline", strings), shares: listOf(size) }),
    }),
    terms: termsOf(pair(size, degree)),
  },
  optional,
);
