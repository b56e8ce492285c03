// Small inputs on which other tools have failed. Every prediction here is from a model that was saved and loaded.
import { readTable } from "@shrinkfit/tables";
import { describe, expect, test } from "vitest";
import { fitModel } from "../src/index.js";
import { coefficientsOf, expectClose, fitColumns, pickRows, predictColumns, times } from "./helpers.js";

const D = { x: [1, 2, 3, 4], y: [2, 4, 6, 8] };
const raw = { standardize: false };
const line = ({ equations: [{ intercept, coefficients }] }) => [intercept, ...coefficients.map(([, value]) => value)];

describe("a line", () => {
  test.each([
    ["one predictor is enough", D, { lambda: 0.5 }, [1, 1.6]],
    ["ridge's λ is not rescaled", D, { penalty: "ridge", lambda: 1.25 }, [2.5, 1]],
    ["nor by the target's units", { ...D, y: [20, 40, 60, 80] }, { penalty: "ridge", lambda: 1.25 }, [25, 10]],
    ["λ = 0 is solved", D, { lambda: 0 }, [0, 2]],
    [
      "the intercept is not shrunk",
      { x: times(10, (i) => i % 4), y: times(10, (i) => +(i < 7)) },
      { lambda: 1e6 },
      [Math.log(7 / 3), 0],
    ],
  ])("%s", async (_, columns, options, expected) => {
    expectClose(line(await fitColumns(columns, { ...raw, ...options })), expected);
  });

  test("a constant column gets 0 and changes nothing", async () => {
    const [alone, beside] = await Promise.all(
      [D, { ...D, z: [0, 0, 0, 0] }].map((c) => fitColumns(c, { lambda: 0.5 })),
    );
    expectClose(line(beside), [...line(alone), 0], 1e-12);
  });

  test("a tiny column is not taken for a constant", async () => {
    const tiny = { ...D, x: D.x.map((x) => x * 1e-15) };
    const [usual, scaled] = await Promise.all([D, tiny].map((columns) => fitColumns(columns, { lambda: 0.5 })));
    expectClose(predictColumns(scaled, tiny).prediction, predictColumns(usual, D).prediction, 1e-12);
  });

  test("a missing target is not read as 0", async () => {
    const result = await fitColumns({ x: [1, 5, 4], y: [7, null, 7] }, { lambda: 0 });
    expect(result.rows).toEqual({ used: 2, dropped: 1 });
    expectClose(line(result), [7, 0]);
  });

  test("sparse input gives the dense answer", async () => {
    const table = await readTable("0\n0\n1 1:1\n4 1:2\n", { format: "libsvm" });
    expectClose(line(await fitModel(table, { target: "label", lambda: 0 })), [-2 / 11, 21 / 11]);
  });
});

describe("a polynomial", () => {
  test("is printed with enough digits to reproduce the fit", async () => {
    const x = [1000, 2000, 3000, 4000, 5000];
    const [b0, b1, b2] = line(await fitColumns({ x, y: x.map((v) => 2 + 0.0003 * v) }, { degree: 2, lambda: 0 }));
    expectClose(
      x.map((v) => b0 + b1 * v + b2 * v * v),
      x.map((v) => 2 + 0.0003 * v),
      1e-12,
    );
  });

  test("far from the origin still fits", async () => {
    const columns = { x: times(5, (k) => 404.26 + 0.01 * k), y: times(5, (k) => (k - 2) ** 2) };
    const result = await fitColumns(columns, { ...raw, degree: 2, lambda: 0 });
    expectClose(predictColumns(result, columns).prediction, [4, 1, 0, 1, 4], 1e-9);
  });

  test("of years extrapolates at λ = 0", async () => {
    const year = times(11, (k) => 2000 + k);
    const result = await fitColumns({ year, y: year.map((v) => (v - 2005) ** 4) }, { ...raw, degree: 4, lambda: 0 });
    expectClose(predictColumns(result, { year: [2011] }).prediction, [1296], 1e-10);
  });

  test.each([1, 2])("of degree %i hides no intercept", async (degree) => {
    const x = times(11, (k) => 60 + k);
    const result = await fitColumns({ x, y: x.map((v) => v + 70) }, { ...raw, degree, lambda: 0, intercept: false });
    expect(predictColumns(result, { x: [0] }).prediction[0]).toBe(0);
    if (degree === 1) expect(coefficientsOf(result).x).toBeCloseTo(2.07438, 5);
  });
});

describe("classes", () => {
  const separable = { x: [-2, -1, 1, 2], y: [0, 0, 1, 1] };

  test("that are separable are reported at λ = 0, and fitted by ridge", async () => {
    await expect(fitColumns(separable, { lambda: 0 })).rejects.toThrow(/separable/);
    expect(coefficientsOf(await fitColumns(separable, { ...raw, penalty: "ridge", lambda: 0.1 })).x).toBeCloseTo(
      1.4578,
      4,
    );
  });

  test("must be two at least", async () => {
    await expect(fitColumns({ ...D, y: [1, 1, 1, 1] }, { family: "binomial" })).rejects.toThrow(/only one class/);
  });

  test("that are rare do not break the folds", async () => {
    const { validation } = await fitColumns({ x: times(40, Math.sin), y: times(40, (i) => +(i % 14 === 0)) });
    expect([...validation.mean, ...validation.standardError].every(Number.isFinite)).toBe(true);
  });
});

describe("the grid and the folds", () => {
  test("the path starts where the weights say", async () => {
    expect((await fitColumns(D, raw)).validation.grid[0]).toBeCloseTo(2.5, 10);
    const { validation } = await fitColumns({ x: [0, 1, 2], y: [0, 1, 4], w: [2, 1, 1] }, { ...raw, weights: "w" });
    expect(validation.grid[0]).toBeCloseTo(1.3125, 10);
  });

  test("a best λ at the edge of a given grid is reported, and an automatic grid is extended", async () => {
    const given = await fitColumns(D, { ...raw, lambdas: [100, 10, 1] });
    expect(given.validation.atEdge).toBe(true);
    expect(given.warnings.join()).toMatch(/edge of the grid/);
    expect(coefficientsOf(await fitColumns(D, raw)).x).toBeCloseTo(2, 7);
  });

  test("leave-one-out has the error of four refits", async () => {
    const columns = { x: Int32Array.of(0, 1, 2, 3), y: Int32Array.of(0, 1, 1, 3) };
    const { validation } = await fitColumns(columns, { lambda: 0, split: "leave-one-out" });
    expect(validation.score.mean).toBeCloseTo(0.74263, 5);
  });

  test.each([
    ["scales", [1, 2, 3, 4, 1000], {}],
    ["ranges", [1, 2, 3, 4, 1000], { degree: 2 }],
    ["adaptive weights", [1, 2, 3, 4, 1000], { degree: 2, penalty: "adaptive-lasso" }],
    ["fill values", [1, null, 3, null, 1000], {}],
  ])("%s are learned without the held-out row", async (_, x, more) => {
    const columns = { x, y: [1, 3, 2, 5, 9] };
    const options = { ...more, lambda: 0.1, tolerance: 1e-14 };
    const { outOfFold } = await fitColumns(columns, { ...options, split: "leave-one-out" });
    const fresh = times(5, async (held) => {
      const others = times(5, (i) => i).filter((i) => i !== held);
      return predictColumns(await fitColumns(pickRows(columns, others), options), pickRows(columns, [held]))
        .prediction[0];
    });
    expectClose(outOfFold.predicted, await Promise.all(fresh), 1e-5);
  });
});
