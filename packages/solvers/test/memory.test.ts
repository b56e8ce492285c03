import { asMatrix, sparseMatrix } from "@shrinkfit/linalg";
import { memoryBytes, range } from "@shrinkfit/linalg/internal";
import { expect, test } from "vitest";
import { fit, fitPath } from "../src/index.js";
import { toSparse } from "./support/matrices.js";
import { FAMILIES, sample } from "./support/sample.js";

test("10,000 fits, failed ones among them, do not grow the memory or disturb an earlier result", () => {
  const calls = FAMILIES.flatMap((name) => {
    const { x, y, family } = sample({ family: name, rows: 9, columns: 2 });
    return [asMatrix(x), toSparse(x)].map((stored) => () => fit(stored, y, { family, lambda: 0.1 }));
  });
  const { x, y } = sample({ rows: 9, columns: 2 });
  calls.push(() => fitPath(x, y, { lambdas: [0.1, 0.01] }).solutions);
  calls.push(() => expect(() => fit(x.with(3, [1, Number.NaN]), y, { lambda: 0.1 })).toThrow(/NaN/));
  const results = calls.slice(0, -1).map((call) => call());
  const [copies, bytes] = [structuredClone(results), memoryBytes()];
  for (let count = 0; count < 10_000; count++) calls[count % calls.length]();
  expect(memoryBytes()).toBe(bytes);
  expect(results).toEqual(copies);
  expect(calls.slice(0, -1).map((call) => call())).toEqual(copies);
});

test("a fit that starts inside another's onProgress disturbs neither", () => {
  const [outer, inner] = [sample({ family: "binomial" }), sample({ rows: 200, columns: 30 })];
  const solveInner = () => fit(inner.x, inner.y, { lambda: 0.05 });
  const solveOuter = (onProgress) =>
    fitPath(outer.x, outer.y, { family: "binomial", lambdas: [0.1, 0.01], onProgress });
  const expected = solveInner();
  expect(solveOuter(() => expect(solveInner()).toEqual(expected)).solutions).toEqual(solveOuter().solutions);
});

test("a sparse matrix that would fill 3 GB if written out takes a few megabytes", () => {
  const size = 20_000;
  const values = new Float64Array(size).fill(1);
  const x = sparseMatrix({ rows: size, columns: size, values, rowIndices: range(size), columnStarts: range(size + 1) });
  const y = values.map((_, i) => Number(i < 10));
  for (const family of ["gaussian", "binomial"])
    expect(fit(x, y, { family, lambda: 0.003 })).toMatchObject({ converged: true, nonZeros: 10 });
  expect(memoryBytes()).toBeLessThan(50e6);
});
