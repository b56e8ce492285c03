import { kindOf } from "@shrinkfit/transforms/internal";
import type { Plan } from "../features/plan.js";
import type { Recipe } from "../fitting/recipe.js";

/** A column whose features are indicators, of which each row has at most one. */
export interface Category {
  column: string;
  levels: {
    label: string;
    /** Its position in the plan's features. */
    feature: number;
    share: number;
    isMissing: boolean;
    /** It is one label, and neither the pool of rare ones nor a missing cell. */
    isNamed: boolean;
  }[];
  /** A level that has no indicator. Without one, the indicators add up to 1, as the intercept's column does. */
  baseline?: string;
}

export function categoriesOf({ columns, used, features }: Plan): Category[] {
  const firsts = new Map(features.flatMap(({ column, slot }, j) => (slot === 0 ? [[column, j]] : [])));
  return columns.flatMap((state, j) => {
    if (state.type !== "category" || used[j].inputs.length > 1) return [];
    const {
      columns: [saved],
      features: expressed,
    } = kindOf(state).express(state);
    const factors = expressed.map(({ factors: [factor] }) => factor);
    const marked = new Set(factors.flatMap((factor) => (factor.kind === "level" ? factor.labels : [])));
    const levels = used[j].features.map(({ name, density }, slot) => ({
      label: name.slice(state.name.length + 1),
      feature: (firsts.get(j) as number) + slot,
      share: density,
      isNamed: factors[slot].kind === "level",
      isMissing: factors[slot].kind === "missing",
    }));
    const baseline = saved.type === "category" ? saved.levels.find((label) => !marked.has(label)) : undefined;
    return [{ column: state.name, levels, baseline }];
  });
}

/** The table's columns that a term of the layout is made from. */
export function inputsOfTerm({ plan, layout }: Recipe, term: number): string[] {
  return [...new Set(layout.terms[term].flatMap(([j]) => plan.used[plan.features[j].column].inputs))];
}
