import { resolveFamily } from "@shrinkfit/solvers/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  areaUnderCurve,
  averagePrecision,
  chooseCutoff,
  classMeasures,
  meanAbsoluteError,
  meanSquaredError,
  misclassification,
  resolveMeasure,
  rSquared,
} from "../src/measures/index.js";

const rows = fc.array(fc.record({ y: fc.nat(1), score: fc.integer({ min: -3, max: 3 }), weight: fc.nat(3) }), {
  minLength: 1,
});
const columns = (data) => ["y", "score", "weight"].map((key) => data.map((row) => row[key]));
const comparable = (value) => value.toFixed(10).replace(/^-(0\.0+)$/, "$1");

test("errors match values worked by hand", () => {
  const held = [
    [1, 2, 6],
    [2, 2, 3],
    [1, 2, 1],
  ];
  expect(meanSquaredError(...held)).toBe(2.5);
  expect(meanAbsoluteError(...held)).toBe(1);
  expect(rSquared(...held)).toBeCloseTo(1 - 10 / 14.75, 14);
  expect(misclassification([0, 1, 1], [1, 1, -1], [1, 2, 5])).toBe(0.75);
});

test("with a column per class, y stands for its indicators", () => {
  const probabilities = [0.5, 0.1, 0.3, 0.7, 0.2, 0.2];
  expect(meanSquaredError([0, 2], probabilities)).toBeCloseTo((0.38 + 1.14) / 2, 14);
  expect(misclassification([0, 2], probabilities)).toBe(0.5);
  expect(areaUnderCurve([0, 2], probabilities)).toBe(0.75);
});

test("AUC is the weighted share of ordered pairs, a tie counting half", () => {
  fc.assert(
    fc.property(rows, (data) => {
      let [ordered, pairs] = [0, 0];
      for (const high of data.filter((row) => row.y)) {
        for (const low of data.filter((row) => !row.y)) {
          ordered += (high.weight * low.weight * (1 + Math.sign(high.score - low.score))) / 2;
          pairs += high.weight * low.weight;
        }
      }
      expect(areaUnderCurve(...columns(data))).toBe(ordered / pairs);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([meanSquaredError, meanAbsoluteError, rSquared, misclassification, areaUnderCurve])(
  "a weight repeats a row: %o",
  (measure) => {
    fc.assert(
      fc.property(rows, (data) => {
        const [y, scores] = columns(data.flatMap((row) => Array(row.weight).fill(row)));
        expect(comparable(measure(...columns(data)))).toBe(comparable(measure(y, scores)));
      }),
      { seed: 1 },
    );
  },
);

test("R² of a constant target is undefined", () => {
  expect(rSquared([0.1, 0.1, 0.1], [0, 1, 2])).toBeNaN();
});

test("a measure that cannot apply is refused", () => {
  expect(() => resolveMeasure("accuracy")).toThrow(/must be one of deviance, mse/);
  expect(() => resolveMeasure("auc").score({ family: resolveFamily("gaussian") })).toThrow(/needs classes/);
});

test("average precision is the precision at each positive row's score, and a cutoff is the best of all", () => {
  fc.assert(
    fc.property(rows, (given) => {
      const data = given.map((row) => ({ ...row, score: 1 / (1 + Math.exp(-row.score)) }));
      const weigh = (test) => data.filter(test).reduce((sum, row) => sum + row.weight, 0);
      const positives = weigh((row) => row.y);
      fc.pre(positives > 0);
      const precisionAt = (least) => weigh((row) => row.y && row.score >= least) / weigh((row) => row.score >= least);
      const hits = data.filter((row) => row.y && row.weight > 0);
      const expected = hits.reduce((sum, row) => sum + row.weight * precisionAt(row.score), 0) / positives;
      const [y, scores, weights] = columns(data);
      expect(averagePrecision(y, scores, weights)).toBeCloseTo(expected, 12);

      const f1 = (cutoff) => classMeasures(y, scores, { weights, cutoff }).f1;
      expect(f1(chooseCutoff(y, scores, "f1", weights))).toBeCloseTo(Math.max(...scores.map(f1)), 12);
      const cost = (cutoff) =>
        weigh((row) => !row.y && row.score >= cutoff) + 3 * weigh((row) => row.y && row.score < cutoff);
      expect(cost(chooseCutoff(y, scores, "cost=1:3", weights))).toBe(Math.min(...[...scores, 1].map(cost)));
    }),
    { seed: 1 },
  );
});

test("the measures of a decision, worked by hand", () => {
  const [y, probabilities] = [
    [0, 0, 0, 1, 1],
    [0.1, 0.4, 0.6, 0.35, 0.8],
  ];
  const found = classMeasures(y, probabilities, { cutoff: 0.3 });
  expect(found).toMatchObject({
    accuracy: 0.6,
    baselineAccuracy: 0.6,
    precision: 0.5,
    recall: 1,
    averagePrecision: 0.75,
  });
  expect(found.f1).toBeCloseTo(2 / 3, 14);
  expect(found.brier).toBeCloseTo(0.1985, 14);
  expect(classMeasures(y, probabilities, { cutoff: 0.9 })).toMatchObject({ precision: 0, recall: 0, f1: 0 });
  expect(chooseCutoff(y, probabilities, "balanced")).toBe(0.7);
  expect(() => chooseCutoff(y, probabilities, "cost=0:1")).toThrow(/both costs above 0/);
});
