import {
  elasticNet,
  firstDifferences,
  groupLasso,
  jointLasso,
  l0,
  lasso,
  ridge,
  sparseGroupLasso,
  tikhonov,
} from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import { seeded, sum, tabulate } from "../../linalg/test/support/random.js";
import { fista, fit, fitPath } from "../src/index.js";
import { expectClose, STORAGES } from "./support/matrices.js";
import { LOSSES } from "./support/referee.js";

function makeData(rows, columns) {
  const { normal, uniform } = seeded(rows + columns);
  const x = tabulate(rows, () => {
    const common = normal();
    return tabulate(columns, (j) => (uniform() < 0.4 ? 1 + (j % 3) + common + normal() : 0));
  });
  const several = x.map((row) => tabulate(3, (k) => 50 * k + row[k] - 0.5 * row[4] + 0.3 * k * row[5] + normal()));
  return {
    x,
    several,
    weights: x.map(() => 0.5 + uniform()),
    classes: x.map((row, i) =>
      i < 3 ? i : Math.max(0, Math.min(2, Math.round(1 + (row[0] - row[4]) / 2 + normal()))),
    ),
    groups: tabulate(columns, (j) => Math.floor(Math.sqrt(2 * j))),
  };
}

/** The loss's gradient at a fit, for each output, in plain loops. */
function gradientOf({ x, weights }, y, { intercept, coefficients }) {
  const betas = Array.isArray(intercept) ? coefficients : [coefficients];
  const total = sum(x.length, (i) => weights[i]);
  const slopes = x.map((row, i) => {
    const etas = betas.map((beta, k) => [intercept].flat()[k] + sum(row.length, (j) => row[j] * beta[j]));
    const isClass = etas.length > 1 && typeof y[i] === "number";
    return isClass ? LOSSES.multinomial(y[i], etas).slice(1) : etas.map((eta, k) => eta - [y[i]].flat()[k]);
  });
  return betas.map((_, k) => x[0].map((_, j) => sum(x.length, (i) => (weights[i] * x[i][j] * slopes[i][k]) / total)));
}

/** How far a block is from optimal under absolute·‖β‖₁ + euclidean·‖β‖₂. */
function violation(beta, gradient, absolute, euclidean) {
  const length = Math.hypot(...beta);
  const left = beta.map((value, m) =>
    value === 0
      ? Math.max(0, Math.abs(gradient[m]) - absolute)
      : gradient[m] + absolute * Math.sign(value) + (euclidean * value) / length,
  );
  return Math.hypot(...left) - (length === 0 ? euclidean : 0);
}

function expectPathNearFits(x, y, options, check) {
  const path = fitPath(x, y, options);
  expect(path.solutions.every((solution) => solution.converged)).toBe(true);
  expect([path.at(0).nonZeros, path.at(1).nonZeros > 0]).toEqual([0, true]);
  for (const step of [5, 30, 70]) {
    const single = fit(x, y, { ...options, lambda: path.lambdas[step] });
    const excess = path.at(step).objective - single.objective;
    expect(single.converged).toBe(true);
    expect(Math.abs(excess)).toBeLessThan(1e-7 * path.at(0).objective);
    expect(path.at(step).dualityGap + 1e-12).toBeGreaterThan(excess);
    check(single);
  }
}

const SHAPES = [makeData(150, 12), makeData(200, 60), makeData(16, 505)];

describe.each(STORAGES)("on $name storage", ({ store }) => {
  describe.each(SHAPES)("with $x.length rows", (data) => {
    const { x, weights, several, classes, groups } = data;
    const plain = { weights, standardize: false };

    test.each(["gaussian", "multinomial"])(
      "a %s joint lasso is optimal, with each feature in or out for all",
      (family) => {
        const y = family === "gaussian" ? several : classes;
        expectPathNearFits(store(x), y, { ...plain, family, penalty: jointLasso() }, (single) => {
          const gradient = gradientOf(data, y, single);
          const across = (perOutput, j) => perOutput.map((values) => values[j]);
          const { coefficients, lambda } = single;
          const worst = Math.max(
            ...x[0].map((_, j) => violation(across(coefficients, j), across(gradient, j), 0, lambda)),
          );
          expect(worst).toBeLessThan(1e-7);
          expect(x[0].every((_, j) => new Set(across(coefficients, j).map(Boolean)).size === 1)).toBe(true);
        });
      },
    );

    test.each([0.1, 0.9])("a sparse group lasso with l1Ratio %f is optimal", (l1Ratio) => {
      const y = several.map(([first]) => first);
      expectPathNearFits(store(x), y, { ...plain, penalty: sparseGroupLasso({ groups, l1Ratio }) }, (single) => {
        const [gradient] = gradientOf(data, y, single);
        for (const group of new Set(groups)) {
          const [beta, slopes] = [single.coefficients, gradient].map((all) =>
            [...all].filter((_, j) => groups[j] === group),
          );
          const euclidean = single.lambda * (1 - l1Ratio) * Math.sqrt(beta.length);
          expect(violation(beta, slopes, single.lambda * l1Ratio, euclidean)).toBeLessThan(1e-7);
        }
      });
    });

    test.each([
      ["lasso", { penalty: lasso(), lambda: 0.03 }],
      ["ridge", { penalty: ridge(), lambda: 0.5 }],
      ["a bounded lasso with no intercept", { penalty: lasso(), lambda: 0.5, intercept: false, lower: 0 }],
      ["an elastic net", { penalty: elasticNet({ l1Ratio: 0.5 }), lambda: 0.1, standardize: false }],
      ["groups", { penalty: groupLasso({ groups }), lambda: 0.2 }],
      ["differences", { penalty: tikhonov({ matrix: firstDifferences(x[0].length) }), lambda: 0.5 }],
      ["no penalty", { lambda: 0 }],
    ])("under %s, several targets get the fits that each gets alone", (_, { lambda, ...options }) => {
      const stored = store(x);
      const together = fit(stored, several, { ...options, weights, lambda });
      const path = fitPath(stored, several, { ...options, weights, lambdas: [8, 4, 2, 1].map((k) => k * lambda) });
      const alone = tabulate(3, (k) =>
        fit(
          stored,
          several.map((row) => row[k]),
          { ...options, weights, lambda },
        ),
      );
      const objective = sum(3, (k) => alone[k].objective);
      expect(together.converged).toBe(true);
      expectClose(
        together.intercept,
        alone.map((one) => one.intercept),
        1e-5,
      );
      expectClose(
        together.coefficients,
        alone.map((one) => one.coefficients),
        1e-5,
      );
      expectClose([together.objective, path.at(3).objective], [objective, objective], 1e-6);
    });
  });
});

describe("special cases", () => {
  const [{ x, several, classes, groups }] = SHAPES;
  const y = several.map(([first]) => first);
  const numbers = (penalty, columns = x) => fit(columns, y, { penalty, lambda: 0.05 }).coefficients;

  test("coincide with the lasso and the group lasso", () => {
    expectClose(numbers(jointLasso()), numbers(lasso()), 1e-9);
    expectClose(numbers(sparseGroupLasso({ groups, l1Ratio: 1 })), numbers(lasso()), 1e-9);
    expectClose(numbers(sparseGroupLasso({ groups: [...groups.keys()] })), numbers(lasso()), 1e-9);
    expectClose(numbers(sparseGroupLasso({ groups, l1Ratio: 0 })), numbers(groupLasso({ groups })), 1e-9);
  });

  test("a gradient method finds the same fits", () => {
    for (const [target, penalty] of [
      [y, sparseGroupLasso({ groups })],
      [classes, jointLasso()],
    ]) {
      const options = { penalty, lambda: 0.05, family: target === y ? "gaussian" : "multinomial" };
      expectClose([...fista(x, target, options)].at(-1).objective, fit(x, target, options).objective, 1e-6);
    }
  });

  test("L0 keeps each target's own features", () => {
    const { coefficients } = fit(x, several, { penalty: l0(), lambda: 0.1 });
    expect(coefficients.map((beta, k) => beta[k] > 0.5 && beta[(k + 1) % 3] === 0)).toEqual([true, true, true]);
  });

  test("bounds are refused", () => {
    expect(() => fit(x, several, { penalty: jointLasso(), lambda: 1, lower: 0 })).toThrow(/jointLasso/);
  });
});
