import {
  elasticNet,
  firstDifferences,
  lasso,
  oddPowers,
  ridge,
  secondDifferences,
  tikhonov,
} from "@shrinkfit/regularizers";
import { fit, predictLink } from "@shrinkfit/solvers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ridgeLeaveOneOut } from "../src/diagnostics/index.js";
import { crossValidate, leaveOneOut } from "../src/index.js";
import { compressed, near, sample } from "./support/sample.js";

/** Row i's prediction from a fit without it. */
function refit(x, y, { weights, offset, ...options }, i) {
  const others = (values) => values?.toSpliced(i, 1);
  const model = fit(others(x), others(y), { ...options, weights: others(weights), offset: others(offset) });
  return predictLink(model, [x[i]], { offset: offset && [offset[i]] })[0];
}

const PENALTIES = [
  () => ridge(),
  () => elasticNet({ l1Ratio: 0 }),
  (columns) => tikhonov({ matrix: firstDifferences(columns) }),
  (columns) => tikhonov({ matrix: secondDifferences(columns) }),
  (columns) => tikhonov({ matrix: sample(columns - 1, columns, { seed: 9 }).x }),
  (columns) => tikhonov({ matrix: sample(columns + 3, columns, { seed: 9 }).x }),
];

test("the closed form equals n refits to 1e-9: tall and wide, with weights, offsets and penalty factors", async () => {
  const problem = fc.record({
    rows: fc.integer({ min: 8, max: 16 }),
    columns: fc.integer({ min: 4, max: 24 }),
    seed: fc.nat(),
    penalty: fc.constantFrom(...PENALTIES),
    intercept: fc.boolean(),
    weighted: fc.boolean(),
    factored: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(problem, async ({ rows, columns, seed, penalty, intercept, weighted, factored }) => {
      const { x, y, weights, offset } = sample(rows, columns, { seed });
      const options = {
        penalty: penalty(columns),
        standardize: false,
        intercept,
        ...(weighted && { weights: weights.with(1, 0), offset }),
        ...(factored && { penaltyFactors: x[0].map((_, j) => [0, 2][j] ?? 1) }),
      };
      const result = await ridgeLeaveOneOut(x, y, { ...options, lambdas: [3, 0.05] });
      expect(result.approximate).toBe(false);
      for (const [index, lambda] of result.lambdas.entries()) {
        // Row 1 may have no weight, and is then predicted by the path itself, to the solver's tolerance.
        const digits = (i) => (options.weights?.[i] === 0 ? 2 : 9);
        expect([...result.outOfFold(index)]).toEqual(
          y.map((_, i) => expect.closeTo(refit(x, y, { ...options, lambda }, i), digits(i))),
        );
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("many rows with unequal weights, some of them heavy, are as exact", async () => {
  const { x, y, weights } = sample(40_000, 4);
  const options = { penalty: ridge(), standardize: false, weights: weights.with(2, 5000) };
  const predicted = (await ridgeLeaveOneOut(x, y, { ...options, lambdas: [2] })).outOfFold();
  const rows = [0, 1, 2, 3, 4, 5];
  expect(rows.map((i) => predicted[i])).toEqual(
    near(
      rows.map((i) => refit(x, y, { ...options, lambda: 2 }, i)),
      9,
    ),
  );
});

test.each(["mse", "mae"])("the %s curve is that of cross-validation with a fold per row", async (measure) => {
  const { x, y, weights } = sample(30, 5);
  const penalty = tikhonov({ matrix: oddPowers([1, 2, 3, 4, 5]) });
  const options = { penalty, weights, measure, lambdas: [10, 1, 0.1, 0.01], tolerance: 1e-14 };
  const folded = await crossValidate(x, y, { ...options, folds: leaveOneOut() });
  expect(await ridgeLeaveOneOut(compressed(x), y, options)).toMatchObject({
    mean: near(folded.mean, 6),
    standardError: near(folded.standardError, 6),
    lambdaMin: folded.lambdaMin,
    lambda1se: folded.lambda1se,
    baseline: { mean: expect.closeTo(folded.baseline.mean, 9) },
    approximate: false,
  });
});

test("λ = 0 is least squares, of least norm when the data are wide", async () => {
  const x = [0, 1, 2, 3].map((value) => Int32Array.of(value));
  expect((await ridgeLeaveOneOut(x, [0, 1, 1, 3], { lambdas: [0] })).mean[0]).toBeCloseTo(0.74263, 5);
  const wide = sample(6, 15);
  const options = { penalty: ridge(), standardize: false };
  const result = await ridgeLeaveOneOut(wide.x, wide.y, { ...options, lambdas: [0] });
  expect([...result.outOfFold()]).toEqual(
    near(
      wide.y.map((_, i) => refit(wide.x, wide.y, { ...options, lambda: 0 }, i)),
      9,
    ),
  );
});

test("a standardized ridge is labelled approximate, and is close", async () => {
  const { x, y } = sample(60, 5);
  const result = await ridgeLeaveOneOut(x, y, { lambdas: [0.1] });
  const folded = await crossValidate(x, y, { penalty: ridge(), lambdas: [0.1], folds: leaveOneOut() });
  expect(result.approximate).toBe(true);
  expect(result.mean[0] / folded.mean[0]).toBeCloseTo(1, 1);
});

test("an automatic grid goes on while the error falls", async () => {
  const { x, y } = sample(30, 3, { noise: 1e-5 });
  const result = await ridgeLeaveOneOut(x, y, { measure: "r2" });
  expect(result.mean[result.indexMin]).toBeGreaterThan(0.9999);
  const { lambdas, degreesOfFreedom } = await ridgeLeaveOneOut(x, y);
  expect(lambdas.length).toBeGreaterThan(100);
  expect(degreesOfFreedom.length).toBe(lambdas.length);
});

test("fits with no closed form are refused with the alternative", async () => {
  const { x, y, classes } = sample(10, 2);
  await expect(ridgeLeaveOneOut(x, y, { penalty: lasso() })).rejects.toThrow(/folds: leaveOneOut/);
  await expect(ridgeLeaveOneOut(x, y, { lower: 0 })).rejects.toThrow(/without bounds/);
  await expect(ridgeLeaveOneOut(x, classes, { family: "binomial" })).rejects.toThrow(/only for a gaussian/);
});
