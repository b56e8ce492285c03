import { fitPath } from "@shrinkfit/solvers";
import { expect, test } from "vitest";
import { crossValidate, crossValidatePrepared, seededRandom } from "../src/index.js";

function problem(rows, columns, signals, seed) {
  const { normal } = seededRandom(seed);
  const x = Array.from({ length: rows }, () => Array.from({ length: columns }, normal));
  return { x, y: x.map((row) => row.slice(0, signals).reduce((sum, value) => sum + value, normal())) };
}

test.each([1, 2, 3])("a grid that ends early chooses as the whole grid does (seed %i)", async (seed) => {
  const { x, y } = problem(400, 300, 5, seed);
  const lambdas = fitPath(x, y, { tolerance: 0.5 }).lambdas;
  const [found, whole] = [await crossValidate(x, y, { folds: 5 }), await crossValidate(x, y, { folds: 5, lambdas })];
  expect(whole.lambdas.length).toBe(100);
  expect(found.lambdas.length).toBeLessThan(70);
  expect([found.indexMin, found.index1se, found.atEdge]).toEqual([whole.indexMin, whole.index1se, false]);
  for (const [step, mean] of found.mean.entries()) expect(mean / whole.mean[step]).toBeCloseTo(1, 3);
});

test("a grid goes on past its pauses while the error falls, at the same spacing", async () => {
  const { x, y } = problem(400, 260, 130, 4);
  const lambdas = fitPath(x, y, { tolerance: 0.5 }).lambdas;
  const [found, whole] = [await crossValidate(x, y, { folds: 5 }), await crossValidate(x, y, { folds: 5, lambdas })];
  expect(found.indexMin).toBe(whole.indexMin);
  expect(found.path.at(found.indexMin).nonZeros).toBeGreaterThan(150);
  for (const [step, lambda] of found.lambdas.slice(0, 100).entries()) expect(lambda / lambdas[step]).toBeCloseTo(1, 10);
});

test("folds with features of their own give the same curve on workers, although they share one buffer", async () => {
  const { x, y } = problem(3000, 60, 5, 5);
  const room = new Float64Array(3000 * 60);
  const matrix = (rows, values = new Float64Array(rows.length * 60)) => {
    for (const [i, row] of rows.entries()) for (let j = 0; j < 60; j++) values[j * rows.length + i] = x[row][j];
    return { kind: "dense", rows: rows.length, columns: 60, values: values.subarray(0, rows.length * 60) };
  };
  const prepare = (rows) => ({ x: matrix(rows, rows.length < 3000 ? room : undefined), transform: matrix });
  const labels = y.map((value) => value > 0);
  const alone = await crossValidatePrepared(prepare, labels, { family: "binomial", threads: 1 });
  expect((await crossValidatePrepared(prepare, labels, { family: "binomial" })).mean).toEqual(alone.mean);
});

test("a large fit with few terms for its rows may end after its first steps", async () => {
  const { x, y } = problem(4000, 140, 5, 6);
  const [labels, options] = [y.map((value) => value > 0), { family: "binomial", folds: 4 }];
  const { lambdas } = fitPath(x, labels, { family: "binomial", tolerance: 0.5 });
  const found = await crossValidate(x, labels, options);
  expect(found.lambdas.length).toBe(65);
  expect(found.indexMin).toBe((await crossValidate(x, labels, { ...options, lambdas })).indexMin);
});
