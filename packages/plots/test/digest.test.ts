import fc from "fast-check";
import { expect, test } from "vitest";
import { heldOut, importantTerms, pathLines } from "../src/digest/index.js";

function outOfFold(observed, predicted, weights) {
  const rows = Int32Array.from(observed.keys());
  return {
    rows,
    observed: Float64Array.from(observed),
    predicted: Float64Array.from(predicted),
    weights: weights && Float64Array.from(weights),
  };
}

test("the area under the drawn ROC is the weighted share of pairs in the right order", () => {
  const row = fc.record({ hit: fc.nat(1), score: fc.nat(8), weight: fc.integer({ min: 1, max: 3 }) });
  const property = fc.property(fc.array(row, { minLength: 2, maxLength: 60 }), (rows) => {
    const [positives, negatives] = [1, 0].map((side) => rows.filter(({ hit }) => hit === side));
    fc.pre(positives.length > 0 && negatives.length > 0);
    let [right, pairs] = [0, 0];
    for (const p of positives) {
      for (const n of negatives) {
        right += (p.weight * n.weight * (1 + Math.sign(p.score - n.score))) / 2;
        pairs += p.weight * n.weight;
      }
    }
    const held = outOfFold(
      rows.map(({ hit }) => hit),
      rows.map(({ score }) => score / 8),
      rows.map(({ weight }) => weight),
    );
    const [{ roc, auc }] = heldOut({ outOfFold: held, labels: ["no", "yes"] }).classes;
    const area = roc.slice(1).reduce((sum, { x, y }, k) => sum + ((x - roc[k].x) * (y + roc[k].y)) / 2, 0);
    expect(area).toBeCloseTo(right / pairs, 10);
    expect(auc).toBeCloseTo(right / pairs, 10);
  });
  fc.assert(property, { seed: 1 });
});

test("honest probabilities lie on the diagonal", () => {
  const predicted = [0.1, 0.5, 0.8].flatMap((probability) => Array(100).fill(probability));
  const observed = predicted.map((probability, i) => Number(i % 10 < 10 * probability));
  const [{ calibration }] = heldOut({ outOfFold: outOfFold(observed, predicted), labels: ["no", "yes"] }).classes;
  expect(calibration).toEqual([0.1, 0.5, 0.8].map((share) => ({ x: expect.closeTo(share), y: expect.closeTo(share) })));
});

test("a sample of many residuals keeps the worst miss", () => {
  const predicted = Array.from({ length: 50_000 }, (_, i) => i);
  const observed = predicted.map((value) => value + (value === 12_345 ? -900 : Math.sin(value)));
  const { points, total } = heldOut({ outOfFold: outOfFold(observed, predicted) }).residuals;
  expect(total).toBe(50_000);
  expect(points.length).toBeLessThan(1500);
  expect(points).toContainEqual({ x: 12_345, y: -900 });
});

test("paths are standardized, ranked at the chosen λ, and leave out λ = 0, which a log axis cannot show", () => {
  const terms = [
    { name: "late", sd: 1, coefficients: Float64Array.of(0, 0, 9, 10) },
    { name: "early", sd: 2, coefficients: Float64Array.of(0, -1, -2, -3) },
  ];
  expect(pathLines({ lambda: 1, details: { path: { lambdas: [10, 1, 0.1, 0], terms } } })).toEqual({
    lambdas: [10, 1, 0.1],
    lines: [
      { name: "early", values: [0, -2, -4] },
      { name: "late", values: [0, 0, 9] },
    ],
    total: 2,
  });
});

test("the ranking leaves out zeros, and counts the terms that it cuts", () => {
  const terms = Array.from({ length: 30 }, (_, j) => ({ name: `x${j}`, coefficient: -j, importance: j }));
  const ranking = importantTerms(terms);
  expect(ranking.total).toBe(29);
  expect(ranking.terms.slice(0, 2).map(({ name }) => name)).toEqual(["x29", "x28"]);
});

test("each class is scored by weight, with its commonest mistake", () => {
  const probabilities = [
    [0.8, 0.1, 0.2, 0.1],
    [0.1, 0.2, 0.7, 0.8],
    [0.1, 0.7, 0.1, 0.1],
  ].flat();
  const held = outOfFold([0, 0, 0, 1], probabilities, [1, 3, 2, 1]);
  expect(heldOut({ outOfFold: held, labels: ["a", "b", "c"] }).scores).toEqual([
    { label: "a", rows: 6, right: 1, predicted: 1, mistakenFor: "c" },
    { label: "b", rows: 1, right: 1, predicted: 3, mistakenFor: undefined },
  ]);
});

test("each risk group has Kaplan and Meier's curve, with late entry", () => {
  const held = {
    ...outOfFold([2, 3, 3, 5, 1, 4, 4, 6], [1, 1, 1, 1, 2, 2, 2, 2]),
    events: Float64Array.of(1, 0, 1, 1, 1, 1, 0, 0),
    starts: Float64Array.of(0, 0, 0, 0, 0, 0, 0, 1),
  };
  const [low, high] = heldOut({ outOfFold: held }).riskGroups;
  const close = (values) => values.map((value) => expect.closeTo(value, 12));
  expect(low.survival.map(({ x }) => x)).toEqual([0, 2, 3, 5]);
  expect(low.survival.map(({ y }) => y)).toEqual(close([1, 3 / 4, 1 / 2, 0]));
  expect(high.survival.map(({ y }) => y)).toEqual(close([1, 2 / 3, 4 / 9, 4 / 9]));
});

test("the outcomes at each cutoff count the rows from that probability on", () => {
  const held = outOfFold([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8], [1, 2, 3, 4]);
  const { outcomes } = heldOut({ outOfFold: held, labels: ["no", "yes"] }).classes[0];
  expect(outcomes[1]).toEqual({
    cutoff: 0.6,
    truePositives: 4,
    falsePositives: 3,
    falseNegatives: 2,
    trueNegatives: 1,
  });
});
