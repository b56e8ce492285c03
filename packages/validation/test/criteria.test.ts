import { column, sparseMatrix, toDense } from "@shrinkfit/linalg";
import { elasticNet, firstDifferences, groupLasso, lasso, ridge, tikhonov } from "@shrinkfit/regularizers";
import { fit, fitPath, predictResponse } from "@shrinkfit/solvers";
import { describe, expect, test } from "vitest";
import {
  chooseByCriterion,
  effectiveDegreesOfFreedom,
  influentialRows,
  pathSummary,
} from "../src/diagnostics/index.js";
import { compressed, near, sample, sum } from "./support/sample.js";

/** ∂ŷᵢ/∂yᵢ for each row, by refitting. */
function derivatives(x, y, options) {
  const moved = (i, step) =>
    predictResponse(fit(x, y.with(i, y[i] + step), { ...options, tolerance: 1e-14 }), [x[i]])[0];
  return y.map((_, i) => (moved(i, 1e-4) - moved(i, -1e-4)) / 2e-4);
}

const ownRidge = {
  value: (beta, lambda) => lambda * beta * beta,
  prox: (point, step, lambda) => point / (1 + 2 * step * lambda),
};

describe.each([
  ["tall", 20, 6],
  ["wide", 8, 18],
])("on %s data, leverage and degrees of freedom are the derivatives of the fitted values", (_, rows, columns) => {
  const { x, y, counts, weights } = sample(rows, columns);
  test.each([
    ["lasso", { penalty: lasso() }],
    ["ridge", { penalty: ridge(), weights, penaltyFactors: x[0].map((_, j) => j % 7) }],
    ["no intercept", { penalty: ridge(), intercept: false }],
    ["bounds", { penalty: ridge(), lower: 0, upper: 0.3 }],
    ["elastic net", { penalty: elasticNet({ l1Ratio: 0.2 }), standardize: false }],
    ["groups", { penalty: groupLasso({ groups: x[0].map((_, j) => j >> 1) }) }],
    ["tikhonov", { penalty: tikhonov({ matrix: firstDifferences(columns) }) }],
    ["a user's penalty", { penalty: ownRidge }],
    ["poisson", { penalty: ridge(), family: "poisson", weights }],
  ])("%s", (_, options) => {
    const target = options.family ? counts : y;
    const expected = derivatives(x, target, { ...options, lambda: 0.2 });
    const model = fit(x, target, { ...options, lambda: 0.2 });
    expect([...influentialRows(x, target, model, options).leverage]).toEqual(near(expected, 3));
    expect(effectiveDegreesOfFreedom(compressed(x), target, model, options)).toBeCloseTo(sum(expected), 3);
    const path = fitPath(x, target, { ...options, lambdas: [5, 0.2, 1], tolerance: 1e-13 });
    expect(pathSummary(x, target, path, options).degreesOfFreedom[1]).toBeCloseTo(sum(expected), 3);
  });
});

test.each([
  [40, 5],
  [10, 30],
])("on %i × %i, two classes count the same as multinomial and as binomial", (rows, columns) => {
  const { x, classes } = sample(rows, columns);
  const [two, many] = [
    ["binomial", 0.05],
    ["multinomial", 0.1],
  ].map(([family, lambda]) => {
    const model = fit(x, classes, { family, lambda, penalty: ridge() });
    return [effectiveDegreesOfFreedom, influentialRows].map((look) => look(x, classes, model, { penalty: ridge() }));
  });
  expect(many[0]).toBeCloseTo(two[0], 4);
  expect([...many[1].leverage]).toEqual(near(two[1].leverage, 4));
});

test("without a penalty the degrees of freedom are the rank", () => {
  const { x, y } = sample(20, 3);
  const doubled = x.map((row) => [...row, row[0] + row[1], 7]);
  expect(effectiveDegreesOfFreedom(doubled, y, fit(doubled, y, { lambda: 0 }))).toBeCloseTo(4, 2);
});

test("a costly path is interpolated, says so, and stays close", () => {
  const { x, classes } = sample(1200, 320);
  const options = { family: "binomial", penalty: ridge() };
  const path = fitPath(x, classes, options);
  const { degreesOfFreedom, approximate } = pathSummary(x, classes, path, options);
  expect(approximate).toBe(true);
  for (const step of [22, 47, 73])
    expect(degreesOfFreedom[step] / effectiveDegreesOfFreedom(x, classes, path.at(step), options)).toBeCloseTo(1, 2);
});

test("rows that are taken in several chunks give the leverages of a straight line", () => {
  const rows = 1_200_000;
  const values = Float64Array.from({ length: rows / 3 }, (_, k) => k % 7);
  const rowIndices = Int32Array.from(values, (_, k) => 3 * k);
  const x = sparseMatrix({ rows, columns: 1, values, rowIndices, columnStarts: [0, values.length] });
  const [dense, y] = [column(x, 0), new Float64Array(rows).map((_, i) => i % 2)];
  const mean = dense.reduce((a, b) => a + b) / rows;
  const spread = dense.reduce((total, value) => total + (value - mean) ** 2, 0);
  const model = fit(x, y, { lambda: 0 });
  for (const stored of [x, toDense(x)]) {
    const { leverage } = influentialRows(stored, y, model);
    for (const i of [3, 4, rows - 3, rows - 1])
      expect(leverage[i] / (1 / rows + (dense[i] - mean) ** 2 / spread)).toBeCloseTo(1, 6);
  }
});

test("options other than the fit's are refused", () => {
  const { x, y } = sample(20, 3);
  expect(() => pathSummary(x, y, fitPath(x, y, { penalty: ridge() }))).toThrow(/options that made the fit/);
});

test("AIC and BIC are R's, up to the constant that it adds", async () => {
  // extractAIC(lm(y ~ x)), and glm(y ~ x, poisson)$deviance
  const [x, y] = [
    [[1], [2], [3], [4], [5], [6]],
    [1, 3, 2, 6, 4, 9],
  ];
  const value = async (options) => (await chooseByCriterion(x, y, { ...options, lambdas: [0] })).mean[0];
  expect(await value({ criterion: "aic" })).toBeCloseTo(7.785604, 5);
  expect(await value({ criterion: "bic" })).toBeCloseTo(7.369123, 5);
  expect(await value({ criterion: "aic", family: "poisson" })).toBeCloseTo(2.315421 + 4, 5);
});

test.each([
  [25, 4],
  [10, 30],
])("GCV on %i × %i follows its definition", async (rows, columns) => {
  const { x, y } = sample(rows, columns);
  const { lambdas, mean } = await chooseByCriterion(x, y, { criterion: "gcv", penalty: ridge() });
  for (const step of [40, 99]) {
    const options = { penalty: ridge(), lambda: lambdas[step] };
    const error = sum(predictResponse(fit(x, y, options), x).map((value, i) => (value - y[i]) ** 2)) / rows;
    expect(mean[step] / (error / (1 - sum(derivatives(x, y, options)) / rows) ** 2)).toBeCloseTo(1, 3);
  }
});

test("on wide data the criteria stop short of interpolating, and EBIC finds the true features", async () => {
  const { x, y } = sample(100, 600, { correlation: 0, noise: 0.5 });
  const [aic, bic, ebic] = await Promise.all(
    ["aic", "bic", "ebic"].map((criterion) => chooseByCriterion(x, y, { criterion })),
  );
  expect(Math.max(...aic.degreesOfFreedom)).toBeLessThanOrEqual(50);
  expect(aic.lambdaMin).toBeLessThanOrEqual(bic.lambdaMin);
  expect([...ebic.path.solutions[ebic.indexMin].indices]).toEqual([0, 2, 3]);
  expect(ebic.mean[10] - bic.mean[10]).toBeCloseTo((ebic.degreesOfFreedom[10] - 1) * Math.log(600), 9);
  expect(bic.baseline.mean).toBeCloseTo(bic.mean[0], 6);
});
