import type { FitResult } from "../types/result.js";

type ByKey<Value> = Record<string, Value>;

/** A result as JSON. In a multinomial fit, `intercept` and `coefficients` have one entry per class. */
export type Summary = Omit<FitResult, "model" | "equations" | "terms" | "outOfFold" | "details" | "choices"> & {
  intercept: number | ByKey<number>;
  coefficients: ByKey<number> | ByKey<ByKey<number>>;
  /** Of the terms that are not 0, largest first. */
  importance: ByKey<number>;
  /** The coefficients that the penalty sees, where they are not those of `coefficients`. */
  basis?: ByKey<number | number[]>;
  smearing?: number;
  choices: ByKey<string>;
};

export function summarize(result: FitResult): Summary {
  const {
    model,
    equations,
    terms,
    outOfFold: _,
    details: __,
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
    ...rest,
    choices: Object.fromEntries(result.choices),
  };
}
