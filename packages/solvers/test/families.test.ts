import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum, tabulate } from "../../linalg/test/support/random.js";
import { customFamily, fit, fitPath, huber, predictClass, predictResponse } from "../src/index.js";
import { resolveFamily } from "../src/internal.js";
import { expectOptimal } from "./support/checks.js";
import { expectClose } from "./support/matrices.js";
import { LOSSES } from "./support/referee.js";
import { sample } from "./support/sample.js";

const between = (min, max) => fc.noBias(fc.integer({ min: min * 1e3, max: max * 1e3 })).map((value) => value / 1e3);

describe.each([
  { name: "gaussian", targets: between(-5, 5) },
  { name: "binomial", targets: fc.nat(1) },
  { name: "multinomial", targets: fc.nat(2) },
  { name: "poisson", targets: fc.nat(12) },
  { name: "gamma", targets: between(0.01, 9) },
  { name: "huber", targets: between(-5, 5), spec: huber({ delta: 1.2345 }) },
  { name: "tweedie", targets: fc.oneof(fc.constant(0), between(0.01, 9)), spec: { kind: "tweedie", power: 1.4 } },
  { name: "negative-binomial", targets: fc.nat(12), spec: { kind: "negative-binomial", theta: 1.5 } },
])("the $name family", ({ name, targets, spec }) => {
  const family = resolveFamily(spec ?? name, { classes: name === "multinomial" ? 3 : 1 });
  const { classes } = family;
  const terms = (y, etas) => family.rowTerms(Float64Array.of(y), Float64Array.from(etas));
  const row = fc.tuple(targets, fc.array(between(-4, 4), { minLength: classes, maxLength: classes }));

  test("has half the unit deviance as its loss, and the weighted mean of that over rows", () => {
    fc.assert(
      fc.property(fc.array(row, { minLength: 1, maxLength: 9 }), (rows) => {
        const y = Float64Array.from(rows, ([target]) => target);
        const link = Float64Array.from(tabulate(classes, (k) => rows.map(([, etas]) => etas[k])).flat());
        const weights = y.map((_, i) => i + 1);
        const losses = rows.map(([target, etas]) => LOSSES[name](target, etas, spec)[0]);
        expectClose(family.rowTerms(y, link).loss, losses, 1e-12);
        const mean = sum(y.length, (i) => weights[i] * losses[i]) / sum(y.length, (i) => weights[i]);
        expectClose(family.meanLoss(y, link, weights), mean, 1e-12);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test("has the slope and curvature of finite differences", () => {
    fc.assert(
      fc.property(row, fc.nat(classes - 1), ([y, etas], k) => {
        const { slope, curvature } = terms(y, etas);
        const [up, down] = [1e-5, -1e-5].map((step) => terms(y, etas.with(k, etas[k] + step)));
        expectClose(slope[k], (up.loss[0] - down.loss[0]) / 2e-5, 1e-7);
        const hessian = classes === 1 ? curvature : curvature.map((p, m) => p * (Number(m === k) - curvature[k]));
        const differences = up.slope.map((value, m) => (value - down.slope[m]) / 2e-5);
        // Where Huber's loss is straight, a small positive number stands in for 0.
        expectClose(hessian, differences, name === "huber" && differences[0] === 0 ? 1e-3 : 1e-7);
        expect(curvature[k]).toBeGreaterThan(0);
      }),
      { seed: 2 },
    );
  });

  test.each([-1e5, -800, 800, 1e5])("gives no NaN at η = %i, and a large loss where that is far off", (eta) => {
    const etas = [eta, 0, -eta].slice(0, classes);
    const { loss, slope, curvature } = terms(name === "binomial" ? Number(eta < 0) : 1, etas);
    expect(loss[0]).toBeGreaterThan(790);
    expect([...slope, ...curvature].every(Number.isFinite)).toBe(true);
    expect(family.response(Float64Array.from(etas)).some(Number.isNaN)).toBe(false);
  });

  test("predicts the mean of y when λ leaves only the intercept", () => {
    const { x, y } = sample({ family: name });
    const model = fit(x, y, { family: name === "huber" ? huber({ delta: 1e3 }) : name, lambda: 1e3 });
    const observed = tabulate(
      classes,
      (k) => sum(y.length, (i) => (classes > 1 ? Number(y[i] === k) : y[i])) / y.length,
    );
    expectClose(predictResponse(model, [x[0]]), observed, 1e-9);
  });
});

test.each([
  ["binomial", [false, true]],
  ["binomial", [9, 10]],
  ["multinomial", ["ant", "bee", "cat"]],
])("%s predicts under the labels %j", (family, labels) => {
  const x = tabulate(4 * labels.length, (i) => [-i]);
  const y = x.map((_, i) => labels.at(-1 - (i >> 2)));
  const model = fit(x, y, { family, lambda: 0.001 });
  expect([model.labels, predictClass(model, x)]).toEqual([labels, y]);
});

describe("a family of one's own", () => {
  const { x, y } = sample({ family: "poisson" });

  test("that spells out poisson's loss gives poisson's path and predictions", () => {
    const family = customFamily({
      loss: (count, eta) => LOSSES.poisson(count, [eta])[0],
      slope: (count, eta) => Math.exp(eta) - count,
      curvature: (_count, eta) => Math.exp(eta),
      mean: Math.exp,
    });
    const [own, builtIn] = [family, "poisson"].map((choice) => fitPath(x, y, { family: choice, tolerance: 1e-14 }));
    expectClose(own.lambdas, builtIn.lambdas, 1e-9);
    expectClose(predictResponse(own.at(40), x), predictResponse(builtIn.at(40), x), 1e-6);
  });

  test("with an asymmetric loss reaches that loss's optimum", () => {
    const side = (target, eta) => (target > eta ? 0.9 : 0.1);
    const family = customFamily({
      loss: (target, eta) => (side(target, eta) * (eta - target) ** 2) / 2,
      slope: (target, eta) => side(target, eta) * (eta - target),
      curvature: side,
    });
    const model = fit(x, y, { family, lambda: 0, standardize: false });
    // An expectile fit is the least-squares fit under the weights that its own residuals give.
    const weights = predictResponse(model, x).map((eta, i) => side(y[i], eta));
    expect(model.converged).toBe(true);
    expectClose(model.coefficients, fit(x, y, { weights, lambda: 0 }).coefficients, 1e-7);
  });
});

describe("huber's default delta", () => {
  const { x, y } = sample({ rows: 600, columns: 5 });
  const deltaOf = (target, options) => fit(x, target, { family: "huber", lambda: 0.01, ...options }).family.delta;

  test("is 1.345 standard deviations of the noise, however strong the signal", () => {
    const steep = y.map((value, i) => value + 1000 * x[i][0]);
    for (const target of [y, steep]) expect(Math.abs(deltaOf(target) / 1.345 - 1)).toBeLessThan(0.15);
  });

  test("follows the units of y, and not λ", () => {
    expectClose(deltaOf(y.map((value) => 1e4 * value - 7)) / 1e4, deltaOf(y), 1e-3);
    expect([deltaOf(y, { lambda: 5 }), fitPath(x, y, { family: huber() }).family.delta]).toEqual([
      deltaOf(y),
      deltaOf(y),
    ]);
  });

  test("lets a fit ignore wild rows", () => {
    const wild = y.map((value, i) => (i % 20 === 0 ? 1e6 : value));
    const model = fit(x, wild, { family: "huber", lambda: 0.001 });
    expectOptimal({ x, y: wild, family: model.family }, model);
    expectClose(model.coefficients, fit(x, y, { lambda: 0.001 }).coefficients, 0.15);
  });

  test("stays usable when the fit is exact, or most of y is one value", () => {
    const exact = x.map((row) => 2 * row[0]);
    expectClose(fit(x, exact, { family: "huber", lambda: 0 }).coefficients, [2, 0, 0, 0, 0], 1e-8);
    const mostlyZero = y.map((value, i) => (i % 4 === 0 ? value : 0));
    const model = fit(x, mostlyZero, { family: "huber", lambda: 0.001 });
    expectOptimal({ x, y: mostlyZero, family: model.family }, model);
  });
});
