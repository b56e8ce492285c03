import { failure } from "@shrinkfit/core";
import { denseMatrix, gram, type MatrixInput } from "@shrinkfit/linalg";
import {
  type ConditionNumbers,
  conditionNumbers,
  MAX_ORDER,
  singularDecomposition,
  symmetricEigen,
} from "@shrinkfit/linalg/spectral";
import type { AnyFit, FitOptions, Target } from "@shrinkfit/solvers";
import { dependentSets } from "./dependent.js";
import { LossHessian } from "./loss-hessian.js";
import { hessianEntry, movingCoordinates, type PenaltyHessian, penaltyHessian } from "./penalty-hessian.js";
import { checkSize } from "./smoother.js";
import { rowsWithWeight, rowTerms, type Studied, study } from "./study.js";

/**
 * X is the matrix as the penalty sees it: centred, scaled and weighted, without its constant columns. Infinity stands for
 * a singular matrix.
 */
export interface Conditioning {
  rank: number;
  columns: number;
  /** ‖X‖·‖X⁺‖ */
  condition: ConditionNumbers;
  /** The 2-norm condition number of XᵀX/n, and of XᵀX/n + λI. */
  gram: { before: number; after: number };
  /**
   * To first order, the most that the coefficients' relative change can be, per relative change in y or in X. For a
   * family other than gaussian it refers to the weighted least-squares problem of the last Newton step.
   */
  sensitivity: { y: number; x: number };
  /** Sets of features in which the others explain 99% of the last. With more columns than rows none is listed. */
  dependent: number[][];
  /** The least and the greatest curvature of the objective at the fit, kinks aside. */
  strongConvexity: number;
  smoothness: number;
  /** 1 − strongConvexity/smoothness: what a step of (proximal) gradient descent multiplies the error by, at worst. */
  convergenceRate: number;
}

/** The options that made the fit, and which features to look at. */
export interface ConditioningOptions extends FitOptions {
  /** The features to look at, such as all but one level of each category. The others count as fixed. By default, all. */
  features?: readonly number[];
}

type Extremes = { least: number; most: number };

function extremes(values: ArrayLike<number>): Extremes {
  let [least, most] = [Infinity, 0];
  for (let at = 0; at < values.length; at++) [least, most] = [Math.min(least, values[at]), Math.max(most, values[at])];
  return { least, most };
}

/** Bounds on the eigenvalues of the penalty's Hessian. A coupled one may be singular, and is bounded by its trace. */
function penaltyBounds({ diagonal, between }: PenaltyHessian): Extremes {
  return between ? { least: 0, most: diagonal.reduce((sum, value) => sum + value) } : extremes(diagonal);
}

/** The objective's extreme curvatures along some coordinates, or bounds on them from X's if there are too many. */
function curvatures(studied: Studied, coordinates: number[], ofX: Extremes & { columns: number }): Extremes {
  const { problem } = studied;
  const penalty = penaltyHessian(studied, coordinates);
  const size = coordinates.length;
  const own = penaltyBounds(penalty);
  const tight = problem.rows.family.quadratic && size === ofX.columns && own.least === own.most;
  if (tight || size > MAX_ORDER) {
    const ofRows = problem.coupled ? { least: 0, most: 0.5 } : extremes(rowTerms(studied).curvature);
    return { least: ofRows.least * ofX.least + own.least, most: ofRows.most * ofX.most + own.most };
  }
  const sum = new LossHessian(studied, coordinates).matrix();
  for (let a = 0; a < size; a++) for (let b = 0; b < size; b++) sum[a * size + b] += hessianEntry(penalty, a, b);
  const { values } = symmetricEigen(denseMatrix({ rows: size, columns: size, values: sum }));
  const least = values[size - 1];
  return { least: least > size * Number.EPSILON * values[0] ? least : 0, most: values[0] };
}

/** For least squares these are κ/(η·cos θ) and κ + κ²·tan θ/η (Trefethen and Bau, theorem 18.1). */
function sensitivity(studied: Studied, moving: number[], { least, most }: Extremes): Conditioning["sensitivity"] {
  if (least === 0) return { y: Infinity, x: Infinity };
  const { problem, point } = studied;
  const { shares } = problem;
  const size = Math.sqrt(moving.reduce((sum, at) => sum + point[at] ** 2, 0));
  const { slope, curvature } = rowTerms(studied);
  const slopes = new Float64Array(point.length);
  for (const at of moving) slopes[at] = point[at];
  const fitted = problem.multiply(slopes);
  let [residual, target] = [0, 0];
  for (let at = 0; at < slope.length; at++) {
    const weight = shares[at % shares.length] && shares[at % shares.length] * curvature[at];
    if (weight === 0) continue;
    residual += weight * (slope[at] / curvature[at]) ** 2;
    target += weight * (fitted[at] - slope[at] / curvature[at]) ** 2;
  }
  const gain = 1 / Math.sqrt(least);
  return { y: (gain * Math.sqrt(target)) / size, x: Math.sqrt(most) * (gain + Math.sqrt(residual) / (least * size)) };
}

/** How well the data determine a fit, and how fast gradient descent would reach it. */
export function conditioning(x: MatrixInput, y: Target, fit: AnyFit, options: ConditioningOptions = {}): Conditioning {
  const studied = study(["conditioning", "features"], x, y, fit, options);
  const { problem, lambda, point } = studied;
  const { shares, settings, width, classes, terms } = problem;
  const studiedFeatures = new Set(options.features ?? problem.usableFeatures());
  const usable = problem.usableFeatures().filter((j) => studiedFeatures.has(j));
  if (usable.length === 0)
    throw failure(
      "no-features",
      "every column of x is constant or left out, so it has no condition number",
      RangeError,
    );
  checkSize(shares.length, usable.length);
  const z = problem.columns(usable);
  const decomposition = singularDecomposition(z, settings.threads);
  const { values } = decomposition;
  const rank = Math.min(decomposition.rank, rowsWithWeight(problem) - Number(settings.intercept));
  const ofX = { least: rank < z.columns ? 0 : values[rank - 1] ** 2, most: values[0] ** 2, columns: z.columns };

  const all = Array.from({ length: classes }, (_, k) => usable.map((j) => k * width + j)).flat();
  const whole = curvatures(studied, all, ofX);
  const moving = movingCoordinates(studied).filter((at) => studiedFeatures.has(at % width));
  const still = moving.every((at) => point[at] === 0);
  const strongConvexity = Math.max(0, whole.least - (lambda > 0 ? (terms.penalty.concavity ?? 0) : 0));
  return {
    rank,
    columns: z.columns,
    condition: conditionNumbers(z, { ...decomposition, rank }),
    gram: { before: ofX.most / ofX.least, after: (ofX.most + lambda) / (ofX.least + lambda) },
    sensitivity: still
      ? { y: 0, x: 0 }
      : sensitivity(studied, moving, moving.length < all.length ? curvatures(studied, moving, ofX) : whole),
    dependent: z.columns > z.rows ? [] : dependentSets(gram(z, settings)).map((set) => set.map((a) => usable[a])),
    strongConvexity,
    smoothness: whole.most,
    convergenceRate: 1 - strongConvexity / whole.most,
  };
}
