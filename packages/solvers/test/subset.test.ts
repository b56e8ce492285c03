import { asMatrix, selectColumns } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import { lasso } from "@shrinkfit/regularizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bestSubset, bestSubsets, fit, predictLink } from "../src/index.js";

function draws(count, seed) {
  return fc
    .sample(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), { seed, numRuns: count })
    .map((value) => value / 1e6);
}

function correlated(rows, columns, seed) {
  const noise = draws(rows * (columns + 2), seed);
  const x = Array.from({ length: rows }, (_, i) =>
    Array.from({ length: columns }, (_, j) => (noise[i] + noise[(j + 2) * rows + i] + j) * 10 ** (j % 3)),
  );
  return { x, y: x.map((row, i) => row[0] - row[1] / 10 + noise[rows + i]) };
}

/** The least loss at each size, by trying every subset with Gram–Schmidt. */
function bruteForce(x, y, { weights = y.map(() => 1), intercept = true }) {
  const dot = (a, b) => a.reduce((sum, value, i) => sum + weights[i] * value * b[i], 0);
  const without = (v, u) => {
    const share = dot(v, u) / dot(u, u);
    return v.map((value, i) => value - share * u[i]);
  };
  const ones = y.map(() => 1);
  const least = [];
  const visit = (basis, from, size) => {
    const residual = basis.reduce(without, y);
    least[size] = Math.min(least[size] ?? Infinity, dot(residual, residual) / dot(ones, ones) / 2);
    for (let j = from; j < x[0].length; j++) {
      const column = x.map((row) => row[j]);
      const rest = basis.reduce(without, basis.reduce(without, column));
      if (dot(rest, rest) > 1e-20 * dot(column, column)) visit([...basis, rest], j + 1, size + 1);
    }
  };
  visit(intercept ? [ones] : [], 0, 0);
  return least;
}

test("every size equals brute force: tall, wide, weighted, and with dependent or constant columns", () => {
  const shape = fc.record({
    rows: fc.integer({ min: 4, max: 16 }),
    columns: fc.integer({ min: 4, max: 9 }),
    seed: fc.nat(),
    intercept: fc.boolean(),
    weighted: fc.boolean(),
    dependent: fc.boolean(),
  });
  fc.assert(
    fc.property(shape, ({ rows, columns, seed, intercept, weighted, dependent }) => {
      const data = correlated(rows, columns, seed);
      const { y } = data;
      const x = dependent ? data.x.map((row) => [row[1] - row[2], 0, ...row.slice(0, -1), row[0]]) : data.x;
      const options = { intercept, weights: weighted ? y.map((_, i) => (i + 1) % 4) : undefined };
      const least = bruteForce(x, y, options);
      const all = bestSubsets(x, y, options);
      expect(all.map(({ loss }) => loss)).toEqual(least.slice(1).map((loss) => expect.closeTo(loss, 9)));
      for (const [size, loss] of least.entries()) {
        expect(bestSubset(x, y, { ...options, size })).toMatchObject({
          size,
          loss: expect.closeTo(loss, 9),
          optimal: true,
        });
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("raw powers, whose Gram matrix is singular to rounding, still equal brute force", () => {
  const points = draws(40, 3).map((value) => 3 + value);
  const x = points.map((point) => Array.from({ length: 8 }, (_, k) => point ** (k + 1)));
  const y = points.map((point) => Math.sin(4 * point));
  const least = bruteForce(x, y, {});
  expect(bestSubsets(x, y).map(({ loss, size }) => loss / least[size])).toEqual(Array(8).fill(expect.closeTo(1, 4)));
});

test("the result is the least-squares fit on its support, offset included", () => {
  const { x, y } = correlated(30, 8, 2);
  const offset = draws(30, 9);
  const best = bestSubset(x, y, { size: 3, offset });
  const chosen = selectColumns(asMatrix(x), best.support);
  const plain = fit(chosen, y, { lambda: 0, offset });
  expect(best.loss).toBeCloseTo(plain.loss, 12);
  expect([...predictLink(best, x)]).toEqual([...predictLink(plain, chosen)].map((value) => expect.closeTo(value, 9)));
});

test("sizes stop at the rank, and the residual never rises", () => {
  const { x } = correlated(3, 5, 4);
  const [twice, y] = [
    [...x, ...x],
    [1, 5, 2, 2, 4, 3],
  ];
  const [one, two, ...rest] = bestSubsets(twice, y);
  expect(rest).toEqual([]);
  expect(two.loss).toBeLessThanOrEqual(one.loss);
  expect(bestSubset(twice, y, { size: 4 })).toMatchObject({ size: 2, loss: expect.closeTo(0.125, 12), optimal: true });
});

test("past its budget the search returns its best, with a bound on the optimum", () => {
  const { x } = correlated(60, 30, 5);
  const y = draws(60, 77);
  const exact = bestSubsets(x, y);
  for (const work of [1, 3e4]) {
    const hurried = bestSubsets(x, y, { work });
    expect(hurried.some(({ optimal }) => !optimal)).toBe(true);
    for (const k of range(30)) {
      expect(hurried[k].lowerBound).toBeLessThanOrEqual(exact[k].loss + 1e-12);
      expect(hurried[k].loss).toBeGreaterThanOrEqual(exact[k].loss - 1e-12);
      if (hurried[k].optimal) expect(hurried[k].support).toEqual(exact[k].support);
    }
  }
});

test("a long search can be cancelled", () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  expect(() => bestSubsets(correlated(120, 100, 6).x, draws(120, 77), options)).toThrow(/abort/);
});

test("combinations that make no sense are refused with the reason", () => {
  const { x, y } = correlated(10, 3, 1);
  expect(() => bestSubset(x, y, { size: 1, family: "binomial" })).toThrow(/only for the gaussian.*l0/);
  expect(() => bestSubset(x, y, { size: 1, penalty: lasso() })).toThrow(/takes no penalty/);
  expect(() => bestSubset(x, y, { size: 1.5 })).toThrow(/size must be a number that is whole/);
  expect(() => bestSubset(x, y, { sizes: 1 })).toThrow(/unknown option "sizes"/);
  expect(() => bestSubsets(Array(400).fill(Array(400).fill(0)), Array(400).fill(0))).toThrow(/at most 300 features/);
});
