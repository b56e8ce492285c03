import { describe, expect, test } from "vitest";
import { seeded, sum, tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath } from "../src/index.js";
import { expectOptimal } from "./support/checks.js";
import { directRidge } from "./support/direct.js";
import { expectClose, STORAGES } from "./support/matrices.js";
import { FAMILIES, sample } from "./support/sample.js";

const perClass = ({ intercept, coefficients }) => (Array.isArray(intercept) ? coefficients : [coefficients]);

describe.each(STORAGES)("at λ = 0 on $name storage", ({ store }) => {
  test.each(FAMILIES)("a %s fit is optimal, and a duplicated column shares its coefficient equally", (name) => {
    const { x, y, family } = sample({ family: name, rows: 90, columns: 4, density: 0.7 });
    const model = fit(store(x), y, { family, lambda: 0 });
    expectOptimal({ x, y, family }, model);
    const doubled = x.map((row) => [...row, 10 * row[0]]);
    const shared = fit(store(doubled), y, { family, lambda: 0 });
    expectOptimal({ x: doubled, y, family }, shared);
    const expected = perClass(model).map(([first, ...rest]) => [first / 2, ...rest, first / 20]);
    expectClose(perClass(shared), expected, 1e-6);
  });

  test.each([{}, { standardize: false }, { intercept: false }])(
    "wide data gets the limit of ridge with %o",
    (options) => {
      const { x, y } = sample({ rows: 9, columns: 31, density: 0.6 });
      const problem = { x, y, weights: y.map((_, i) => 1 + (i % 3)), ...options };
      const model = fit(store(x), y, { weights: problem.weights, ...options, lambda: 0 });
      expectOptimal(problem, model, 1e-12);
      expectClose([model.intercept, model.coefficients], directRidge(problem, 1e-8), 1e-6);
    },
  );

  test("nearly dependent columns keep the digits that a Gram matrix loses", () => {
    const { normal } = seeded(1);
    const x = tabulate(50, normal).map((value) => [value, value + 1e-7 * normal(), normal()]);
    const y = x.map((row) => 1 + sum(3, (j) => (j + 1) * row[j]));
    expectClose(fit(store(x), y, { lambda: 0 }).coefficients, [1, 2, 3], 1e-6);
    expectClose(fitPath(store(x), y, { lambdas: [1, 0.1, 0.01, 0] }).at(3).coefficients, [1, 2, 3], 1e-6);
  });

  test("bounds hold", () => {
    const problem = { ...sample(), lower: 0 };
    const model = fit(store(problem.x), problem.y, { lower: 0, lambda: 0 });
    expectOptimal(problem, model);
    expect(model.nonZeros).toBeLessThan(6);
  });

  test.each([
    ["binomial", [-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1], /classes are separable/],
    ["multinomial", [0, 1, 2, 3, 8, 9], [0, 1, 0, 1, 2, 2], /classes are separable/],
    ["poisson", [0, 0, 0, 0, 1, 1], [1, 3, 0, 2, 0, 0], /separate the rows where y is 0/],
  ])("a %s fit that is separated only in part is refused, and a tiny λ is solved", (family, values, y, message) => {
    const x = values.map((value) => [value]);
    expect(() => fit(store(x), y, { family, lambda: 0 })).toThrow(message);
    expectOptimal({ x, y, family }, fit(store(x), y, { family, lambda: 1e-6 }), 1e-9);
  });

  test("classes that overlap by one pair of rows are not called separable", () => {
    const x = tabulate(200, (i) => [i]);
    const y = tabulate(200, (i) => Number(i > 100 || i === 99));
    expectOptimal({ x, y, family: "binomial" }, fit(store(x), y, { family: "binomial", lambda: 0 }));
  });
});
