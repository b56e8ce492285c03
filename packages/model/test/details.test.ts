import { tableFromColumns } from "@shrinkfit/tables";
import { describe, expect, test } from "vitest";
import { diagnose, FAMILIES, PENALTIES, tuneModel } from "../src/index.js";
import {
  expectClose,
  fitColumns,
  hasData,
  mixedColumns,
  normalColumns,
  predictColumns,
  readData,
  times,
  withFamily,
} from "./helpers.js";

describe("diagnose", async () => {
  const columns = normalColumns({ rows: 100, columns: 3, signal: (row) => 2 * row[0], noise: 0.3 });
  columns.twin = columns.x0.map((value, i) => value - Math.sin(i) / 2);
  columns.sum = columns.x1.map((value, i) => value + columns.x2[i]);
  columns.y = columns.y.with(0, null).with(7, 15);
  const result = await diagnose(tableFromColumns(columns), { target: "y", lambda: 0.5 });
  const { path, explanations, diagnostics } = result.details;

  test("says why a term is out, and which kept one it resembles", () => {
    const [kept, twin] = ["x0", "twin"].map((wanted) => explanations.find(({ name }) => name === wanted));
    expect(kept.covariance).toBeCloseTo(0.5, 6);
    expect(twin).toMatchObject({ kept: false, threshold: 0.5, closest: { name: "x0" } });
    expect(Math.abs(twin.covariance)).toBeLessThan(0.5);
  });

  test("names the dependent columns, and the worst row by its place in the table", () => {
    expect(diagnostics.conditioning).toMatchObject({ rank: 4, columns: 5 });
    expect(diagnostics.conditioning.dependent.map((set) => set.toSorted())).toContainEqual(["sum", "x1", "x2"]);
    expect(diagnostics.rows.byError[0]).toMatchObject({ row: 7, observed: 15 });
    expect(diagnostics.rows.byError[0].predicted).toBeCloseTo(predictColumns(result, columns).prediction[7], 10);
  });

  test("gives a path on which each point is the fit at its λ", async () => {
    const { terms, objective } = await fitColumns(columns, { lambda: path.lambdas[10] });
    expect(path.terms[0].coefficients[10]).toBeCloseTo(terms[0].coefficient, 4);
    expect(path.loss[10] + path.penalty[10]).toBeCloseTo(objective, 6);
    expect(path.degreesOfFreedom[10]).toBeCloseTo(path.nonZeros[10] + 1, 8);
  });

  test.skipIf(!hasData)("finds the two houses that dominate Ames's error", async () => {
    const { details } = await diagnose(await readData("ames_train.csv"), { target: "SalePrice" });
    const [first, second] = details.diagnostics.rows.byError;
    expect([first.row + 1, second.row + 1]).toEqual([1299, 524]);
    expect(first.errorShare + second.errorShare).toBeGreaterThan(0.2);
  });
});

const cases = [...FAMILIES.map(withFamily), ...PENALTIES.map((penalty) => ({ penalty }))];

test.each(cases)("with %j, a tuning can be looked at again, and posted to a worker", async (options) => {
  const table = tableFromColumns(mixedColumns(options));
  const { result, at } = await tuneModel(table, { target: "y", ...options, folds: 3, details: true });
  const { grid, index, mean } = result.validation;
  expect(structuredClone(result)).toEqual(result);
  expectClose(
    at(grid[index]).terms.map((term) => term.coefficient),
    result.terms.map((term) => term.coefficient),
  );
  expect(at(grid[1]).validation).toMatchObject({ index: 1, score: { mean: mean[1] } });
});

test("a model of one column has a fitted curve", async () => {
  const x = times(30, (i) => i - 10);
  const { details } = await fitColumns({ x, y: x.map((v) => v * v) }, { degree: 2, lambda: 0, details: true });
  expectClose(
    details.curve.fitted,
    details.curve.x.map((v) => v * v),
  );
  expect([...details.curve.points.x]).toEqual(x);
});
