import { expect } from "vitest";
import { fit } from "../../src/index.js";
import { referee } from "./referee.js";
import { optionsOf } from "./sample.js";

/** A fit says that it converged, the referee agrees, and both have the same objective. */
export function expectOptimal(problem, result, tolerance = 1e-7) {
  const { objective, violation } = referee(problem)(result);
  expect(result.converged).toBe(true);
  expect(violation).toBeLessThan(tolerance);
  expect(result.objective).toBeCloseTo(objective, 9);
}

/**
 * At the given steps a path is within the default tolerance of a single fit that the referee finds optimal, and its
 * reported objective and duality gap are truthful.
 */
export function expectAccurate(problem, stored, path, steps) {
  const { x, y, family, weights, offset, intercept } = problem;
  const judge = referee(problem);
  const featureless = x.map(() => [0]);
  const scale = fit(featureless, y, { family, weights, offset, intercept, lambda: 1 }).objective;
  expect(path.solutions.every((solution) => solution.converged)).toBe(true);
  for (const step of steps) {
    const found = path.at(step);
    const best = judge(fit(stored, y, { ...optionsOf(problem), lambda: found.lambda, tolerance: 1e-10 }));
    const { objective } = judge(found);
    const excess = (objective - best.objective) / scale;
    expect(best.violation / Math.sqrt(scale)).toBeLessThan(1e-6);
    expect(excess).toBeLessThan(1e-7);
    expect(Math.abs(found.objective - objective) / scale).toBeLessThan(1e-7);
    if (found.dualityGap !== undefined) expect(found.dualityGap / scale + 1e-9).toBeGreaterThan(excess);
  }
}
