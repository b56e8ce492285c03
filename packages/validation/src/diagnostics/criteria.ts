import { checkNumber, checkOptionNames, failure } from "@shrinkfit/core";
import { denseMatrix, type MatrixInput } from "@shrinkfit/linalg";
import type { FamilyInput, FitFor, PathOptions, Target } from "@shrinkfit/solvers";
import {
  checkBlend,
  checkLambdas,
  checkSettings,
  describeFamily,
  FIT_OPTIONS,
  type PathData,
  StandardizedProblem,
  solvePaths,
} from "@shrinkfit/solvers/internal";
import { checkChoice } from "../check.js";
import type { Curve, Estimate } from "../folds/types.js";
import { pathFreedom } from "./degrees-of-freedom.js";
import { isLinearSmoother } from "./smoother.js";
import { rowsWithWeight } from "./study.js";
import { curveOf, type Effective } from "./without-folds.js";

const CRITERIA = ["aic", "bic", "ebic", "gcv"] as const;
/** A formula that scores a fit without holding rows out. */
export type Criterion = (typeof CRITERIA)[number];

/** What a criterion reads of a fit. */
export interface FitSize {
  /** As the `family` option takes it. */
  family: FamilyInput | string;
  /** Half the mean deviance. */
  loss: number;
  degreesOfFreedom: number;
  rows: number;
  features: number;
  /** true by default. EBIC does not charge for choosing it. */
  intercept?: boolean;
  /** EBIC's weight on the number of features to choose from, from 0 (BIC) to 1. Default 0.5. */
  gamma?: number;
}

/**
 * With D = n·log(mean deviance) for a family whose scale is unknown, and the deviance for the others: AIC is D + 2·df, BIC is
 * D + df·log n, and EBIC is BIC + 2γ·(df less the intercept)·log p. GCV is the mean squared error over (1 − df/n)².
 */
export function criterionValue(criterion: Criterion, size: FitSize): number {
  const { family, loss, degreesOfFreedom, rows, features, intercept = true, gamma = 0.5 } = size;
  checkChoice(criterion, "criterion", CRITERIA);
  checkNumber("gamma", gamma, "from 0 to 1", (value) => value >= 0 && value <= 1);
  const { name, traits } = describeFamily(family as FamilyInput);
  if (criterion === "gcv") {
    if (!traits.quadratic)
      throw failure("conflicting-options", `gcv needs the gaussian family; for ${name}, use aic or bic`, RangeError);
    return degreesOfFreedom < rows ? (2 * loss) / (1 - degreesOfFreedom / rows) ** 2 : Infinity;
  }
  const misfit = rows * (traits.dispersed ? Math.log(Math.max(2 * loss, Number.MIN_VALUE)) : 2 * loss);
  if (criterion === "aic") return misfit + 2 * degreesOfFreedom;
  const choices = Math.max(0, degreesOfFreedom - Number(intercept)) * Math.log(Math.max(1, features));
  return misfit + degreesOfFreedom * Math.log(rows) + (criterion === "ebic" ? 2 * gamma * choices : 0);
}

/** The options of a path, and the criterion to choose by. */
export interface CriterionOptions extends PathOptions, Pick<FitSize, "gamma"> {
  criterion: Criterion;
}

function interceptLoss({ rows }: StandardizedProblem): number {
  const x = denseMatrix({ rows: rows.x.rows, columns: 0, values: [] });
  return solvePaths({ ...rows, x }, checkSettings({ threads: 1 }, 0), { lambdas: [1] })[0].solutions[0].loss;
}

/**
 * Chooses λ from one path, with no folds. With as many features as rows a fit can reach a loss of 0, where these
 * formulas fail, so an automatic grid then ends at n/2 degrees of freedom. Ridge's GCV stays valid, and goes on.
 */
export async function chooseByCriterion<const Options extends CriterionOptions>(
  x: MatrixInput,
  y: Target,
  options: Options,
): Promise<Curve<FitFor<Options>> & Effective> {
  checkOptionNames("chooseByCriterion", options, [...FIT_OPTIONS, "criterion", "gamma", "lambdas", "relax"]);
  const criterion = checkChoice(options.criterion, "criterion", CRITERIA);
  const problem = new StandardizedProblem(x, y, options);
  const { rows, settings, features, classes } = problem;
  const count = rowsWithWeight(problem);
  const independent = Math.max(1, classes - 1);
  const shared = {
    family: rows.family,
    rows: count,
    features,
    intercept: settings.intercept,
    gamma: options.gamma,
  };
  const value = (loss: number, degreesOfFreedom: number): Estimate => ({
    mean: criterionValue(criterion, { ...shared, loss, degreesOfFreedom }),
    standardError: 0,
  });
  const baseline = value(interceptLoss(problem), independent);
  const blend = checkBlend(options.relax ?? 1, settings.penalty);
  const found: Effective = { degreesOfFreedom: [], approximate: false };
  const solve = (lambdas: readonly number[] | undefined): PathData => {
    const [path] = solvePaths(rows, settings, { lambdas, blends: [blend] });
    const { degreesOfFreedom, approximate } = pathFreedom(problem, path);
    found.degreesOfFreedom.push(...degreesOfFreedom);
    found.approximate ||= approximate;
    return path;
  };
  const judge = ({ solutions }: PathData): Estimate[] => {
    const freedom = found.degreesOfFreedom.slice(-solutions.length);
    return [...solutions.map(({ loss }, step) => value(loss, freedom[step])), baseline];
  };

  const given = options.lambdas === undefined ? undefined : checkLambdas(options.lambdas);
  const first = solve(given);
  const saturates = problem.width >= count && !(criterion === "gcv" && isLinearSmoother(problem));
  const beyond = given || !saturates ? -1 : found.degreesOfFreedom.findIndex((df) => df > (independent * count) / 2);
  if (beyond >= 0) first.solutions.length = found.degreesOfFreedom.length = Math.max(1, beyond);
  const lambdas = given || saturates ? first.solutions.map(({ lambda }) => lambda) : undefined;
  const curve = await curveOf<FitFor<Options>>(
    { fitAll: (grid) => (grid === lambdas ? first : solve(grid)), judge },
    { lambdas, measure: { name: criterion, higherIsBetter: false } },
  );
  // The first λ of an automatic grid leaves no feature, so nothing lies beyond it.
  const atEdge = curve.atEdge && (given !== undefined || curve.indexMin > 0);
  return { ...curve, ...found, atEdge, relax: options.relax };
}
