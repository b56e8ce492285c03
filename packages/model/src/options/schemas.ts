import { checkOptionNames, show } from "@shrinkfit/linalg";
import { MAX_DEGREE } from "@shrinkfit/transforms";
import * as v from "valibot";
import { BASES, CRITERIA, FAMILIES, FILTERS, MEASURES, METHODS, PENALTIES, SPLITS } from "../types/options.js";

/** Each option's schema, and what it accepts in words. */
type Rules = Record<string, [v.GenericSchema, string]>;
type Rule = Rules[string];

function numberThat(words: string, test: (value: number) => boolean): Rule {
  return [v.pipe(v.number(), v.check(test)), words];
}

function oneOf(names: readonly string[]): Rule {
  return [v.picklist(names), `one of ${names.join(", ")}`];
}

function wholeFrom(least: number): Rule {
  return numberThat(`a whole number from ${least} up`, (value) => Number.isInteger(value) && value >= least);
}

function several([schema, words]: Rule): Rule {
  return [v.union([schema, v.pipe(v.array(schema), v.nonEmpty())]), `${words}, or a list of them`];
}

function byName([schema, words]: Rule): Rule {
  // v.record would pass over a column called `constructor` or `__proto__`.
  const test = (value: unknown): boolean =>
    typeof value === "object" && value !== null && Object.values(value).every((entry) => v.is(schema, entry));
  return [v.custom(test), `names, each with ${words}`];
}

function either(a: Rule, b: Rule): Rule {
  return [v.union([a[0], b[0]]), `${a[1]}, or ${b[1]}`];
}

const flag: Rule = [v.boolean(), "true or false"];
const column: Rule = [v.string(), "a column's name"];
const columns: Rule = [v.array(v.string()), "a list of column names"];
const any = numberThat("a number", () => true);
const size = numberThat("a number from 0 up", (value) => value >= 0 && Number.isFinite(value));
const positive = numberThat("a number above 0", (value) => value > 0 && Number.isFinite(value));
const ratio = numberThat("a number from 0 to 1", (value) => value >= 0 && value <= 1);
const share = numberThat("a number between 0 and 1", (value) => value > 0 && value < 1);
const degree = numberThat(
  `a whole number from 1 to ${MAX_DEGREE}`,
  (value) => Number.isInteger(value) && value >= 1 && value <= MAX_DEGREE,
);
const interval: Rule = [
  v.pipe(
    v.strictTuple([v.number(), v.number()]),
    v.check(([low, high]) => low < high && Number.isFinite(high - low)),
  ),
  "a low and a higher end",
];

export const MODEL_RULES: Rules = {
  target: column,
  drop: columns,
  keep: columns,
  categorical: columns,
  weights: column,
  offset: column,
  foldColumn: column,
  groupColumn: column,
  timeColumn: column,
  missing: oneOf(["mean", "drop", "error"]),
  minLevelRows: wholeFrom(1),
  family: oneOf(FAMILIES),
  logTarget: flag,
  degree: several(degree),
  degrees: byName(degree),
  interactions: flag,
  basis: oneOf(BASES),
  ranges: byName(interval),
  extrapolate: flag,
  filter: [
    v.pipe(
      v.strictObject({ method: v.picklist(FILTERS), top: v.optional(wholeFrom(1)[0]), threshold: v.optional(size[0]) }),
      v.check(({ top, threshold }) => top !== undefined || threshold !== undefined),
    ),
    `a method (${FILTERS.join(", ")}) with a top count or a threshold`,
  ],
  penalty: several(oneOf(PENALTIES)),
  l1Ratio: several(ratio),
  gamma: positive,
  l0Ridge: size,
  relax: ratio,
  size: wholeFrom(1),
  huberDelta: positive,
  lambda: size,
  lambdas: [v.pipe(v.array(size[0]), v.nonEmpty()), "a list of numbers from 0 up"],
  budget: positive,
  penaltyFactors: byName(size),
  lower: either(any, byName(any)),
  upper: either(any, byName(any)),
  intercept: flag,
  standardize: flag,
  tolerance: positive,
  method: oneOf(METHODS),
  iterations: wholeFrom(1),
  earlyStopping: share,
  criterion: oneOf(CRITERIA),
  split: oneOf(SPLITS),
  folds: either(wholeFrom(2), [v.literal(0), "0 for none"]),
  repeats: wholeFrom(1),
  testShare: share,
  seed: numberThat("a whole number", Number.isSafeInteger),
  measure: oneOf(MEASURES),
  rule: oneOf(["min", "1se"]),
  nested: either(flag, wholeFrom(2)),
  threads: wholeFrom(1),
  signal: [v.instance(AbortSignal), "an AbortSignal"],
  onProgress: [v.function(), "a function"],
  details: flag,
};

export const SELECT_RULES: Rules = {
  ...MODEL_RULES,
  rankBy: oneOf(FILTERS),
  wrapper: oneOf(["forward", "backward", "none"]),
  maxFeatures: wholeFrom(1),
  resamples: wholeFrom(0),
};

export const PREDICT_RULES: Rules = { unseen: oneOf(["average", "error"]), interval: share, extrapolate: flag };

/** Checks each option alone. One that is `undefined` counts as not given. */
export function checkOptions(owner: string, options: object, rules: Rules): void {
  checkOptionNames(owner, options, Object.keys(rules));
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || v.is(rules[name][0], value)) continue;
    const shown = typeof value === "object" ? JSON.stringify(value) : show(value);
    throw new RangeError(`\`${name}\` must be ${rules[name][1]}, but it is ${shown}`);
  }
}
