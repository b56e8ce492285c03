import fc from "fast-check";
import { expect, test } from "vitest";
import {
  areaUnderCurve,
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
  expect(() => resolveMeasure("auc").score({ family: { name: "gaussian" } })).toThrow(/needs classes/);
});
