import { checkNumber, checkOptionNames } from "@shrinkfit/core";
import { columnMoments, type MatrixInput, Moments } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import { FIT_OPTIONS, type FitOptions, type Target } from "./options.js";
import type { RowsOrMoments } from "./path/request.js";
import { solvePaths } from "./path/run.js";
import { checkProblem } from "./problem/problem.js";
import { columnFactor } from "./problem/scaling.js";
import type { Settings } from "./problem/settings.js";

/** The options of `adaptiveFactors`. */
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
  return pilotFactors(rows, settings, power);
}

function describe(source: RowsOrMoments): {
  rows: number;
  identityLink?: boolean;
  means: Float64Array;
  sds: Float64Array;
} {
  if (source instanceof Moments) {
    const means = source.means.slice(0, -source.targets);
    return {
      rows: source.rows,
      identityLink: true,
      means,
      sds: means.map((_, j) => Math.sqrt(source.covariance(j, j))),
    };
  }
  const { x, weights, family } = source;
  return { rows: x.rows, identityLink: family.identityLink, ...columnMoments(x, weights) };
}

/** `adaptiveFactors` for input that has been checked. */
export function pilotFactors(source: RowsOrMoments, settings: Settings, power = 1): Float64Array {
  const { rows, identityLink, means, sds } = describe(source);
  const columns = means.length;
  // The ridge fades as rows outnumber features, which leaves the consistent estimate that the method asks for.
  const lambdas = [((identityLink ? 0.1 : 0.02) * columns) / rows];
  const pilot = { ...settings, penalty: ridge(), standardize: true };
  const { indices, values } = solvePaths(source, pilot, { lambdas })[0].solutions[0];
  const keyOf = (j: number): number | string => settings.penalty.groups?.[j] ?? j;
  const squares = new Map<number | string, number>();
  indices.forEach((index, k) => {
    const j = index % columns;
    const seen = values[k] / columnFactor(means[j], sds[j], settings.intercept, settings.standardize);
    squares.set(keyOf(j), (squares.get(keyOf(j)) ?? 0) + seen * seen);
  });
  const largest = [...squares.values()].reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return Float64Array.from({ length: columns }, (_, j) => {
    const given = settings.penaltyFactors?.[j] ?? 1;
    return given === 0 ? 0 : given * (largest / (squares.get(keyOf(j)) ?? 0)) ** (power / 2);
  });
}
