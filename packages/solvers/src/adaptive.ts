import { checkNumber, checkOptionNames, columnMoments, type MatrixInput } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import { FIT_OPTIONS, type FitOptions, type Target } from "./options.js";
import { solvePaths } from "./path/run.js";
import { checkProblem } from "./problem/problem.js";
import { columnFactor } from "./problem/scaling.js";

export interface AdaptiveOptions extends FitOptions {
  /** 1 by default. */
  power?: number;
}

/**
 * The `penaltyFactors` of the adaptive lasso (Zou, 2006): (largest |b| / |bⱼ|)^power, times any given, where b is a
 * lightly penalized ridge fit as the penalty sees it. A class's or a group's coefficients count by their norm.
 */
export function adaptiveFactors(input: MatrixInput, y: Target, options: AdaptiveOptions = {}): Float64Array {
  checkOptionNames("adaptiveFactors", options, [...FIT_OPTIONS, "power"]);
  const power = checkNumber("power", options.power ?? 1, "above 0", (value) => value > 0);
  const { rows, settings } = checkProblem(input, y, options);
  const { x, weights, family } = rows;
  // The ridge fades as rows outnumber features, which leaves the consistent estimate that the method asks for.
  const lambdas = [((family.identityLink ? 0.1 : 0.02) * x.columns) / x.rows];
  const pilot = { ...settings, penalty: ridge(), standardize: true };
  const { indices, values } = solvePaths(rows, pilot, { lambdas })[0].solutions[0];
  const { means, sds } = columnMoments(x, weights);
  const keyOf = (j: number): number | string => settings.penalty.groups?.[j] ?? j;
  const squares = new Map<number | string, number>();
  indices.forEach((index, k) => {
    const j = index % x.columns;
    const seen = values[k] / columnFactor(means[j], sds[j], settings.intercept, settings.standardize);
    squares.set(keyOf(j), (squares.get(keyOf(j)) ?? 0) + seen * seen);
  });
  const largest = [...squares.values()].reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return Float64Array.from({ length: x.columns }, (_, j) => {
    const given = settings.penaltyFactors?.[j] ?? 1;
    return given === 0 ? 0 : given * (largest / (squares.get(keyOf(j)) ?? 0)) ** (power / 2);
  });
}
