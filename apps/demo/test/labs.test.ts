import fc from "fast-check";
import { expect, test } from "vitest";
import { computeConditioning } from "../src/labs/conditioning/compute.js";
import { controls as conditioning } from "../src/labs/conditioning/controls.js";
import { computeKnots } from "../src/labs/knots/compute.js";
import { controls as knots } from "../src/labs/knots/controls.js";
import { computeComparison } from "../src/labs/selection/comparison.js";
import { controls as selection } from "../src/labs/selection/controls.js";
import { computeSparsity } from "../src/labs/sparsity/compute.js";
import { controls as sparsity } from "../src/labs/sparsity/controls.js";

/** Checks something at random positions of a lab's controls. */
function atAnySetting(controls, numRuns, check) {
  const positions = ({ stops, options }) => fc.constantFrom(...(stops ?? options.map(([value]) => value)));
  const settings = fc.record(Object.fromEntries(Object.entries(controls).map(([name, c]) => [name, positions(c)])));
  return fc.assert(fc.asyncProperty(settings, check), { seed: 1, numRuns, endOnFailure: true });
}

test("each method of selection picks as many features as the truth has", () =>
  atAnySetting(selection, 40, async (settings) => {
    for (const { method, features } of (await computeComparison(settings)).choices) {
      expect(features, method).toHaveLength(settings.size);
    }
  }));

test("a weight in the L1 ball is exactly zero or plainly not", () =>
  atAnySetting(sparsity, 60, async (settings) => {
    const { solution, lambda } = computeSparsity(settings);
    for (const value of [solution.x, solution.y, lambda]) expect(value === 0 || Math.abs(value) > 1e-6).toBe(true);
  }));

test("a descent has steps to draw, and they stay between their two bounds", () =>
  atAnySetting(conditioning, 40, async (settings) => {
    const { steps } = computeConditioning(settings).descent;
    expect(steps.length).toBeGreaterThan(2);
    for (const { excess, lowerBound, predicted } of steps.filter((step) => step.excess > 1e-20)) {
      expect(excess).toBeLessThan(1.01 * predicted);
      expect(excess).toBeGreaterThan(0.99 * lowerBound);
    }
  }));

test("a curve on many knots converges, and fits its points no better under a stronger penalty", () =>
  atAnySetting(knots, 30, async (settings) => {
    const { model, errors } = computeKnots(settings);
    expect(model.converged).toBe(true);
    for (const [k, { training }] of errors.slice(1).entries()) expect(training).toBeLessThan(errors[k].training + 1e-5);
  }));
