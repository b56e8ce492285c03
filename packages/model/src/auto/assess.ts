import { range } from "@shrinkfit/linalg/internal";
import type { AnyFit } from "@shrinkfit/solvers";
import { checkProblem, type Solution, solvePaths, toFit } from "@shrinkfit/solvers/internal";
import { type CrossValidation, crossValidatePrepared, type Prepared } from "@shrinkfit/validation";
import { finalRequest } from "@shrinkfit/validation/internal";
import { targetOf } from "../data/observations.js";
import { type MemoryTrial, trialOf, withExtras } from "../fitting/in-memory.js";
import { penaltyOf } from "../fitting/penalties.js";
import { blendsOf, type Recipe, traitsOf } from "../fitting/recipe.js";
import type { Folds } from "../fitting/splits.js";
import { gridOf } from "../options/settings.js";
import { assessmentOf, type Report } from "../tuning/assessment.js";
import type { Choice } from "../tuning/trial.js";
import { collapse, collapsedCount } from "./collapse.js";
import { type Prior, pruned, reweighted } from "./prior.js";
import { pilotOf, priorOf, STEP, type Stage, sameRows } from "./search.js";
import { factorsUnder, type Pilot, type Task } from "./stages.js";
import { matrixOf } from "./terms.js";

// The λ that are assessed, in steps from the one that the search found.
const STEPS = [-1, 0, 1];
// Bounds, and penalties other than ridge, take a Gram matrix. It has room for so many terms of curves and pairs.
const MOST_TERMS = 400;
const PRUNED_TOLERANCE = 1e-3;
// The fit that is saved is held to this share of the folds' tolerance.
const FINAL_SHARE = 0.3;
// An edge of the grid is no concern if its last step gained less than this share of the error.
const FLAT = 0.025;

function gainsAtEdge({ atEdge, mean, indexMin }: CrossValidation<AnyFit>): boolean {
  const beside = mean[indexMin - 1] ?? mean[indexMin + 1];
  return atEdge && Math.abs(beside - mean[indexMin]) > FLAT * Math.abs(mean[indexMin]);
}

/** Whether the recipe can be fitted just as the search fitted its stages. */
function isAsSearched({ terms: { termwise }, family }: Task, recipe: Recipe): boolean {
  const isBounded = [termwise.lower, termwise.upper].some((bounds) => bounds?.some(Number.isFinite));
  return traitsOf(recipe).quadratic && !isBounded && family.traits.curved;
}

function termwiseUnder(task: Task, recipe: Recipe, prior: Prior, rows: number): NonNullable<Prepared["options"]> {
  const penaltyFactors = factorsUnder(task, prior, rows, traitsOf(recipe).quadratic ? 2 : 1);
  const padded = (bounds: Float64Array | undefined, none: number): Float64Array | undefined => {
    const all = bounds && new Float64Array(penaltyFactors.length).fill(none);
    if (bounds) all?.set(bounds, all.length - bounds.length);
    return all;
  };
  const { lower, upper } = task.terms.termwise;
  const infos = Array.from(penaltyFactors, (_, j) => ({ group: String(j), degree: 1 }));
  return {
    penalty: penaltyOf(recipe, infos),
    penaltyFactors,
    lower: padded(lower, -Infinity),
    upper: padded(upper, Infinity),
  };
}

/** Cross-validates the last of the stages under the recipe's penalty. Each fold repeats them all on its own rows. */
export async function assessStages(
  task: Task,
  stages: readonly Stage[],
  { recipe, folds, report }: { recipe: Recipe; folds: Folds; report: Report },
): Promise<Choice<MemoryTrial>> {
  const { terms } = task;
  const { data } = terms;
  const { rows } = data.sample;
  const { options } = recipe;
  const asSearched = isAsSearched(task, recipe);
  const learn = (training: Int32Array): Prior => {
    if (asSearched) return priorOf(task, stages, training);
    const { prior, fit } = pilotOf(task, stages, training) as Pilot;
    return pruned(reweighted(prior, fit), MOST_TERMS);
  };
  const learned: { training: Int32Array; prior: Prior }[] = [];
  const prepare = (training: Int32Array): Prepared => {
    const prior = learned.find((one) => sameRows(one.training, training))?.prior ?? learn(training);
    learned.push({ training, prior });
    const own = {
      ...termwiseUnder(task, recipe, prior, training.length),
      tolerance: training.length < rows ? tolerance : tolerance * FINAL_SHARE,
    };
    return {
      x: matrixOf(terms, prior, training),
      options: own,
      transform: (held) => matrixOf(terms, prior, held),
    };
  };

  const last = stages[stages.length - 1];
  const tolerance = options.tolerance ?? (asSearched ? last.tolerance : PRUNED_TOLERANCE);
  const validate = (lambdas: number[] | undefined): Promise<CrossValidation<AnyFit>> =>
    crossValidatePrepared(prepare, targetOf(data), {
      ...task.options,
      tolerance,
      lambdas,
      folds: () => folds.splits,
      measure: options.measure,
      relax: blendsOf(recipe),
      onProgress: report,
    });
  const steps = options.rule === "1se" ? [-3, -2, ...STEPS] : STEPS;
  const around = (lambda: number): number[] => steps.map((step) => lambda * STEP ** step);
  const isOpen = !gridOf(options) && traitsOf(recipe).quadratic;
  let found = await validate(isOpen ? around(last.lambda) : gridOf(options));
  // The search saw only some of the held-out rows, and may have stopped short.
  if (isOpen && gainsAtEdge(found))
    found = await validate(around(found.lambdaMin * (found.indexMin === 0 ? 1 / STEP : STEP)));
  const { path, indexMin, index1se, relax, outOfFold } = found;
  const { prior } = learned[0];

  const solve = (lambda: number): Solution => {
    const { x, options: termwise } = prepare(range(rows));
    const { rows: all, settings } = checkProblem(x, targetOf(data), { ...task.options, ...termwise });
    const request = { ...finalRequest(settings, { lambda, relax, grid: found.lambdas }), polish: false };
    return solvePaths(all, settings, request)[0].solutions.at(-1) as Solution;
  };
  const at = (lambda: number): MemoryTrial => {
    const solution = path.solutions.find((one) => one.lambda === lambda) ?? solve(lambda);
    const { job, ...own } = collapse(terms, recipe, prior, solution);
    const fit = toFit({ ...path, features: job.prepared.x.columns }, own.solution) as AnyFit;
    return { ...trialOf(job), at, fit: () => withExtras(job, { fit, relax }), path: () => undefined };
  };
  const index = options.rule === "1se" ? index1se : indexMin;
  const trial = at(found.lambdas[index]);
  const { curve, ...rest } = assessmentOf(found, recipe, folds.description, { outOfFold, foldOf: folds.foldOf });
  const nonZeros = path.solutions.map((solution) => collapsedCount(prior, solution));
  const assessment = { ...rest, path: undefined, curve: { ...curve, nonZeros, atEdge: gainsAtEdge(found) } };
  return { trial, tuned: { assessment, index } };
}
