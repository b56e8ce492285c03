import { failure } from "@shrinkfit/core";
import { type MatrixInput, Moments } from "@shrinkfit/linalg";
import { withWorkspace } from "@shrinkfit/linalg/internal";
import type { AnyFit, FitOptions, Target } from "@shrinkfit/solvers";
import { type PathData, type StandardizedProblem, solvePaths } from "@shrinkfit/solvers/internal";
import { momentCovariances, rowCovariances } from "../covariances.js";
import { entryLambdas } from "../selection/entry.js";
import { rowTerms, study } from "./study.js";

// A Gram matrix costs about as much as one pass over x for every so many columns.
const COLUMNS_PER_PASS = 12;

/** The options that made the fit, and its path if there is one already. */
export interface ExplainOptions extends FitOptions {
  /** Where `entersAt` is read from. By default a path is fitted. */
  path?: PathData;
}

/** Why a feature is in or out. It stays out while |`covariance`| ≤ `threshold`, or while a bound holds it at 0. */
export interface Explanation {
  kept: boolean;
  /**
   * That of the feature, as the penalty sees it, with the residual. A group's members all give the norm of theirs, and
   * with several classes it is the largest in size.
   */
  covariance: number;
  /** Infinity for a feature that is constant or left out by its penalty factor. */
  threshold: number;
  /** The largest λ of the path at which it is in. */
  entersAt?: number;
  /** For a feature that is out, the kept one that it is most correlated with. */
  closest?: { feature: number; correlation: number };
}

function closestKept({ rows, settings }: StandardizedProblem, kept: readonly number[]): Explanation["closest"][] {
  const { x, weights } = rows;
  const [features, correlations] = [new Int32Array(x.columns), new Float64Array(x.columns)];
  if (kept.length === 0 || kept.length === x.columns) return [];
  withWorkspace(settings.threads, (space) => {
    const { variances, of } =
      x.kind === "dense" && x.columns <= Math.min(x.rows, COLUMNS_PER_PASS * kept.length)
        ? momentCovariances(new Moments(x.columns).add(x, { weights, threads: settings.threads }), true)
        : rowCovariances(space, rows, true);
    const scales = variances.map((variance) => (variance > 0 ? 1 / Math.sqrt(variance) : 0));
    for (const feature of kept) {
      const covariances = of(feature);
      for (let j = 0; j < x.columns; j++) {
        const correlation = covariances[j] * scales[j] * scales[feature];
        if (Math.abs(correlation) <= Math.abs(correlations[j])) continue;
        features[j] = feature;
        correlations[j] = Math.max(-1, Math.min(1, correlation));
      }
      settings.report(undefined);
    }
  });
  return Array.from(correlations, (correlation, j) =>
    correlation ? { feature: features[j], correlation } : undefined,
  );
}

/** For each feature of a fit whose penalty makes zeros, both sides of the comparison that keeps it in or out. */
export function explainFeatures(x: MatrixInput, y: Target, fit: AnyFit, options: ExplainOptions = {}): Explanation[] {
  const studied = study(["explainFeatures", "path"], x, y, fit, options);
  const { problem, point, lambda } = studied;
  const { rows, settings, terms, features, classes, width, shares, means, sds, shifts, factors } = problem;
  if (!terms.kinked)
    throw failure(
      "conflicting-options",
      "explainFeatures needs a penalty that sets coefficients to 0, such as lasso()",
      RangeError,
    );
  const path = options.path ?? solvePaths(rows, settings, {})[0];
  if (path.features !== features)
    throw failure("fit-mismatch", `x has ${features} columns, but the path has ${path.features}`, RangeError);
  const entries = entryLambdas(path);
  const { slope, curvature } = rowTerms(studied);
  const gradient = problem.gradient(slope);
  const meanCurvature = shares.reduce((sum, share, i) => sum + (share && share * curvature[i]), 0);
  const firsts = Array.from({ length: classes }, (_, k) => k * width);
  const isKept = (j: number): boolean => firsts.some((first) => point[first + j] !== 0);
  const closest = closestKept(problem, [...factors.keys()].filter(isKept));
  return Array.from(factors, (factor, j) => {
    const kept = isKept(j);
    const covariance = firsts
      .map((first) => (terms.groupOf(first + j) ? terms.pull(first + j, gradient) : 0 - gradient[first + j]))
      .reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most));
    const bend = meanCurvature * factor ** 2 * (sds[j] ** 2 + (means[j] - shifts[j]) ** 2);
    const multiplier = terms.multipliers[j];
    const threshold = multiplier < Infinity ? (terms.penalty.threshold?.(lambda * multiplier, bend) ?? 0) : Infinity;
    const explanation: Explanation = { kept, covariance, threshold };
    const entersAt = kept && !(entries[j] >= lambda) ? lambda : entries[j];
    if (!Number.isNaN(entersAt)) explanation.entersAt = entersAt;
    if (!kept && closest[j]) explanation.closest = closest[j];
    return explanation;
  });
}
