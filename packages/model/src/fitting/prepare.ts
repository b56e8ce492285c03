import { failure } from "@shrinkfit/core";
import { type Matrix, selectColumns } from "@shrinkfit/linalg/internal";
import { adaptiveFactors, type FamilyInput, type FitOptions, fit } from "@shrinkfit/solvers";
import { familyFromOptions, resolveFamily } from "@shrinkfit/solvers/internal";
import { filterScores } from "@shrinkfit/transforms";
import { assemble, type ColumnState, passing } from "@shrinkfit/transforms/internal";
import { type Observations, targetOf } from "../data/observations.js";
import type { Sample } from "../data/sample.js";
import { encodeTerms } from "../features/encode.js";
import { learnColumns, spreadsIn } from "../features/learn.js";
import type { FilterName } from "../types/options.js";
import { type TermwiseOptions, termwiseOptions } from "./penalties.js";
import { extrapolates, type Recipe, traitsOf } from "./recipe.js";

/** What a recipe learns from its training rows, before any coefficient. */
export interface Learned {
  columns: ColumnState[];
  /** The positions in the layout of the terms that passed the filter. */
  kept: number[];
}

export interface Prepared extends Learned {
  x: Matrix;
  termwise: TermwiseOptions;
}

/** The model matrix of any rows, with the given fill values and ranges. */
export function modelMatrix(recipe: Recipe, { columns, kept }: Learned, sample: Sample, room?: Float64Array): Matrix {
  const terms = kept.map((k) => recipe.layout.terms[k]);
  const encoding = { columns, features: recipe.plan.features, terms, extrapolate: extrapolates(recipe) };
  return assemble(
    encodeTerms(sample, encoding),
    { kind: recipe.storage, rows: sample.rows, columns: terms.length },
    room,
  );
}

/** The matrix of the rows that `columns` were learned from, by default with every term. */
export function trainingMatrix(
  recipe: Recipe,
  columns: ColumnState[],
  sample: Sample,
  { kept = recipe.layout.terms.map((_, k) => k), room }: { kept?: number[]; room?: Float64Array } = {},
): Matrix {
  // These rows lie within their own range, so there is nothing to hold at its edge.
  return modelMatrix({ ...recipe, options: { ...recipe.options, extrapolate: true } }, { columns, kept }, sample, room);
}

/** The solver's options that depend on neither the rows nor the terms. */
export function solverOptions({ plan, options }: Recipe): FitOptions {
  const { intercept, standardize, tolerance, threads, signal } = options;
  const family = familyFromOptions(plan.target.family, options);
  return { family, intercept, standardize, tolerance, threads, signal };
}

export function fitOptions(recipe: Recipe, { weights, offset }: Observations, termwise?: TermwiseOptions): FitOptions {
  return { ...solverOptions(recipe), weights, offset, ...termwise };
}

/** What a filter scores the terms against: each target, or for survival the events less those expected without features. */
function filterTargets(recipe: Recipe, { sample, y, weights, offset }: Observations): Float64Array[] {
  const family = resolveFamily(solverOptions(recipe).family);
  if (!family.traits.rowwise) return [family.rowTerms(y, offset ?? new Float64Array(sample.rows), weights).slope];
  if (offset && family.identityLink) return [y.map((value, i) => value - offset[i])];
  return Array.from({ length: y.length / sample.rows }, (_, k) => y.subarray(k * sample.rows, (k + 1) * sample.rows));
}

/** A filter's score of each column of x. Of several targets, the one that gives the highest counts. */
export function scoreTerms(recipe: Recipe, data: Observations, x: Matrix, method: FilterName): Float64Array {
  const classes = Boolean(recipe.plan.target.labels);
  return filterTargets(recipe, data)
    .map((y) => filterScores(x, { method, y, weights: data.weights, classes }))
    .reduce((best, own) => best.map((score, j) => Math.max(score, own[j])));
}

/** The positions in the layout of the terms that pass the filter, if there is one, given a way to score them. */
export function keptTerms({ layout, options }: Recipe, score: (method: FilterName) => ArrayLike<number>): number[] {
  if (!options.filter) return layout.terms.map((_, k) => k);
  const kept = passing(score(options.filter.method), options.filter);
  if (kept.length > 0) return kept;
  const { method, threshold } = options.filter;
  throw failure(
    "no-terms",
    `no term scores above ${threshold} by ${method} in some training rows; lower the filter's threshold`,
  );
}

/**
 * The matrix of the rows that `columns` were learned from, with the filter and adaptive weights learned from them too.
 * A dense one is written into `room`, if that is given.
 */
export function prepare(recipe: Recipe, data: Observations, columns: ColumnState[], room?: Float64Array): Prepared {
  const full = trainingMatrix(recipe, columns, data.sample, { room });
  const kept = keptTerms(recipe, (method) => scoreTerms(recipe, data, full, method));
  const x = kept.length < full.columns ? selectColumns(full, kept) : full;
  const termwise = termwiseOptions(recipe, kept);
  if (traitsOf(recipe).reweighted) {
    termwise.penaltyFactors = adaptiveFactors(x, targetOf(data), fitOptions(recipe, data, termwise));
  }
  return { columns, kept, x, termwise };
}

/** One setting on all the training rows. */
export interface Job {
  recipe: Recipe;
  data: Observations;
  prepared: Prepared;
}

export function makeJob(recipe: Recipe, data: Observations): Job {
  return { recipe, data, prepared: prepare(recipe, data, learnColumns(recipe, spreadsIn(recipe, data))) };
}

export function jobOptions({ recipe, data, prepared }: Job): FitOptions {
  return fitOptions(recipe, data, prepared.termwise);
}

/** The loss of an intercept alone. */
export function nullLoss({ recipe, data, prepared }: Job, family: FamilyInput): number {
  return fit(selectColumns(prepared.x, []), targetOf(data), { ...fitOptions(recipe, data), family, lambda: 1 }).loss;
}
