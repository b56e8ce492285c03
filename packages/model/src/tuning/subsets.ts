import { note } from "@shrinkfit/core";
import { bestSubset, bestSubsets, type SubsetFit } from "@shrinkfit/solvers";
import { crossValidateSubsets } from "@shrinkfit/validation";
import type { Criterion } from "@shrinkfit/validation/diagnostics";
import { chooseLambdas } from "@shrinkfit/validation/internal";
import { fitOptions, type Job, nullLoss } from "../fitting/prepare.js";
import { learnsFromRows } from "../fitting/recipe.js";
import { makeFolds } from "../fitting/splits.js";
import { type Assessment, measureOf, type Report } from "./assessment.js";
import { foldFeatures } from "./cross-validate.js";

const LARGEST_SIZE = 50;
/** About two seconds: what the searches behind a curve share, and then what the chosen size gets to itself. */
const SEARCH_WORK = 2e9;
/** So that a fold among hundreds still gets a search of some depth. */
const LEAST_WORK = 2e7;
const UNPROVEN = note(
  "subsets-unproven",
  "Some searches behind the curve ran out of work, and gave the best subsets that they had found.",
);
const SHORTLISTED = note(
  "subsets-shortlisted",
  "The searches behind the curve kept to the terms that forward selection takes, and their nearest rivals.",
);

type Scored = Omit<Assessment["curve"], "parameter" | "grid" | "nonZeros" | "atEdge">;

/** Sizes near the number of rows fit anything, and would only fool a criterion. */
function largestSize({ recipe, prepared: { x } }: Job): number {
  return recipe.options.size ?? Math.min(x.columns, LARGEST_SIZE, Math.ceil(x.rows / 2));
}

function overSizes(job: Job, sizes: number[], scored: Scored): Assessment["curve"] {
  const last = sizes.length - 1;
  const curve = { ...scored, parameter: "size" as const, grid: sizes, nonZeros: sizes };
  return { ...curve, atEdge: sizes[scored.indexMin] === largestSize(job) && sizes[last] < job.prepared.x.columns };
}

/**
 * The fit of one size on all rows. What the curve `found` stands if it is proven, and otherwise unless a search of that
 * size alone does better. That search has the solver's full budget if the size was given.
 */
export function settle(
  { recipe, data, prepared }: Job,
  size: number,
  found: readonly SubsetFit[] = [],
  shortlisted = false,
): SubsetFit {
  const known = found.find((fit) => fit.size === size);
  const work = recipe.options.size === undefined ? SEARCH_WORK : undefined;
  if (known && (known.optimal || (shortlisted && work))) return known;
  const searched = bestSubset(prepared.x, data.y, { ...fitOptions(recipe, data), size, work });
  return known && !searched.optimal && known.loss < searched.loss ? known : searched;
}

/** With a given size, only the last point is left to choose. */
function atGivenSize({ recipe }: Job, assessment: Assessment): Assessment {
  if (recipe.options.size === undefined) return assessment;
  const { curve, outOfFold } = assessment;
  const [grid, mean, standardError] = [curve.grid, curve.mean, curve.standardError].map((values) => values.slice(-1));
  return {
    ...assessment,
    curve: { ...curve, grid, nonZeros: grid, mean, standardError, indexMin: 0, index1se: 0, atEdge: false },
    outOfFold: outOfFold && (() => outOfFold(curve.grid.length - 1)),
  };
}

/** Assesses the best subset of each size, searched afresh in each fold. */
export async function assessSubsetsByFolds(job: Job, onProgress: Report): Promise<Assessment> {
  const { recipe, data, prepared } = job;
  const { splits, description, foldOf, notices } = makeFolds(recipe.plan, data, recipe.options);
  const features = foldFeatures(job, splits);
  const { sizes, fits, shortlisted, optimal, outOfFold, ...found } = await crossValidateSubsets(
    learnsFromRows(recipe) ? features.prepare : prepared.x,
    data.y,
    {
      ...fitOptions(recipe, data),
      maxSize: largestSize(job),
      work: Math.max(SEARCH_WORK / (splits.length + 1), LEAST_WORK),
      folds: () => splits,
      measure: recipe.options.measure,
      onProgress,
    },
  );
  const curve = overSizes(job, sizes, { ...found, ...measureOf(recipe), criterion: "cv", description });
  return atGivenSize(job, {
    curve,
    outOfFold,
    foldOf,
    subsetOf: (size) => settle(job, size, fits, shortlisted),
    notices: [...notices, ...features.notices(), ...(optimal ? [] : [shortlisted ? SHORTLISTED : UNPROVEN])],
  });
}

export async function assessSubsetsByCriterion(
  job: Job,
  criterion: Criterion,
  onProgress: Report,
): Promise<Assessment> {
  const { criterionValue } = await import("@shrinkfit/validation/diagnostics");
  const { recipe, data, prepared } = job;
  const { intercept = true } = recipe.options;
  const { family } = recipe.plan.target;
  const fits = bestSubsets(prepared.x, data.y, {
    ...fitOptions(recipe, data),
    maxSize: largestSize(job),
    work: SEARCH_WORK,
    onProgress,
  });
  const points = [{ size: 0, loss: nullLoss(job, family) }, ...fits];
  const shared = { family, rows: prepared.x.rows, features: prepared.x.columns, intercept };
  const mean = points.map(({ size, loss }) =>
    criterionValue(criterion, { ...shared, loss, degreesOfFreedom: size + Number(intercept) }),
  );
  const sizes = points.map(({ size }) => size);
  const standardError = mean.map(() => 0);
  const curve = overSizes(job, sizes, {
    criterion,
    measure: criterion,
    higherIsBetter: false,
    description: criterion.toUpperCase(),
    mean,
    standardError,
    ...chooseLambdas({ lambdas: sizes.map((size) => -size), mean, standardError }),
    baseline: { mean: mean[0], standardError: 0 },
  });
  return atGivenSize(job, {
    curve,
    subsetOf: (size) => settle(job, size, fits),
    notices: fits.every(({ optimal }) => optimal) ? [] : [UNPROVEN],
  });
}
