import { expect, test } from "vitest";
import { crossValidate, forwardSelection, kFold, repeatedKFold } from "../src/index.js";
import { near, sample, sum } from "./support/sample.js";

const lambdas = [1, 0.1, 0.01];

test.each([60, 3000])("on %i rows, repeats average the curves of their seeds", async (rows) => {
  const { x, y, weights } = sample(rows, 6);
  const options = { lambdas, weights, tolerance: 1e-14 };
  const curves = await Promise.all([1, 2, 3].map((seed) => crossValidate(x, y, { ...options, seed })));
  const repeated = await crossValidate(x, y, { ...options, folds: repeatedKFold({ repeats: 3 }) });
  const averages = lambdas.map((_, step) => sum(curves.map(({ mean }) => mean[step])) / 3);
  expect(repeated.mean).toEqual(near(averages, 7));
  expect([...repeated.path.at(1).coefficients]).toEqual(near(curves[0].path.at(1).coefficients, 7));
});

test("the same folds over again do not shrink the standard error", async () => {
  const { x, y } = sample(200, 6);
  const once = kFold({ folds: 10 });
  const often = (rows, values) => Array(20).fill(once(rows, values)).flat();
  for (const run of [
    (folds) => crossValidate(x, y, { lambdas, folds }),
    (folds) => forwardSelection(x, y, { folds }),
  ]) {
    const [single, repeated] = [await run(once), await run(often)];
    // Only the divisor of the folds' variance differs: 199/20 in place of 9.
    const expected = single.standardError.map((error) => error * Math.sqrt((9 * 20) / 199));
    expect(repeated.standardError).toEqual(near(expected, 6));
  }
});
