import { familyKind } from "@shrinkfit/solvers/internal";
import type { Learned } from "../fitting/prepare.js";
import type { Recipe } from "../fitting/recipe.js";
import type { About, Effect } from "../types/explanation.js";
import type { FitResult } from "../types/result.js";
import { type Category, categoriesOf, inputsOfTerm } from "./levels.js";

export const INTERCEPT = "(intercept)";

type Described = Pick<FitResult, "model" | "terms" | "labels" | "columnImportance">;

function scaleOf({ model }: Described, { plan }: Recipe): string {
  const { link, labels, smearing, exposure, event } = model;
  const { predicts } = familyKind(plan.target.family);
  const target = model.targets ? "its target" : model.target;
  const quantile = predicts === "quantile" ? `the ${(model as { tau?: number }).tau} quantile of ` : "";
  if (link === "softmax") return "the log of a class's probability, up to a shared term";
  if (link === "logit") return `the log odds of ${target}${labels ? ` = ${labels[1]}` : ""}`;
  if (predicts === "relative risk") return `the log of the relative hazard of ${event ?? "the event"}`;
  if (smearing !== undefined) return `${quantile}the log of ${target}`;
  if (link === "log") return `the log of the mean of ${target}${exposure ? ` per unit of ${exposure}` : ""}`;
  return quantile + target;
}

type Level = Category["levels"][0];

/** The first in alphabetical order, as in R, or the least of numbers. */
function firstLevel(levels: readonly Level[]): Level {
  if (levels.every(({ label }) => Number.isFinite(Number(label)))) return levels[0];
  return levels.reduce((a, b) => (b.label.localeCompare(a.label, "en") < 0 ? b : a));
}

/** The commonest, and if possible one that is `preferred`. */
function commonestLevel(levels: readonly Level[], preferred: (level: Level) => boolean): Level {
  return (levels.some(preferred) ? levels.filter(preferred) : levels).reduce((a, b) => (b.share > a.share ? b : a));
}

export interface Effects extends Pick<FitResult, "about" | "effects"> {
  /** The features of the reference levels. */
  references: Set<number>;
}

/** The model as it is read: each level less its category's reference level, which the intercept takes up. */
export function describeEffects(result: Described, recipe: Recipe, { kept }: Learned): Effects {
  const { model, terms, columnImportance } = result;
  const { plan, layout, options } = recipe;
  const zeros = model.intercepts.map(() => 0);
  const values = new Map<number, number[]>();
  for (const [j, { coefficient, byClass }] of terms.entries())
    if (coefficient !== 0) values.set(kept[j], byClass ?? [coefficient]);
  const termOf = new Map<number, number>();
  for (const [k, term] of layout.terms.entries()) if (term.length === 1) termOf.set(term[0][0], k);
  const coefficientsOf = (feature: number): number[] => values.get(termOf.get(feature) as number) ?? zeros;

  // Intervals would not hold against a level that the target chose.
  const leavesAsFitted = ({ feature }: Level): boolean =>
    options.confidence === undefined && coefficientsOf(feature) === zeros;
  const intercepts = [...model.intercepts];
  const references = new Set<number>();
  const stated = categoriesOf(plan).flatMap(({ column, baseline, levels }) => {
    if (baseline !== undefined) return [{ column, level: baseline }];
    if (options.intercept === false) return [];
    const named = levels.some(({ isNamed }) => isNamed) ? levels.filter(({ isNamed }) => isNamed) : levels;
    const reference = model.lambda === 0 ? firstLevel(named) : commonestLevel(named, leavesAsFitted);
    const shifts = coefficientsOf(reference.feature);
    references.add(reference.feature);
    for (const [c, shift] of shifts.entries()) intercepts[c] += shift;
    for (const { feature } of levels)
      values.set(
        termOf.get(feature) as number,
        coefficientsOf(feature).map((value, c) => value - shifts[c]),
      );
    return [{ column, level: reference.label }];
  });

  const ranks = new Map(columnImportance.map(({ name }, rank) => [name, rank]));
  const effects = [...values]
    .filter(([, coefficients]) => coefficients.some((value) => value !== 0))
    .map(([k, coefficients]) => ({ k, name: layout.names[k], columns: inputsOfTerm(recipe, k), coefficients }))
    .map((effect) => ({ ...effect, rank: Math.max(...effect.columns.map((column) => ranks.get(column) ?? 0)) }))
    .sort((a, b) => a.rank - b.rank || a.columns.length - b.columns.length || a.k - b.k)
    .map(({ name, columns, coefficients }): Effect => ({ name, columns, coefficients }));

  const { ratio, traits } = familyKind(plan.target.family);
  const basis = layout.curved.includes(true) ? layout.basis : undefined;
  const logged = model.smearing !== undefined;
  const about: About = {
    scale: scaleOf(result, recipe),
    offset: model.offset,
    ratio: basis || intercepts.length > 1 ? undefined : logged ? "ratio" : ratio,
    loss: (traits.quadratic ? "mean squared error" : "mean deviance") + (logged ? " of the logarithm" : ""),
    basis,
    references: stated,
  };
  const first = traits.intercept ? [{ name: INTERCEPT, columns: [], coefficients: intercepts }] : [];
  return { about, effects: [...first, ...effects], references };
}
