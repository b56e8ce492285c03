import { bestSubsets } from "@shrinkfit/solvers";
import { chooseLambdas, crossValidateSubsets } from "@shrinkfit/validation";
import type { Criterion } from "@shrinkfit/validation/diagnostics";
import { fitOptions, type Job, nullLoss } from "../fitting/prepare.js";
import { learnsFromRows } from "../fitting/recipe.js";
import { makeFolds } from "../fitting/splits.js";
import { type Assessment, measureOf, type Report } from "./assessment.js";
import { foldFeatures } from "./cross-validate.js";

const LARGEST_SIZE = 50;
/** About a second for each search. The chosen size is searched again with the solver's full budget. */
const WORK = 1e9;
const UNPROVEN = "Some searches behind the curve ran out of work, and gave the best subsets that they had found.";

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
  const { splits, description } = makeFolds(recipe.plan, data, recipe.options);
  const features = foldFeatures(job);
  const {
    sizes,
    fits: _,
    optimal,
    outOfFold,
    ...found
  } = await crossValidateSubsets(learnsFromRows(recipe) ? features.prepare : prepared.x, data.y, {
    ...fitOptions(recipe, data),
    maxSize: largestSize(job),
    work: WORK,
    folds: () => splits,
    measure: recipe.options.measure,
    onProgress,
  });
  const curve = overSizes(job, sizes, { ...found, ...measureOf(recipe), criterion: "cv", description });
  return atGivenSize(job, {
    curve,
    outOfFold,
    notes: [...features.notes(), ...(optimal ? [] : [UNPROVEN])],
    warnings: [],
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
  const fits = bestSubsets(prepared.x, data.y, { ...fitOptions(recipe, data), maxSize: largestSize(job), onProgress });
  const points = [{ size: 0, loss: nullLoss(job, "gaussian") }, ...fits];
  const shared = { family: "gaussian", rows: prepared.x.rows, features: prepared.x.columns, intercept };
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
  return atGivenSize(job, { curve, notes: fits.every(({ optimal }) => optimal) ? [] : [UNPROVEN], warnings: [] });
}
