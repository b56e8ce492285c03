import { fit, predictLink } from "@shrinkfit/solvers";
import { describe, expect, test } from "vitest";
import { sum, tabulate } from "../../linalg/test/support/random.js";
import { expectClose, STORAGES } from "../../solvers/test/support/matrices.js";
import { sample } from "../../solvers/test/support/sample.js";
import { crossValidate } from "../src/index.js";
import { chooseLambdas } from "../src/internal.js";

test("the one-standard-error rule moves to the larger λ", () => {
  const curve = { lambdas: [4, 2, 1, 0.5], mean: [5, 3.2, 3, 3.45], standardError: [0.5, 0.5, 0.5, 0.5] };
  expect(chooseLambdas(curve)).toEqual({ indexMin: 2, index1se: 1 });
});

describe.each(STORAGES)("cross-validation on $name storage", ({ store }) => {
  const single = (values) => values.map((value) => [value]);

  test.each([
    ["scales without the held-out row", single([1, 2, 3, 4, 1000]), [1, 3, 2, 5, 9]],
    ["counts a fold that fits exactly at every λ", single([1, 2, 3, 4, 5]), [2, 2, 2, 2, 9]],
  ])("%s", async (_, x, y) => {
    const { lambdas, mean } = await crossValidate(store(x), y, { folds: [0, 1, 2, 3, 4], tolerance: 1e-14 });
    const error = (held, lambda) =>
      y[held] - predictLink(fit(x.toSpliced(held, 1), y.toSpliced(held, 1), { lambda }), [x[held]])[0];
    const expected = lambdas.map((lambda) => sum(5, (held) => error(held, lambda) ** 2) / 5);
    expectClose(mean, expected, 1e-6);
  });

  test("has a finite curve with 3 positives in 10 folds", async () => {
    const y = tabulate(40, (i) => Number(i < 3));
    const { mean, standardError } = await crossValidate(store(sample().x), y, { family: "binomial", folds: 10 });
    expect([...mean, ...standardError].every(Number.isFinite)).toBe(true);
  });

  test("reports a best λ at the edge of a given grid, and extends an automatic one", async () => {
    const [x, y] = [store(single([1, 2, 3, 4])), [2, 4, 6, 8]];
    const options = { folds: 4, standardize: false };
    expect(await crossValidate(x, y, { ...options, lambdas: [100, 10, 1] })).toMatchObject({
      lambdaMin: 1,
      atEdge: true,
    });
    expect((await crossValidate(x, y, options)).lambdaMin).toBeLessThan(1e-6);
  });
});
