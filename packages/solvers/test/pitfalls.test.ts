import { lasso, ridge } from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import { seeded, sum, tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath, predictLink } from "../src/index.js";
import { expectOptimal } from "./support/checks.js";
import { expectClose, STORAGES } from "./support/matrices.js";

const X = [1, 2, 3, 4];
const Y = [2, 4, 6, 8];
const RAW = { standardize: false };
const line = ({ intercept, coefficients }) => [intercept, ...coefficients];

describe.each(STORAGES)("on $name storage", ({ store }) => {
  const powers = (values, degree = 1) => store(values.map((value) => tabulate(degree, (k) => value ** (k + 1))));

  test.each([
    ["one predictor is enough", lasso(), 0.5, 1, [1, 1.6]],
    ["λ is not rescaled", ridge(), 1.25, 1, [2.5, 1]],
    ["λ is not rescaled by y either", ridge(), 1.25, 10, [25, 10]],
    ["λ = 0 is solved, not clamped to a grid", lasso(), 0, 1, [0, 2]],
  ])("%s", (_, penalty, lambda, unit, expected) => {
    const y = Y.map((value) => unit * value);
    expectClose(line(fit(powers(X), y, { ...RAW, penalty, lambda })), expected, 1e-12);
    expectClose(line(fitPath(powers(X), y, { ...RAW, penalty, lambdas: [lambda] }).at(0)), expected, 1e-9);
  });

  test("the path starts where the first feature enters, weights included", () => {
    const start = (x, y, weights) => fitPath(powers(x), y, { ...RAW, weights }).lambdas[0];
    const starts = [start(X, Y), start([0, 1, 2], [0, 1, 4], [2, 1, 1]), start([0, 0, 1, 2], [0, 0, 1, 4])];
    expectClose(starts, [2.5, 1.3125, 1.3125], 1e-12);
  });

  test("the storage does not change a least-squares line", () => {
    expectClose(line(fit(powers([0, 1, 2]), [0, 1, 4], { weights: [2, 1, 1], lambda: 0 })), [-2 / 11, 21 / 11], 1e-12);
  });

  test("small coefficients of large columns are not rounded", () => {
    const x = [1000, 2000, 3000, 4000, 5000];
    const y = x.map((value) => 2 + 0.0003 * value);
    const [intercept, slope, bend] = line(fit(powers(x, 2), y, { ...RAW, lambda: 0 }));
    expectClose([intercept, 1e4 * slope, 1e8 * bend], [2, 3, 0], 1e-10);
  });

  test("a polynomial far from the origin fits", () => {
    const x = powers([404.26, 404.27, 404.28, 404.29, 404.3], 2);
    expectClose(predictLink(fit(x, [4, 1, 0, 1, 4], { ...RAW, lambda: 0 }), x), [4, 1, 0, 1, 4], 1e-5);
  });

  test("a quartic in raw years extrapolates", () => {
    const years = tabulate(11, (k) => 2000 + k);
    const y = years.map((year) => (year - 2005) ** 4);
    expectClose(predictLink(fit(powers(years, 4), y, { ...RAW, lambda: 0 }), powers([2011], 4)), [1296], 1e-4);
  });

  test.each([0, 0.1])("a column that is always %d gets 0 and changes nothing", (constant) => {
    for (const lambda of [0, 0.5]) {
      const model = fit(store(X.map((value) => [value, constant])), Y, { lambda });
      expectClose(line(model), [...line(fit(powers(X), Y, { lambda })), 0], 1e-12);
      expect(model.coefficients[1]).toBe(0);
    }
  });

  test("a tiny column is not taken for a constant", () => {
    const tiny = powers(X.map((value) => 1e-15 * value));
    const expected = Y.map((value) => 5 + (value - 5) * (1 - 0.5 / Math.sqrt(5)));
    expectClose(predictLink(fit(tiny, Y, { lambda: 0.5 }), tiny), expected, 1e-12);
  });

  test("the intercept is not shrunk", () => {
    const x = powers(tabulate(10, (i) => i));
    for (const penalty of [lasso(), ridge()]) {
      const { intercept } = fit(x, [1, 1, 1, 1, 1, 1, 1, 0, 0, 0], {
        ...RAW,
        family: "binomial",
        penalty,
        lambda: 1e12,
      });
      expectClose(intercept, Math.log(7 / 3), 1e-9);
    }
  });

  test("separable classes are reported at λ = 0, and fitted by ridge", () => {
    const solve = (options) => fit(powers([-2, -1, 1, 2]), [0, 0, 1, 1], { ...RAW, family: "binomial", ...options });
    expect(() => solve({ lambda: 0 })).toThrow(/classes are separable/);
    expectClose(line(solve({ penalty: ridge(), lambda: 0.1 })), [0, 1.4578], 5e-5);
  });

  test("integer arrays are not truncated", () => {
    const [x, y] = [Int32Array.of(0, 1, 2, 3), Int32Array.of(0, 1, 1, 3)];
    const error = (held) => {
      const others = (values) => values.filter((_, i) => i !== held);
      const model = fit(store(Array.from(others(x), (value) => Int32Array.of(value))), others(y), { lambda: 0 });
      return y[held] - predictLink(model, [[x[held]]])[0];
    };
    expect(sum(4, (held) => error(held) ** 2) / 4).toBeCloseTo(0.74263, 5);
  });

  test.each([1, 2, 3])("a cold fit with p > n and a tiny λ reaches the path's objective (seed %i)", (seed) => {
    const { normals } = seeded(seed);
    const x = tabulate(5, () => normals(10));
    const y = x.map((row) => row[0] - 2 * row[1] + row[7]);
    const top = fitPath(store(x), y, RAW).lambdas[0];
    const warm = fitPath(store(x), y, { ...RAW, lambdas: tabulate(61, (k) => top * 10 ** (-k / 10)) }).at(60);
    const cold = fit(store(x), y, { ...RAW, lambda: warm.lambda });
    expectOptimal({ x, y, ...RAW }, cold, 1e-4 * warm.lambda);
    expect(cold.objective).toBeLessThan(warm.objective * (1 + 1e-8));
  });

  test("without an intercept, none is hidden in the columns", () => {
    const x = tabulate(11, (k) => 60 + k);
    const y = x.map((value) => value + 70);
    const [first, second] = [1, 2].map((degree) => fit(powers(x, degree), y, { intercept: false, lambda: 0 }));
    expectClose(line(first), [0, 2.07438], 5e-6);
    expect([first.intercept, second.intercept]).toEqual([0, 0]);
  });
});
