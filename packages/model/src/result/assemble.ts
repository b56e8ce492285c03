import { type Notice, sentences } from "@shrinkfit/core";
import type { AnyFit } from "@shrinkfit/solvers";
import { familyKind, optionsOfFamily } from "@shrinkfit/solvers/internal";
import type { Column, Reading } from "@shrinkfit/tables";
import { noticesOf } from "@shrinkfit/tables/internal";
import { toPowers } from "@shrinkfit/transforms";
import { termName } from "@shrinkfit/transforms/internal";
import { responseColumns } from "../data/roles.js";
import type { TargetPlan } from "../data/target.js";
import { axesOf } from "../features/encode.js";
import { distinct } from "../features/layout.js";
import { inputsOf } from "../features/plan.js";
import { expressFit } from "../file/express.js";
import { penaltyParameters } from "../fitting/penalties.js";
import type { Learned } from "../fitting/prepare.js";
import { extrapolates, type Recipe, traitsOf } from "../fitting/recipe.js";
import type { Explained } from "../types/explanation.js";
import type { Model } from "../types/model.js";
import type { ColumnUse, Equation, FitResult, Term } from "../types/result.js";
import { columnUses, listChoices } from "./choices.js";

/** How a file was read. A `Table` is one. */
export interface Source {
  columns: readonly (Pick<Column, "name" | "type"> & { reading?: Reading })[];
  notices?: readonly Notice[];
  notes?: readonly string[];
  na?: readonly string[];
}

/** All that a result is made from. None of it grows with the rows. */
export interface Fitted {
  source: Source;
  recipe: Recipe;
  learned: Learned;
  fit: AnyFit;
  /** The standard deviation of each kept term. */
  sds: ArrayLike<number>;
  /** How λ or the size came about, in words. */
  origin: string;
  relax?: number;
  /** For a log target, the factor of exp(η). */
  smearing?: number;
  baseline?: Model["baseline"];
  notices: readonly Notice[];
}

/** A fit as one list of intercepts and one of coefficient arrays, whatever its family. */
export function equationsOf(fit: Pick<AnyFit, "intercept" | "coefficients">): {
  intercepts: number[];
  coefficients: Float64Array[];
} {
  const { intercept, coefficients } = fit;
  return { intercepts: [intercept].flat(), coefficients: Array.isArray(coefficients) ? coefficients : [coefficients] };
}

/** A fit to several targets, each of which was divided by its scale. */
function inTargetUnits(fit: AnyFit, { several }: TargetPlan): AnyFit {
  if (!several) return fit;
  const { intercepts, coefficients } = equationsOf(fit);
  return {
    ...fit,
    intercept: several.map(({ scale }, k) => scale * intercepts[k]),
    coefficients: several.map(({ scale }, k) => coefficients[k].map((value) => scale * value)),
  };
}

function listTerms({ recipe, learned, fit, sds }: Fitted): Term[] {
  const { coefficients } = equationsOf(fit);
  return learned.kept.map((k, j) => {
    const byClass = coefficients.map((values) => values[j] + 0);
    const sizes = byClass.map((value, c) => Math.abs(value) / (recipe.plan.target.several?.[c].scale ?? 1));
    const largest = Math.max(...sizes);
    const term = {
      name: recipe.layout.names[k],
      coefficient: byClass[Math.max(sizes.indexOf(largest), 0)],
      importance: largest * sds[j],
    };
    return byClass.length > 1 ? { ...term, byClass } : term;
  });
}

function listEquations({ recipe: { plan, layout }, learned, fit }: Fitted): Equation[] {
  const { intercepts, coefficients } = equationsOf(fit);
  const featureNames = plan.features.map(({ name }) => name);
  const names = layout.curved.includes(true)
    ? distinct(layout.terms.map((term) => termName(term, featureNames)))
    : layout.names;
  const expansion = { axes: axesOf({ ...learned, features: plan.features }), terms: layout.terms, extrapolate: true };
  return intercepts.map((intercept, c) => {
    const all = new Float64Array(layout.terms.length);
    for (const [j, k] of learned.kept.entries()) all[k] = coefficients[c][j];
    const powers = toPowers({ intercept, coefficients: all }, expansion);
    return {
      ...(intercepts.length > 1 && { label: (plan.target.labels ?? plan.roles.targets)?.[c] }),
      intercept: powers.intercept + 0,
      coefficients: names.map((name, k): [string, number] => [name, powers.coefficients[k] + 0]),
    };
  });
}

function readingsOf({ source, recipe: { plan } }: Fitted): Model["readings"] {
  const needed = new Set([...responseColumns(plan.roles), ...inputsOf(plan)]);
  return source.columns.flatMap(({ name, reading }): Model["readings"] =>
    reading && needed.has(name) && (reading.type !== "number" || Object.values(reading).filter(Boolean).length > 1)
      ? [[name, reading]]
      : [],
  );
}

/** What the labels were in the rows, if not text. */
function labelTypeOf({ source, recipe: { plan } }: Fitted): Model["labelType"] {
  const { name, labels } = plan.target;
  if (!labels) return undefined;
  if (labels.every((label) => /^(true|false)$/i.test(label))) return "boolean";
  const type = source.columns.find((column) => column.name === name)?.type;
  return type === "number" || type === "sparse" ? "number" : undefined;
}

function buildModel(fitted: Fitted & { nonZeros: number }, notices: readonly Notice[]): Model {
  const { source, recipe, fit, smearing } = fitted;
  const needed = expressFit(recipe, fitted.learned, equationsOf(fit).coefficients);
  const { plan, setting, options } = recipe;
  const subset = traitsOf(recipe).bySize;
  const extrapolate = extrapolates(recipe, subset ? undefined : fit.lambda);
  const { size: _, ...given } = penaltyParameters(recipe);
  const parameters = { ...given, relax: fitted.relax };
  return {
    format: "shrinkfit-model",
    version: 2,
    target: plan.target.name,
    targets: plan.roles.targets,
    family: plan.target.family,
    link: plan.target.log ? "log" : familyKind(plan.target.family).link,
    labels: plan.target.labels,
    labelType: labelTypeOf(fitted),
    ...optionsOfFamily(fit.family),
    smearing,
    penalty: setting.penalty,
    ...parameters,
    size: subset ? fitted.nonZeros : undefined,
    budget: options.budget,
    lambda: fit.lambda,
    offset: plan.roles.offset,
    exposure: plan.roles.exposure,
    ...plan.target.survival,
    baseline: fitted.baseline,
    weights: plan.roles.weights,
    missing: options.missing ?? "mean",
    extrapolate,
    columns: needed.columns,
    // Adding 0 turns −0, which JSON cannot hold, into 0.
    intercepts: equationsOf(fit).intercepts.map((intercept) => intercept + 0),
    terms: needed.terms,
    readings: readingsOf(fitted),
    na: source.na && [...source.na],
    choices: listChoices(recipe, { ...fitted, extrapolate, parameters }),
    notes: sentences(notices, "note"),
  };
}

/** The model and its description, without what validation adds. */
export function assembleResult(scaled: Fitted): Omit<FitResult, "notes" | "warnings" | "chosenBy" | keyof Explained> {
  const fitted = { ...scaled, fit: inTargetUnits(scaled.fit, scaled.recipe.plan.target) };
  const { source, recipe, fit, relax } = fitted;
  const { converged, kktViolation, dualityGap, objective } = fit;
  const terms = listTerms(fitted);
  const nonZeros = terms.filter(({ coefficient }) => coefficient !== 0).length;
  const notices = [...noticesOf(source), ...recipe.plan.notices, ...fitted.notices];
  const model = buildModel({ ...fitted, nonZeros }, notices);
  const { target, labels, l1Ratio, lambda, choices } = model;
  const [{ family }, { penalty }] = [recipe.plan.target, recipe.setting];
  const typeOf = (type: Column["type"]): ColumnUse["type"] =>
    type === "text" ? "category" : type === "date" ? type : "number";
  return {
    model,
    target,
    family,
    labels,
    penalty,
    l1Ratio,
    relax,
    degree: recipe.setting.degree,
    lambda,
    rows: recipe.plan.rows,
    equations: listEquations(fitted),
    terms,
    nonZeros,
    converged,
    kktViolation,
    dualityGap,
    objective,
    columns: columnUses(recipe, new Map(source.columns.map(({ name, type }) => [name, typeOf(type)]))),
    choices: choices as FitResult["choices"],
    notices,
  };
}
