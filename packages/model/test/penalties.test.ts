import { tableFromColumns } from "@shrinkfit/tables";
import { describe, expect, test } from "vitest";
import { FAMILIES, PENALTIES, predict, serializeModel } from "../src/index.js";
import {
  coefficientsOf,
  expectClose,
  fitColumns,
  keptIn,
  mixedColumns,
  normalColumns,
  reloaded,
  times,
  withFamily,
} from "./helpers.js";

const sparse = normalColumns({ rows: 200, columns: 10, signal: (row) => 3 * row[0] - 2 * row[1], noise: 0.5 });
const values = (result) => Object.values(coefficientsOf(result));

describe.each(FAMILIES)("the %s family", (family) => {
  const columns = mixedColumns({ family });
  const penalties = PENALTIES.filter((penalty) => penalty !== "best-subset" || family === "gaussian");

  test.each(penalties)("cross-validates with %s, and its saved model predicts the same bits", async (penalty) => {
    const result = await fitColumns(columns, {
      ...withFamily(family),
      penalty,
      folds: 4,
      ...(penalty === "odd-powers" && { degree: 2 }),
    });
    const { score, baseline } = result.validation;
    expect(result).toMatchObject({ family, penalty, converged: true, warnings: [] });
    expect(score.mean).toBeLessThan(baseline.mean);
    const [model, table] = [reloaded(result.model), tableFromColumns(columns)];
    expect(model).toEqual(result.model);
    expect(serializeModel(model)).toBe(serializeModel(result.model));
    expect(predict(model, table)).toEqual(predict(result.model, table));
  });
});

describe("penalties", () => {
  test("the group lasso takes a category's levels, and a column's powers, together", async () => {
    const columns = { ...mixedColumns({ rows: 300 }), noise: times(300, (i) => "pqrs"[i % 4]) };
    const result = await fitColumns(columns, { penalty: "group-lasso", degree: 3, lambda: 0.1 });
    expect(keptIn(result)).toEqual([
      "P1(a)",
      "P2(a)",
      "P3(a)",
      "colour=blue",
      "colour=green",
      "colour=red",
      "colour=missing",
    ]);
  });

  test.each([
    { penalty: "mcp", gamma: 2.5, lambda: 0.3 },
    { penalty: "scad", gamma: 3, lambda: 0.3 },
    { penalty: "l0", l0Ridge: 0, lambda: 0.1 },
    { penalty: "relaxed-lasso", relax: 0, lambda: 0.3 },
    { penalty: "best-subset", size: 2 },
  ])("%j is least squares on the true columns, and says so in its file", async (options) => {
    const { x0, x1, y } = sparse;
    const result = await fitColumns(sparse, options);
    expectClose(
      values(result),
      [...values(await fitColumns({ x0, x1, y }, { lambda: 0 })), ...times(8, () => 0)],
      1e-6,
    );
    expect(reloaded(result.model)).toMatchObject(options);
  });

  test("the adaptive lasso shrinks a weak column more than the lasso does, and a strong one no more", async () => {
    const [plain, adaptive] = await Promise.all(
      ["lasso", "adaptive-lasso"].map((penalty) => fitColumns(sparse, { penalty, lambda: 0.01 })),
    );
    expect(plain.nonZeros).toBeGreaterThan(5);
    expect(keptIn(adaptive)).toEqual(["x0", "x1"]);
  });

  test("the relaxed lasso's blend is cross-validated, also at a fixed λ", async () => {
    expect((await fitColumns(sparse, { penalty: "relaxed-lasso", lambda: 1 })).relax).toBe(0);
    const [plain, relaxed] = await Promise.all(
      ["lasso", "relaxed-lasso"].map((penalty) => fitColumns(sparse, { penalty })),
    );
    expect(relaxed.validation.score.mean).toBeLessThan(plain.validation.score.mean);
  });

  test.each([
    ["lasso", 1],
    ["ridge", 2],
  ])("a %s budget is spent, and gives the equivalent λ", async (penalty, power) => {
    const options = { penalty, standardize: false };
    const result = await fitColumns(sparse, { ...options, budget: 2 });
    expect(values(result).reduce((sum, value) => sum + Math.abs(value) ** power, 0)).toBeCloseTo(2, 8);
    expectClose(values(await fitColumns(sparse, { ...options, lambda: result.lambda })), values(result));
    expect((await fitColumns(sparse, { ...options, budget: 100 })).lambda).toBe(0);
  });

  test.each([
    ["first-differences", (b, j) => b[j + 1] - b[j]],
    ["second-differences", (b, j) => b[j] - 2 * b[j + 1] + b[j + 2]],
  ])("heavy %s leave none", async (penalty, difference) => {
    const found = values(await fitColumns(sparse, { penalty, lambda: 1e9 }));
    expectClose(
      times(8, (j) => difference(found, j)),
      times(8, () => 0),
      1e-6,
    );
    expect(Math.abs(found[0])).toBeGreaterThan(0.01);
  });

  test("a heavy penalty on odd powers leaves an even function, on a lopsided range too", async () => {
    const x = times(50, (i) => i / 10 - 1);
    const [first, second, third] = values(
      await fitColumns(
        { x, y: x.map((v) => v * v + Math.sin(9 * v) / 10) },
        { penalty: "odd-powers", degree: 3, lambda: 1e9 },
      ),
    );
    expectClose([first, third], [0, 0], 1e-7);
    expect(second).toBeCloseTo(1, 1);
  });

  test("factors and bounds go by the name of a column or of a term", async () => {
    const columns = mixedColumns();
    expect(keptIn(await fitColumns(columns, { lambda: 100, penaltyFactors: { b: 0, "colour=red": 0 } }))).toEqual([
      "b",
      "b=missing",
      "colour=red",
    ]);
    const bounded = coefficientsOf(await fitColumns(columns, { lambda: 0.001, lower: 0, upper: { a: 0.25 } }));
    expect(bounded).toMatchObject({ a: 0.25, "colour=blue": 0 });
  });
});

test.each([
  [{ lamda: 1 }, /lamda/],
  [{ lambda: -1 }, /`lambda` must be a number from 0 up, but it is -1/],
  [{ target: "yy" }, /no column "yy". The nearest names are "y"/],
  [{ penalty: "ridge", l1Ratio: 0.5 }, /`l1Ratio` cannot go with `penalty: ridge`/],
  [{ lambda: 1, budget: 1 }, /each of them sets λ/],
  [{ penalty: "mcp", budget: 1 }, /belongs to lasso and ridge/],
  [{ family: "huber", penalty: "best-subset" }, /for the gaussian family/],
  [{ family: "poisson" }, /row \d+, column "y".*0 or more/],
  [{ criterion: "loo" }, /closed form only for/],
  [{ split: "stratified" }, /needs classes/],
  [{ measure: "auc" }, /needs classes/],
  [{ folds: 0 }, /nothing to choose by/],
  [{ weights: "x2" }, /negative weight/],
  [{ penalty: "lasso", method: "gradient-descent" }, /needs a smooth penalty/],
  [{ degree: 3, penalty: "group-lasso", penaltyFactors: { "P2(x0)": 0 } }, /must name whole columns/],
  [{ degree: 2, lower: 0 }, /Legendre/],
])("%j is refused with its cause", async (options, message) => {
  await expect(fitColumns(sparse, options)).rejects.toThrow(message);
});
