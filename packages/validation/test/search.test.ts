import { asMatrix } from "@shrinkfit/linalg";
import { elasticNet, lasso, ridge } from "@shrinkfit/regularizers";
import { fit, gradientDescent, predictLink } from "@shrinkfit/solvers";
import { expect, test } from "vitest";
import {
  crossValidate,
  crossValidateProcedure,
  groupedKFold,
  meanSquaredError,
  nestedCrossValidate,
  search,
  seededRandom,
  stopEarly,
  timeOrdered,
} from "../src/index.js";
import { chooseCandidate } from "../src/internal.js";
import { near, pickRows, sample, sum } from "./support/sample.js";

function cubic(seed) {
  const { uniform, normal } = seededRandom(seed);
  const points = Array.from({ length: 200 }, () => 2 * uniform() - 1);
  const powers = (degree) => points.map((t) => Array.from({ length: degree }, (_, k) => t ** (k + 1)));
  return { powers, y: points.map((t) => 1 + 2 * t - t * t + 3 * t ** 3 + 0.3 * normal()) };
}

test("the one-standard-error rule takes the simplest curve, then its largest λ, within the best one's error", () => {
  const curve = (mean, indexMin) => ({ lambdas: [1, 2, 4], mean, standardError: [0.5, 0.5, 0.5], indexMin });
  const curves = [curve([4, 5, 6], 0), curve([3.2, 3.4, 3.6], 0), curve([3.1, 3, 3.3], 1)];
  expect(chooseCandidate(curves)).toEqual({ candidate: 2, index: 1 });
  expect(chooseCandidate(curves, { rule: "1se" })).toEqual({ candidate: 1, index: 1 });
  expect(chooseCandidate(curves, { higherIsBetter: true })).toEqual({ candidate: 0, index: 0 });
});

test("a search over degree × penalty shows degree 2 underfitting a cubic, and chooses degree 3", async () => {
  const { powers, y } = cubic(1);
  const penalties = [lasso(), elasticNet({ l1Ratio: 0.5 })];
  const candidates = [1, 2, 3, 4, 5].flatMap((degree) => penalties.map((penalty) => ({ x: powers(degree), penalty })));
  const found = await search(candidates, y, { rule: "1se" });
  const best = found.curves.map(({ mean, indexMin }) => mean[indexMin]);
  expect(best[2]).toBeGreaterThan(2 * best[4]);
  expect(found.candidate).toBe(4);
  expect(found.curves[5].mean).toEqual((await crossValidate(powers(3), y, { penalty: penalties[1] })).mean);
  expect(found.fit.coefficients).toEqual(fit(powers(3), y, { lambda: found.lambda }).coefficients);
});

test("all candidates share the folds of a random splitter, and Huber's delta", async () => {
  const { powers, y } = cubic(2);
  let seed = 0;
  const folds = (rows) => groupedKFold({ groups: seededRandom(seed++).permutation(rows), folds: 3 })(rows);
  const { curves } = await search([{ x: powers(1) }, { x: powers(3) }], y, { family: "huber", folds });
  expect(curves[1].path.family).toEqual(curves[0].path.family);
  expect(curves[1].baseline).toEqual(curves[0].baseline);
});

test("nested cross-validation equals a search in each outer fold, done by hand", async () => {
  const { x, y, weights, offset } = sample(60, 6);
  const outerFolds = y.map((_, i) => i % 3);
  const candidates = (rows) => [lasso(), ridge()].map((penalty) => ({ x: rows, penalty }));
  const shared = { folds: 4, tolerance: 1e-14 };
  const nested = await nestedCrossValidate(candidates(x), y, { ...shared, weights, offset, outerFolds });
  const predicted = [];
  for (const k of [0, 1, 2]) {
    const part = (values) => values.filter((_, i) => i % 3 !== k);
    const found = await search(candidates(part(x)), part(y), {
      ...shared,
      weights: part(weights),
      offset: part(offset),
    });
    expect(nested.choices[k]).toEqual({ candidate: found.candidate, lambda: found.lambda });
    for (const [i, value] of predictLink(found.fit, x, { offset }).entries()) if (i % 3 === k) predicted[i] = value;
  }
  expect([...nested.outOfFold]).toEqual(near(predicted, 6));
  expect(nested.mean).toBeCloseTo(meanSquaredError(y, predicted, weights), 6);
});

test.each([
  [
    "groups",
    groupedKFold({ groups: Array.from({ length: 48 }, (_, i) => i % 6), folds: 3 }),
    (train, row) => train.every((i) => i % 6 !== row % 6),
  ],
  ["time order", timeOrdered({ folds: 3 }), (train, row) => train.every((i) => i < row)],
])("inner and outer folds both respect %s", async (_, folds, apart) => {
  const { x, y } = sample(48, 3);
  const checks = [];
  const prepare = (train) => ({
    x: asMatrix(pickRows(x, train)),
    transform(test) {
      checks.push(test.every((row) => apart(train, row)));
      return asMatrix(pickRows(x, test));
    },
  });
  await nestedCrossValidate([{ x: prepare }], y, { folds });
  expect(checks.length).toBeGreaterThan(4);
  expect(checks).not.toContain(false);
});

test("on noise, the best of many candidates looks better than chance, and nesting shows that it is not", async () => {
  const gaps = [];
  for (const seed of [1, 2, 3]) {
    const y = sample(40, 1, { seed: 100 + seed }).y;
    const candidates = Array.from({ length: 40 }, (_, k) => ({ x: sample(40, 1, { seed: 1000 * seed + k }).x }));
    const options = { lambdas: [0], folds: 4 };
    const [found, nested] = [await search(candidates, y, options), await nestedCrossValidate(candidates, y, options)];
    const chance = found.curves[0].baseline.mean;
    gaps.push([found.score.mean / chance, nested.mean / chance]);
  }
  expect(sum(gaps.map(([flattered]) => flattered)) / 3).toBeLessThan(0.95);
  expect(sum(gaps.map(([, honest]) => honest)) / 3).toBeGreaterThan(1);
});

test("a procedure with a fixed λ scores as crossValidate does, for several classes too", async () => {
  const { x, species } = sample(60, 4);
  const options = { family: "multinomial", folds: 4 };
  const procedure = (train, test) =>
    predictLink(
      fit(pickRows(x, train), pickRows(species, train), { family: "multinomial", lambda: 0.05 }),
      pickRows(x, test),
    );
  const { mean, standardError } = await crossValidate(x, species, { ...options, lambdas: [0.05], tolerance: 1e-14 });
  expect(await crossValidateProcedure(procedure, species, options)).toMatchObject({
    mean: expect.closeTo(mean[0], 5),
    standardError: expect.closeTo(standardError[0], 5),
  });
  await expect(crossValidateProcedure(() => [1], species, options)).rejects.toThrow(/must return 15 × 3 numbers/);
  expect((await nestedCrossValidate([{ x }], species, { ...options, measure: "misclassification" })).mean).toBeLessThan(
    0.5,
  );
});

test("early stopping keeps the iterate that is best on held-out rows, and draws no more than patience allows", () => {
  const { x, y } = sample(130, 25, { noise: 3 });
  const held = { x: x.slice(30), y: y.slice(30) };
  const descend = () => gradientDescent(x.slice(0, 30), y.slice(0, 30), { lambda: 0, iterations: 500 });
  const errors = [...descend()].map((iterate) => meanSquaredError(held.y, predictLink(iterate, held.x)));
  const { best, scores, stoppedEarly } = stopEarly(descend(), { ...held, patience: 5 });
  expect([best.iteration, stoppedEarly]).toEqual([errors.indexOf(Math.min(...errors)), true]);
  expect(scores).toEqual(near(errors.slice(0, best.iteration + 6), 9));
});

test("held-out rows may lack a class, but not bring a new one", () => {
  const { x, species } = sample(40, 3);
  const descend = () => gradientDescent(x, species, { family: "multinomial", lambda: 0, iterations: 0 });
  expect(stopEarly(descend(), { x: [x[0]], y: ["c"] }).scores).toEqual(near([2 * Math.log(3)], 9));
  expect(() => stopEarly(descend(), { x: [x[0]], y: ["d"] })).toThrow(/class "d"/);
});
