import fc from "fast-check";
import { expect, test } from "vitest";
import { binOf, padEdges } from "../src/filter/bins.js";
import { orderStatistics } from "../src/filter/order-statistics.js";
import { filterScores } from "../src/index.js";

const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const lists = fc.oneof(
  ...[finite, fc.integer({ min: -50, max: 50 }), fc.constantFrom(5e-324, 1e-323, 1.5e-323)].map((value) =>
    fc.array(value, { minLength: 1, maxLength: 200, size: "max" }),
  ),
);

test("order statistics equal a sort, with ties and at any scale", () => {
  fc.assert(
    fc.property(lists, (values) => {
      const atRank = orderStatistics(Float64Array.from(values));
      expect(values.map((_, rank) => atRank(rank))).toEqual(values.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});

test("a value's bin is the number of edges below it", () => {
  fc.assert(
    fc.property(lists, (values) => {
      const edges = [...new Set(values)].slice(0, 15).sort((a, b) => a - b);
      expect(values.map((value) => binOf(value, padEdges(edges)))).toEqual(
        values.map((value) => edges.filter((edge) => edge < value).length),
      );
    }),
    { seed: 1 },
  );
});

test("a column that repeats in step with the sample still gets even bins", () => {
  const hours = Array.from({ length: 24_000 }, (_, i) => [1 + (i % 24)]);
  const y = hours.map(([hour]) => Number(hour > 12));
  // Ten even bins leave at most one of them mixed.
  expect(filterScores(hours, { method: "information-gain", classes: true, y })[0]).toBeGreaterThan(0.85);
});
