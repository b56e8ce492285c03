import { momentsOf, suitsMoments } from "../smooth/from-rows.js";
import type { StandardizedProblem } from "./standardized.js";

// Up to this many entries a pass over x is quick, and it keeps the digits of a loss near 0, which moments do not.
const FEW_ENTRIES = 1e4;
const TYPICAL_STEPS = 100;

/** The loss as a function of a point. */
export interface PointLoss {
  /** `curvature` is the largest of any row's loss. */
  at(point: Float64Array): { loss: number; gradient: Float64Array; curvature: number };
  /** Zᵀ·diag(shares)·Z·vector */
  gramTimes(vector: Float64Array): Float64Array;
}

function byRows(problem: StandardizedProblem): PointLoss {
  const { rows, shares } = problem;
  return {
    at(point) {
      const { loss, slope, curvature } = rows.family.rowTerms(rows.y, problem.link(point));
      return {
        loss: shares.reduce((sum, share, i) => sum + (share && share * loss[i]), 0),
        gradient: problem.gradient(slope),
        curvature: curvature.reduce((most, value) => Math.max(most, value)),
      };
    },
    gramTimes: (vector) => problem.gradient(problem.multiply(vector)),
  };
}

/** The gaussian loss from the moments of x and y, at a cost that does not grow with the rows. */
function byMoments({ rows, settings, features, width, factors, shifts }: StandardizedProblem): PointLoss {
  const moments = momentsOf(rows, settings.threads);
  const { means } = moments;
  const against = (point: Float64Array, target: number): ReturnType<PointLoss["at"]> => {
    const parts = means.map((_, j) => (j < features ? factors[j] * point[j] : -target));
    const gaps = means.map((mean, j) => mean - (shifts[j] ?? 0));
    const bias = parts.reduce((sum, part, j) => sum + part * gaps[j], point[features] ?? 0);
    const image = parts.map((_, a) => {
      let sum = 0;
      for (let b = 0; b < parts.length; b++) sum += moments.covariance(a, b) * parts[b];
      return sum;
    });
    const spread = parts.reduce((sum, part, j) => sum + part * image[j], 0);
    const gradient = new Float64Array(width).map((_, j) =>
      j < features ? factors[j] * (image[j] + gaps[j] * bias) : bias,
    );
    return { loss: (Math.max(0, spread) + bias * bias) / 2, gradient, curvature: 1 };
  };
  return { at: (point) => against(point, 1), gramTimes: (vector) => against(vector, 0).gradient };
}

export function lossOf(problem: StandardizedProblem): PointLoss {
  const { x } = problem.rows;
  const tall = x.values.length > Math.max(FEW_ENTRIES, 2 * x.columns ** 2);
  return tall && suitsMoments(problem.rows, TYPICAL_STEPS) ? byMoments(problem) : byRows(problem);
}
