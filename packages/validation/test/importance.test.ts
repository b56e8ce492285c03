import { ridge } from "@shrinkfit/regularizers";
import { fit } from "@shrinkfit/solvers";
import { expect, test } from "vitest";
import { columnImportance, seededRandom } from "../src/index.js";

function draw(rows, columns, seed = 1) {
  const random = seededRandom(seed);
  const x = Array.from({ length: rows }, () => {
    const shared = random.normal();
    return Array.from({ length: columns }, () => random.normal() + 0.6 * shared);
  });
  return { x, ...random };
}

/** The rise in mean deviance, by really refitting without some features. */
function byRefit(x, y, options, gone) {
  const without = x.map((row) => row.filter((_, j) => !gone.includes(j)));
  return 2 * (fit(without, y, options).loss - fit(x, y, options).loss);
}

const of = (found, ...columns) => found.find((one) => String(one.columns) === String(columns));

test("for least squares it is the rise in error of a refit, for columns and for pairs", () => {
  const { x: plain, normal, uniform } = draw(200, 3);
  const x = plain.map(([a, b, c]) => [a, a * a, b, c, a * b]);
  const y = x.map((row) => row[0] + 0.5 * row[1] - 2 * row[2] + 0.7 * row[4] + normal());
  const options = { lambda: 0, weights: x.map(uniform) };
  const found = columnImportance(x, y, fit(x, y, options), { ...options, columnsOf: [[0], [0], [1], [2], [0, 1]] });
  expect(of(found, 0).importance).toBeCloseTo(byRefit(x, y, options, [0, 1, 4]), 5);
  expect(of(found, 1).importance).toBeCloseTo(byRefit(x, y, options, [2, 4]), 5);
  expect(of(found, 2).importance).toBeCloseTo(byRefit(x, y, options, [3]), 5);
  expect(of(found, 0, 1).importance).toBeCloseTo(byRefit(x, y, options, [4]), 5);
});

test.for([
  ["binomial", 1, (eta, { uniform }) => Number(uniform() < 1 / (1 + Math.exp(-eta)))],
  ["binomial", 8, (eta, { uniform }) => Number(uniform() < 1 / (1 + Math.exp(-eta)))],
  ["gamma", 0.4, (eta, { uniform }) => -Math.exp(eta) * Math.log(uniform())],
  ["multinomial", 1, (eta, { normal }) => [-1, 1].filter((edge) => eta + normal() > edge).length],
])("for %s at strength %d it is near a refit's", ([family, strength, target]) => {
  const random = draw(1500, 3);
  const { x } = random;
  const y = x.map(([a, b, c]) => target(strength * (2 * a - b + 0.5 * c), random));
  const options = { family, lambda: 1e-5 };
  const found = columnImportance(x, y, fit(x, y, options), options);
  expect(found.map(({ columns }) => columns[0])).toEqual([0, 1, 2]);
  for (const j of [0, 1, 2]) {
    expect(Math.abs(Math.log(of(found, j).importance / byRefit(x, y, options, [j])))).toBeLessThan(
      Math.log(family === "multinomial" ? 2 : 1.5),
    );
  }
});

test.for([
  [300, 6],
  [100, 400],
])("a twin that the lasso left out stands in, among %d rows of %d features", ([rows, columns]) => {
  const { x, normal } = draw(rows, columns);
  const y = x.map((row) => 4 * row[0] + row[1] + 0.3 * normal());
  for (const row of x) row[5] = row[0] + 0.15 * normal();
  const options = { lambda: 0.1, penaltyFactors: x[0].map((_, j) => (j === 5 ? 3 : 1)) };
  const model = fit(x, y, options);
  const found = columnImportance(x, y, model, options);
  expect(model.coefficients[5]).toBe(0);
  expect(found[0].columns).toEqual([1]);
  expect([of(found, 0).twin, of(found, 5).twin, of(found, 1).twin]).toEqual([5, 0, undefined]);
  expect(of(found, 0).together.importance).toBeGreaterThan(5 * found[0].importance);
});

test("more features than rows, all kept, are still ranked", () => {
  const { x, normal } = draw(80, 300);
  const y = x.map((row) => 5 * row[7] + normal());
  const options = { penalty: ridge(), lambda: 1 };
  const found = columnImportance(x, y, fit(x, y, options), options);
  expect(found).toHaveLength(300);
  expect(found[0].columns).toEqual([7]);
  expect(found.every(({ importance }) => importance >= 0)).toBe(true);
});
