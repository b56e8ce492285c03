import { elasticNet, scad } from "@shrinkfit/regularizers";
import { expect, test } from "vitest";
import { expectClose } from "../../solvers/test/support/matrices.js";
import { chunksOf, countingSource, makeProblem } from "../../solvers/test/support/problems.js";
import { crossValidate } from "../src/index.js";
import { crossValidateStream, shuffle } from "../src/stream/index.js";

const { x, targets, weights, offset, folds } = makeProblem();

function expectSameCurve(found, expected) {
  expect([found.indexMin, found.index1se, found.converged]).toEqual([expected.indexMin, expected.index1se, true]);
  expectClose(found.lambdas.map(Math.log), expected.lambdas.map(Math.log), 1e-7);
  expectClose(found.mean, expected.mean, 1e-5);
  expectClose(found.standardError, expected.standardError, 1e-5);
  expectClose(found.baseline.mean, expected.baseline.mean, 1e-5);
}

test.each([
  ["gaussian", {}, 2],
  ["gaussian", { measure: "mae", penalty: elasticNet({ l1Ratio: 0.5 }) }, 3],
  ["gaussian", { relax: true }, 2],
  ["gaussian", { penalty: scad() }, 2],
  ["binomial", {}, 16],
  ["binomial", { measure: "misclassification" }, 16],
  ["poisson", { penalty: elasticNet({ l1Ratio: 0.5 }) }, 16],
  ["gamma", {}, 16],
  ["multinomial", {}, 16],
])("streamed %s folds give the curve that they do in memory (%#)", async (family, options, passes) => {
  const y = targets[family];
  const source = countingSource(chunksOf({ x, y, weights, offset, folds }));
  const tolerance = family === "gaussian" ? undefined : 1e-13;
  const expected = await crossValidate(x, y, { family, ...options, weights, offset, folds, tolerance });
  expectSameCurve(await crossValidateStream(source, { family, ...options }), expected);
  expect(source.passes).toBeLessThanOrEqual(passes);
});

test.each(["gaussian", "binomial"])("random %s folds are those of a fit in memory", async (family) => {
  const options = { family, folds: 3, seed: 5 };
  const expected = await crossValidate(x, targets[family], { ...options, tolerance: 1e-13 });
  expectSameCurve(await crossValidateStream(chunksOf({ x, y: targets[family] }), options), expected);
});

test("folds of under three rows are scored row by row, as in memory", async () => {
  const few = { x: x.slice(0, 20), y: targets.gaussian.slice(0, 20) };
  expectSameCurve(await crossValidateStream(chunksOf(few, 7)), await crossValidate(few.x, few.y));
});

test("a shuffle visits every position once, and works beyond 2³² rows", () => {
  for (const length of [1, 2, 255, 256, 1000]) {
    const placeOf = shuffle(length, 3);
    const places = Array.from({ length }, (_, position) => placeOf(position));
    expect(places.toSorted((a, b) => a - b)).toEqual(places.map((_, position) => position));
  }
  const placeOf = shuffle(1e11);
  const shares = Array.from({ length: 2000 }, (_, position) => placeOf(5e10 + position) / 1e11);
  expect(shares.reduce((sum, share) => sum + share) / 2000).toBeCloseTo(0.5, 1);
});

test("what cannot be streamed is refused by name", async () => {
  const chunks = chunksOf({ x, y: targets.binomial, folds });
  const refused = (options) => expect(crossValidateStream(chunks, { family: "binomial", ...options })).rejects;
  await refused({ measure: "auc" }).toThrow(/streamed measure must be one of/);
  await refused({ folds: 5 }).toThrow(/carry their folds/);
  await refused({ relax: true }).toThrow(/only with the gaussian/);
});
