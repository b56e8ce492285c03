import { penaltyFromSpec } from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import { fit, fitPath } from "../src/index.js";
import reference from "./fixtures/families.json" with { type: "json" };
import { expectClose, STORAGES } from "./support/matrices.js";

const { cases } = reference;

describe.each(STORAGES)("on $name storage", ({ store }) => {
  test.each(cases)("$name equals $source", ({ data, y, options, expected }) => {
    const { x, [y]: target } = reference.data[data];
    const result = fit(store(x), target, { ...options, penalty: penaltyFromSpec(options.penalty) });
    expect(result.converged).toBe(true);
    // A quantile's coefficients need not be unique, so only its objective is given.
    if ("objective" in expected) expectClose(result.objective, expected.objective, 1e-9);
    else {
      expect(result.kktViolation).toBeLessThan(1e-8);
      expectClose([result.intercept, result.coefficients], [expected.intercept ?? 0, expected.coefficients], 1e-5);
    }
  });

  test.each(cases)("a path through $name is within its tolerance, and its gap says so", ({ data, y, options }) => {
    const { x, [y]: target } = reference.data[data];
    const { lambda, ...rest } = { ...options, penalty: penaltyFromSpec(options.penalty) };
    const lambdas = Array.from({ length: 40 }, (_, step) => lambda * 0.9 ** (step - 25));
    const path = fitPath(store(x), target, { ...rest, lambdas, tolerance: 1e-7 });
    for (const step of [10, 25, 39]) {
      const { objective, converged, dualityGap } = path.at(step);
      const excess = objective - fit(store(x), target, { ...rest, lambda: lambdas[step] }).objective;
      expect(converged).toBe(true);
      expect(Math.abs(excess)).toBeLessThan(1e-7 * path.at(0).objective);
      if (dualityGap !== undefined) expect(dualityGap + 1e-13).toBeGreaterThan(excess);
    }
  });
});
