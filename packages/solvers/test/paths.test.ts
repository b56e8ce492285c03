import { ridge } from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import { tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath } from "../src/index.js";
import { expectAccurate } from "./support/checks.js";
import { directRidge } from "./support/direct.js";
import { expectClose, STORAGES } from "./support/matrices.js";
import { referee } from "./support/referee.js";
import { FAMILIES, optionsOf, sample } from "./support/sample.js";

describe.each(STORAGES)("on $name storage", ({ store }) => {
  describe.each([
    { shape: "tall", rows: 150, columns: 23, correlation: 0.9 },
    { shape: "wide", rows: 21, columns: 90 },
    { shape: "mostly zero", rows: 160, columns: 80, density: 0.1 },
  ])("a $shape ridge path equals a direct solve", (shape) => {
    const { x, y } = sample(shape);
    test.each([
      ["by default", {}],
      ["raw and without an intercept", { standardize: false, intercept: false }],
      [
        "with weights and factors",
        { weights: y.map((_, i) => 1 + (i % 4)), penaltyFactors: x[0].map((_, j) => 1 + j) },
      ],
      ["with a free feature", { penaltyFactors: x[0].map((_, j) => Number(j > 0)) }],
    ])("%s", (_, options) => {
      const judge = referee({ x, y, penalty: { kind: "ridge" }, ...options });
      const path = fitPath(store(x), y, { ...options, penalty: ridge() });
      const tight = fitPath(store(x), y, { ...options, penalty: ridge(), tolerance: 1e-14 });
      for (const step of [0, 60, 99]) {
        const found = path.at(step);
        const [intercept, coefficients] = directRidge({ x, y, ...options }, found.lambda);
        const excess = judge(found).objective - judge({ ...found, intercept, coefficients }).objective;
        expect(found.converged).toBe(true);
        expect(excess).toBeLessThan(1e-7 * path.at(0).objective);
        expectClose([tight.at(step).intercept, tight.at(step).coefficients], [intercept, coefficients], 1e-5);
      }
    });
  });

  describe.each([
    { shape: "tall", rows: 130, columns: 45, ratio: 1e-4 },
    { shape: "wide", rows: 30, columns: 70, ratio: 1e-2 },
  ])("a $shape lasso path", ({ ratio, ...shape }) => {
    test.each(FAMILIES)("for %s starts where the first feature enters, and is accurate to its end", (family) => {
      const problem = sample({ family, ...shape, density: 0.7 });
      const [x, options] = [store(problem.x), optionsOf(problem)];
      const path = fitPath(x, problem.y, options);
      const { lambdas } = path;
      expectClose([lambdas.length, lambdas[99] / lambdas[0] / ratio], [100, 1], 1e-12);
      expect(path.at(0).nonZeros).toBe(0);
      expect(fit(x, problem.y, { ...options, lambda: 0.999 * lambdas[0] }).nonZeros).toBeGreaterThan(0);
      expectAccurate(problem, x, path, [3, 50, 99]);
    });
  });
});

test("given values of λ keep their order, repeats included", () => {
  const problem = sample();
  const lambdas = [0.01, 5, 0, 0.2, 0.01];
  const path = fitPath(problem.x, problem.y, { lambdas });
  expect(path.lambdas).toEqual(lambdas);
  expectAccurate(problem, problem.x, path, lambdas.keys());
});

test.each([
  ["a constant y", sample().x, tabulate(40, () => 0.1)],
  ["one row", [[1, 2]], [0.1]],
  ["no column that varies", [[1], [1]], [0, 0.2]],
  ["no columns", [[], []], [0, 0.2]],
])("%s gives the mean at every λ", (_, x, y) => {
  const path = fitPath(x, y);
  for (const model of [path.at(0), path.at(-1), fit(x, y, { lambda: 0 })]) {
    expect(model).toMatchObject({ converged: true, nonZeros: 0 });
    expectClose(model.intercept, 0.1, 1e-14);
  }
});

test("progress is reported for each λ, and an aborted signal stops the path there", () => {
  const { x, y } = sample();
  const [controller, seen] = [new AbortController(), []];
  const onProgress = (progress) => {
    if (seen.push(progress) === 3) controller.abort(new Error("enough"));
  };
  expect(() => fitPath(x, y, { onProgress, signal: controller.signal })).toThrow("enough");
  expect(seen).toEqual([1, 2, 3].map((done) => ({ done, total: 100 })));
});
