import { elasticNet, firstDifferences, groupLasso, l0, lasso, mcp, ridge, tikhonov } from "@shrinkfit/regularizers";
import { expect, test } from "vitest";
import { fista, fit, gradientDescent, huber, ista, subgradientDescent } from "../src/index.js";
import data from "./fixtures/peers/data.json";

const { x, weights, gaussian: y } = data;
const last = (iterates) => [...iterates].at(-1);
const numbers = ({ intercept, coefficients }) =>
  [intercept, coefficients].flat().flatMap((part) => (part.length ? [...part] : part));
const near = (model) => numbers(model).map((value) => expect.closeTo(value, 4));
const tight = { tolerance: 1e-10, iterations: 50_000 };

test.each(["gaussian", "binomial", "multinomial", "poisson", "gamma", "huber"])(
  "each method reaches the solver's %s fit",
  (name) => {
    const target = data[name] ?? y;
    const options = {
      family: name === "huber" ? huber({ delta: 2 }) : name,
      weights,
      offset: y.map((_, i) => (i % 3) / 5),
      lambda: 0.03,
    };
    for (const [method, penalty] of [
      [gradientDescent, ridge()],
      [ista, elasticNet({ l1Ratio: 0.5 })],
      [fista, elasticNet({ l1Ratio: 0.5 })],
    ]) {
      const reached = last(method(x, target, { ...options, penalty, ...tight }));
      const exact = fit(x, target, { ...options, penalty });
      expect(numbers(reached)).toEqual(near(exact));
      expect(reached).toMatchObject({
        converged: true,
        nonZeros: exact.nonZeros,
        objective: expect.closeTo(exact.objective, 9),
      });
    }
  },
);

test.each([
  ["groups", { penalty: groupLasso({ groups: ["a", "a", "b", "b"] }) }],
  ["tikhonov", { penalty: tikhonov({ matrix: firstDifferences(4) }), penaltyFactors: [1, 2, 0.5, 1] }],
  ["mcp", { penalty: mcp() }],
  ["bounds and factors", { lower: -0.5, upper: 3, penaltyFactors: [0, 1, Infinity, 2] }],
  ["raw columns", { intercept: false, standardize: false }],
])("ISTA reaches the solver's fit with %s", (_, options) => {
  expect(numbers(last(ista(x, y, { ...options, lambda: 0.4, ...tight })))).toEqual(
    near(fit(x, y, { ...options, lambda: 0.4 })),
  );
});

// Two standardized columns with correlation 0.96, so that XᵀX/n has eigenvalues 1.96 and 0.04.
const valley = {
  x: [
    [1, 1.24],
    [1, 0.68],
    [-1, -0.68],
    [-1, -1.24],
  ],
  y: [3, 1, 0, -4],
};

test.each([0, 0.1, 1])("descent on ridge at λ = %f converges at the rate 1 − 1/κ", (lambda) => {
  const best = fit(valley.x, valley.y, { penalty: ridge(), lambda }).coefficients;
  const distances = [...gradientDescent(valley.x, valley.y, { lambda, iterations: 10 })].map(({ coefficients }) =>
    Math.hypot(...coefficients.map((value, j) => value - best[j])),
  );
  expect(distances[10] / distances[9]).toBeCloseTo(1 - (0.04 + lambda) / (1.96 + lambda), 5);
});

test("ISTA never rises, and FISTA keeps within its 1/k² bound, which ISTA does not", () => {
  const options = { lambda: 0.01, iterations: 60 };
  const best = fit(valley.x, valley.y, { lambda: 0.01 });
  const bound = (k) => (2 * 1.96 * Math.hypot(...best.coefficients) ** 2) / (k + 1) ** 2;
  const [slow, fast] = [ista, fista].map((method) =>
    [...method(valley.x, valley.y, options)].map(({ objective }) => objective - best.objective),
  );
  expect(slow).toEqual(slow.toSorted((a, b) => b - a));
  expect(fast.every((excess, k) => excess <= bound(k))).toBe(true);
  expect(slow.every((excess, k) => excess <= bound(k))).toBe(false);
});

test.each(["gaussian", "binomial", "multinomial"])("FISTA's defaults converge on close columns (%s)", (family) => {
  const close = x.map((row) => row.map((value, j) => (j === 0 ? value : row[0] + value / 30)));
  const options = { family, lambda: 1e-4 };
  const reached = last(fista(close, data[family], options));
  expect(reached.converged).toBe(true);
  expect(reached.objective / fit(close, data[family], options).objective).toBeCloseTo(1, 6);
});

test("the subgradient method nears the lasso without landing on its zeros", () => {
  const exact = fit(x, y, { lambda: 1 });
  const reached = last(subgradientDescent(x, y, { lambda: 1, iterations: 3000 }));
  expect(reached.objective / exact.objective).toBeCloseTo(1, 2);
  expect([exact.nonZeros, reached.nonZeros]).toEqual([3, 4]);
});

test("a given start and step give the textbook weight decay", () => {
  const options = {
    lambda: 0.5,
    step: 0.1,
    start: { coefficients: [2] },
    intercept: false,
    standardize: false,
    iterations: 1,
  };
  const steps = [...gradientDescent([[1], [3]], [1, 1], options)].map(({ coefficients }) => coefficients[0]);
  expect(steps).toEqual([2, expect.closeTo((1 - 0.1 * 0.5) * 2 - 0.1 * 8, 12)]);
});

test("unsuitable penalties and steps are refused with the reason", () => {
  expect(() => gradientDescent(x, y, { lambda: 1, penalty: lasso() })).toThrow(/kink at 0: use ista/);
  expect(() => subgradientDescent(x, y, { lambda: 1, penalty: l0() })).toThrow(/use ista or fista/);
  expect(() => ista(x, y, { lambda: 1, start: { coefficients: [1] } })).toThrow(/expected 1 × 4 coefficients/);
  expect(() => last(gradientDescent(x, y, { lambda: 1, step: 100 }))).toThrow(/use a smaller step/);
});

test.each([true, false])("a tall problem, which runs on moments, takes the same steps (intercept: %s)", (intercept) => {
  const repeated = (values) => Array.from({ length: 200 }, () => values).flat();
  const offset = y.map((_, i) => (i % 3) / 5);
  const options = { lambda: 0.1, iterations: 20, intercept };
  const short = last(fista(x, y, { ...options, weights, offset }));
  const tall = last(
    fista(repeated(x), repeated(y), { ...options, weights: repeated(weights), offset: repeated(offset) }),
  );
  expect([...numbers(tall), tall.objective]).toEqual([...near(short), expect.closeTo(short.objective, 7)]);
});
