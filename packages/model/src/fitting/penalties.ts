import { failure, quote, text } from "@shrinkfit/core";
import type { Penalty } from "@shrinkfit/regularizers";
import { penaltyKind } from "@shrinkfit/regularizers/internal";
import { nameIndex, noSuchColumn } from "@shrinkfit/tables/internal";
import { termDegree } from "@shrinkfit/transforms/internal";
import type { ByName } from "../types/options.js";
import { type Recipe, traitsOf } from "./recipe.js";

/** The options of a fit that have one entry per term. */
export interface TermwiseOptions {
  penalty: Penalty;
  penaltyFactors?: Float64Array;
  lower?: Float64Array;
  upper?: Float64Array;
}

/** The parameters of the recipe's penalty, under the names of a model's options. */
export function penaltyParameters({ setting, options }: Recipe): Record<string, number | undefined> {
  const given = { ...options, ...setting };
  const names = Object.entries(penaltyKind(setting.penalty).parameters).map(([own, { option = own }]) => option);
  return Object.fromEntries(names.map((option) => [option, Reflect.get(given, option)]));
}

function penaltyOn(recipe: Recipe, kept: readonly number[]): Penalty {
  const { features } = recipe.plan;
  const terms = kept.map((k) => {
    const term = recipe.layout.terms[k];
    return {
      group: String(term.map(([j]) => features[j].column)),
      degree: termDegree(term.filter(([j]) => features[j].isValue)),
    };
  });
  return penaltyOf(recipe, terms);
}

/** The recipe's penalty, on some terms. */
export function penaltyOf(recipe: Recipe, terms: { group: string; degree: number }[]): Penalty {
  const kind = penaltyKind(recipe.setting.penalty);
  const given = penaltyParameters(recipe);
  return kind.on(
    terms,
    Object.fromEntries(Object.entries(kind.parameters).map(([own, { option = own }]) => [own, given[option]])),
  );
}

/** One value per term. A column's name stands for all its terms but products, and a term's own name overrides it. */
function perTerm(recipe: Recipe, option: string, given: number | ByName<number>, usual: number): Float64Array {
  const { plan, layout } = recipe;
  const isBound = option !== "penaltyFactors";
  const values = new Float64Array(layout.terms.length).fill(usual);
  const setAll = (value: number, covers: (column: number, factors: number) => boolean): void => {
    layout.terms.forEach((term, k) => {
      const columns = term.map(([j]) => plan.features[j].column);
      if (!covers(columns[0], term.length)) return;
      const curved = columns.find((column) => layout.curved[column]);
      if (isBound && Number.isFinite(value) && curved !== undefined && layout.basis !== "monomial") {
        throw failure(
          "bad-option",
          text`${{ option }} is in the units of ${{ column: plan.columns[curved].name }}, which enters through Legendre terms; use ${{ option: "basis", value: "monomial" }}, or name a term such as ${quote(layout.names[k])}`,
        );
      }
      values[k] = value;
    });
  };
  if (typeof given === "number") {
    setAll(given, () => true);
    return values;
  }
  const columnNames = plan.columns.map(({ name }) => name);
  const [findColumn, findTerm] = [columnNames, layout.names].map(nameIndex);
  const entries = Object.entries(given);
  for (const [name, value] of entries) {
    const named = findColumn(name);
    if (named >= 0) setAll(value, (column, factors) => column === named && factors === 1);
    else if (findTerm(name) < 0) throw noSuchColumn(name, [...new Set([...columnNames, ...layout.names])], "the model");
  }
  for (const [name, value] of entries) {
    if (findColumn(name) >= 0) continue;
    if (traitsOf(recipe).grouped) {
      const penalty = { option: "penalty", value: recipe.setting.penalty };
      throw failure(
        "bad-option",
        text`with ${penalty}, ${{ option }} must name whole columns, but ${quote(name)} is one term`,
      );
    }
    values[findTerm(name)] = value;
  }
  return values;
}

/** For each option of a term: what a feature calls its own, the usual value, and how the two combine. */
const TERMWISE = {
  penaltyFactors: { own: "penaltyFactor", usual: 1, combine: (a: number, b: number): number => a * b },
  lower: { own: "lower", usual: Number.NEGATIVE_INFINITY, combine: Math.max },
  upper: { own: "upper", usual: Number.POSITIVE_INFINITY, combine: Math.min },
} as const;

/** Refuses a penalty that would ignore the bounds that keep a column in shape. */
function checkOwnBounds(recipe: Recipe): void {
  const { blocks, bySize } = traitsOf(recipe);
  const { features, columns } = recipe.plan;
  const bounded = (blocks || bySize) && features.find(({ lower, upper }) => (lower ?? upper) !== undefined);
  if (!bounded) return;
  const penalty = { option: "penalty", value: recipe.setting.penalty };
  throw failure(
    "conflicting-options",
    text`the terms of ${{ column: columns[bounded.column].name }} need bounds, which ${penalty} cannot have`,
  );
}

/** The penalty, factors and bounds of the terms at these positions in the layout. */
export function termwiseOptions(recipe: Recipe, kept: readonly number[]): TermwiseOptions {
  const { plan, layout, options } = recipe;
  checkOwnBounds(recipe);
  const valuesOf = (option: keyof typeof TERMWISE): Float64Array | undefined => {
    const { own, usual, combine } = TERMWISE[option];
    if (options[option] === undefined && plan.features.every((feature) => feature[own] === undefined)) return undefined;
    const given = perTerm(recipe, option, options[option] ?? usual, usual);
    return Float64Array.from(kept, (k) =>
      layout.terms[k].reduce((value, [j]) => combine(value, plan.features[j][own] ?? usual), given[k]),
    );
  };
  return {
    penalty: penaltyOn(recipe, kept),
    penaltyFactors: valuesOf("penaltyFactors"),
    lower: valuesOf("lower"),
    upper: valuesOf("upper"),
  };
}
