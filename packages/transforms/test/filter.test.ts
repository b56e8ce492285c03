import fc from "fast-check";
import { expect, test } from "vitest";
import { filter, filterScores } from "../src/index.js";
import { expectClose, toSparse } from "./helpers.js";

const METHODS = ["variance", "correlation", "chi-squared", "information-gain"];

// Quinlan's weather example: outlook, temperature, humidity and wind, and whether to play.
const weather = [
  "0000",
  "0001",
  "1000",
  "2100",
  "2210",
  "2211",
  "1211",
  "0100",
  "0210",
  "2110",
  "0111",
  "1101",
  "1010",
  "2101",
].map((row) => [...row].map(Number));
const play = [0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0];

test("information gain and chi-squared give the textbook values", () => {
  const score = (method) => filterScores(weather, { method, y: play, classes: true });
  expectClose([score("information-gain")], [[0.2467, 0.0292, 0.1518, 0.0481]], 3);
  expectClose([score("chi-squared")], [[3.5467, 0.5704, 2.8, 0.9333]], 3);
});

test("variance and correlation follow their formulas, and a constant column scores 0", () => {
  const x = [1, 2, 3, 4].map((value) => [value, 0.1, 1e9 - value]);
  const y = [1, 3, 2, 4];
  expectClose([filterScores(x, { method: "variance" })], [[1.25, 0, 1.25]]);
  expectClose([filterScores(x, { method: "correlation", y })], [[0.8, 0, 0.8]]);
});

test("correlation with classes does not depend on how they are numbered", () => {
  const x = [[0], [0], [5], [5], [1], [1]];
  expect(filterScores(x, { method: "correlation", y: [0, 0, 1, 1, 2, 2], classes: true })[0]).toBeCloseTo(1, 12);
  const two = (classes) => filterScores(weather, { method: "correlation", y: play, classes });
  expectClose([two(true)], [two(false)]);
});

test("information gain finds a dependence that correlation misses", () => {
  const x = Array.from({ length: 500 }, (_, i) => [Math.sin(i * i), (i - 249.5) / 250]);
  const y = x.map(([weak, curved]) => curved ** 2 + 0.02 * weak);
  expect(filter({ method: "correlation", top: 1 }).fit(x, { y }).names()).toEqual(["x0"]);
  expect(filter({ method: "information-gain", top: 1 }).fit(x, { y }).names()).toEqual(["x1"]);
});

test("a threshold keeps the columns above it, in their order", () => {
  const fitted = filter({ method: "information-gain", threshold: 0.04, classes: true }).fit(weather, { y: play });
  expect(fitted.names(["outlook", "temperature", "humidity", "wind"])).toEqual(["outlook", "humidity", "wind"]);
  expect(fitted.apply(toSparse(weather)).kind).toBe("sparse");
});

test.each(METHODS)("%s scores sparse input as it does dense", (method) => {
  const cell = fc.oneof(fc.constant(0), fc.integer({ min: -30, max: 30 }));
  const rows = fc.array(fc.tuple(cell, cell, fc.nat(2), fc.integer({ min: 1, max: 3 })), {
    minLength: 3,
    maxLength: 80,
    size: "max",
  });
  fc.assert(
    fc.property(rows, fc.boolean(), (table, classes) => {
      const x = table.map((row) => row.slice(0, 2));
      const options = { method, classes, y: table.map((row) => row[2]), weights: table.map((row) => row[3]) };
      expectClose([filterScores(toSparse(x), options)], [filterScores(x, options)], 7);
    }),
    { seed: 4 },
  );
});

test.each(METHODS)("%s takes a weight of 2 as a repeated row", (method) => {
  const weighted = filterScores(weather, { method, y: play, weights: play.map((_, i) => (i === 3 ? 2 : 1)) });
  expectClose([weighted], [filterScores([...weather, weather[3]], { method, y: [...play, play[3]] })]);
});

test("a filter names what it lacks", () => {
  expect(() => filter({ method: "variance" })).toThrow("top or threshold");
  expect(() => filter({ method: "correlation", top: 1 }).fit(weather)).toThrow("needs y");
  expect(() => filterScores(weather, { method: "correlation", y: [1] })).toThrow("14 rows, but y has 1");
});
