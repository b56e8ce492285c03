import { toRows } from "@shrinkfit/linalg";
import { expect, test } from "vitest";
import { filter, imputer, legendre, oneHot, pipeline, scaler, transformFromJSON } from "../src/index.js";
import { chooseLevels } from "../src/one-hot.js";
import { expectClose, toSparse } from "./helpers.js";

const gap = Number.NaN;

test("the scaler uses the training rows, and leaves a constant column finite", () => {
  const x = [1, 3].map((value) => [value, 7]);
  expectClose(
    toRows(
      scaler()
        .fit(x)
        .apply([[5, 8]]),
    ),
    [[3, 1]],
  );
  expectClose(
    toRows(
      scaler({ method: "range" })
        .fit(x)
        .apply([[5, 7]]),
    ),
    [[2, 0]],
  );
});

test("the scaler keeps a sparse matrix sparse", () => {
  const x = toSparse([[0], [4]]);
  const scaled = scaler().fit(x).apply(x);
  expect(scaled.kind).toBe("sparse");
  expectClose(toRows(scaled), [[0], [2]]);
});

test.each([(x) => x, toSparse])("the imputer fills in the weighted mean, and flags the gap", (store) => {
  const x = store([0, 4, gap].map((value) => [value, 1]));
  const fitted = imputer().fit(x, { weights: [1, 3, 5] });
  expect(fitted.names(["a", "b"])).toEqual(["a", "b", "a=missing"]);
  expect(toRows(fitted.apply(x))[2]).toEqual([3, 1, 1]);
});

test("two levels give one indicator, and more give one each", () => {
  const x = [1, 2, 3].map((code) => [code, code % 2, 9]);
  const fitted = oneHot({ columns: [0, 1] }).fit(x);
  expect(fitted.names()).toEqual(["x0=1", "x0=2", "x0=3", "x1=1", "x2"]);
  expect(toRows(fitted.apply([x[1], [8, 1, 5]]))).toEqual([
    [0, 1, 0, 0, 9],
    [0, 0, 0, 1, 5],
  ]);
});

test("rare levels are pooled only if together they are not rare", () => {
  const counts = Object.entries({ a: 9, b: 9, c: 2, d: 2 });
  expect(chooseLevels(counts, 4)).toEqual({ levels: ["a", "b"], pooled: ["c", "d"], baseline: [] });
  expect(chooseLevels(counts, 5)).toEqual({ levels: ["b"], pooled: [], baseline: ["a", "c", "d"] });
});

test("a pipeline gives the same bits and names after a round trip through JSON", () => {
  const x = Array.from({ length: 40 }, (_, i) => [i % 7 === 0 ? gap : Math.sin(i), i % 3]);
  const y = x.map((_, i) => Math.sin(i) ** 2);
  const steps = [oneHot({ columns: [1] }), imputer(), legendre({ degree: [3, 1, 1, 1, 1] }), scaler()];
  const fitted = pipeline([...steps, filter({ method: "correlation", top: 2 })]).fit(x, { y });
  const loaded = transformFromJSON(JSON.parse(JSON.stringify(fitted)));
  expect(loaded.apply(x)).toEqual(fitted.apply(x));
  expect(loaded.names(["a", "b"])).toContain("P2(a)");
  expect(() => transformFromJSON({})).toThrow("not a saved transform");
});
