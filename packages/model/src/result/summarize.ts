import type { HeldOutMeasures, Inference, TermInference } from "../types/explanation.js";
import type { FitResult } from "../types/result.js";

type ByKey<Value> = Record<string, Value>;
type Reshaped = "effects" | "columnImportance" | "pairImportance" | "inference" | "cutoff" | "heldOutByTarget";

/** A result as JSON. In a multinomial fit, `intercept` and `coefficients` have one entry per class. */
export type Summary = Omit<
  FitResult,
  "model" | "equations" | "terms" | "outOfFold" | "details" | "choices" | Reshaped
> & {
  intercept: number | ByKey<number>;
  coefficients: ByKey<number> | ByKey<ByKey<number>>;
  /** Of the terms that are not 0, largest first. */
  importance: ByKey<number>;
  /** The coefficients that the penalty sees, where they are not those of `coefficients`. */
  basis?: ByKey<number | number[]>;
  smearing?: number;
  /** For each column, about how much the mean deviance rises in a refit without it. Largest first. */
  columnImportance: ByKey<number>;
  /** The same for the pairs that have terms, if any has. */
  pairImportance?: ByKey<number>;
  /** For each column that has a near twin, that twin. */
  twins?: ByKey<string>;
  /** The odds, rate or hazard ratio of each term that is not 0; a level's is against its reference in `about`. */
  ratios?: ByKey<number>;
  /** With `confidence`, for each term. */
  inference?: ByKey<Omit<TermInference, "name" | "columns">>;
  /** The coverage of `inference`, and how it was found. */
  confidence?: Omit<Inference, "terms">;
  /** The probability from which on the positive class is predicted. */
  cutoff?: number;
  cutoffRule?: string;
  heldOutByTarget?: ByKey<HeldOutMeasures>;
  choices: ByKey<string>;
};

/** Nothing, in place of an empty object. */
function byKey<Value>(entries: readonly (readonly [string, Value])[] = []): ByKey<Value> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function explanations(
  result: FitResult,
): Pick<Summary, Exclude<Reshaped, "effects"> | "twins" | "ratios" | "confidence" | "cutoffRule"> {
  const { about, effects, columnImportance, pairImportance, inference, cutoff, shapes } = result;
  const withRatios = about.ratio && !shapes ? effects.filter(({ columns }) => columns.length > 0) : [];
  return {
    columnImportance: Object.fromEntries(columnImportance.map(({ name, importance }) => [name, importance])),
    pairImportance: byKey(pairImportance.map(({ name, importance }) => [name, importance])),
    twins: byKey(columnImportance.flatMap(({ name, twin }) => (twin === undefined ? [] : [[name, twin] as const]))),
    ratios: byKey(withRatios.map(({ name, coefficients }) => [name, Math.exp(coefficients[0])])),
    inference: byKey(inference?.terms.map(({ name, columns: _, ...interval }) => [name, interval])),
    confidence: inference && { level: inference.level, method: inference.method },
    cutoff: cutoff?.probability,
    cutoffRule: cutoff?.rule,
    heldOutByTarget: byKey(result.heldOutByTarget),
  };
}

/** A result as the command's `--json` gives it: lists become objects by name, and the bulky parts are left out. */
export function summarize(result: FitResult): Summary {
  const {
    model,
    equations,
    terms,
    outOfFold: _,
    details: __,
    effects: ___,
    target,
    family,
    labels,
    penalty,
    lambda,
    ...rest
  } = result;
  const perClass = <Value>(values: Value[]): Value | ByKey<Value> =>
    values.length === 1 ? values[0] : Object.fromEntries(values.map((value, c) => [equations[c].label, value]));
  const kept = terms.filter(({ coefficient }) => coefficient !== 0).sort((a, b) => b.importance - a.importance);
  const inBasis = model.columns.some((column) => "axis" in column && column.axis?.basis !== "monomial");
  return {
    target,
    family,
    labels,
    penalty,
    lambda,
    intercept: perClass(equations.map(({ intercept }) => intercept)),
    coefficients: perClass(equations.map(({ coefficients }) => Object.fromEntries(coefficients))),
    smearing: model.smearing,
    importance: Object.fromEntries(kept.map(({ name, importance }) => [name, importance])),
    basis: inBasis ? Object.fromEntries(terms.map((term) => [term.name, term.byClass ?? term.coefficient])) : undefined,
    ...(rest as Omit<typeof rest, Reshaped>),
    ...explanations(result),
    choices: Object.fromEntries(result.choices),
  };
}
