import { toRows } from "@shrinkfit/linalg";
import fc from "fast-check";
import { expect, test } from "vitest";
import { curves, pairs, transformFromJSON } from "../src/index.js";
import { mergeTallies, tallyOf } from "../src/shapes/tally.js";

const tally = (values) =>
  tallyOf({ count: values.length, numbers: () => ({ values: Float64Array.from(values) }) }, "x");

test("the ramps of a curve lie between its knots, and stay level beyond them", () => {
  const fitted = curves().fit([[0], [1], [3]]);
  expect(fitted.names(["x"])).toEqual(["x[0..3]", "x[0..1]", "x[1..3]"]);
  expect(toRows(fitted.apply([[-5], [0.75], [1.5], [9]]))).toEqual([
    [0, 0, 0],
    [0.25, 0.75, 0],
    [0.5, 1, 0.25],
    [1, 1, 1],
  ]);
});

test("a pair multiplies centred ramps by levels, and survives JSON", () => {
  const x = [0, 0, 4, 4].map((dose, row) => [dose, row % 2]);
  const fitted = transformFromJSON(JSON.parse(JSON.stringify(pairs({ columns: [[0, 1]], categorical: [1] }).fit(x))));
  expect(fitted.names(["dose", "arm"])).toEqual(["dose", "arm", "dose[0..4]*arm=0", "dose[0..4]*arm=1"]);
  expect(toRows(fitted.apply([[3, 1]]))).toEqual([[3, 1, 0, 0.25]]);
});

test("a pair of too many levels is refused with the limit", () => {
  const x = Array.from({ length: 200 }, (_, row) => [row % 50, row % 51]);
  expect(() => pairs({ columns: [[0, 1]], categorical: [0, 1] }).fit(x)).toThrow("the limit is 2000");
});

test("a tally is the same however its rows are divided", () => {
  const values = Array.from({ length: 5000 }, (_, row) => Math.sin(row) * Math.exp(row % 7));
  const whole = tally(values);
  expect(whole.values.length).toBeLessThanOrEqual(2048);
  expect(whole.counts.reduce((a, b) => a + b)).toBe(5000);
  const check = (cut) => expect(mergeTallies(tally(values.slice(cut)), tally(values.slice(0, cut)))).toEqual(whole);
  fc.assert(
    fc.property(fc.nat(5000), (cut) => void check(cut)),
    { seed: 1, numRuns: 10 },
  );
});
