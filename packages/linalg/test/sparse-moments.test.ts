import fc from "fast-check";
import { expect, test } from "vitest";
import { toSparse } from "../../solvers/test/support/matrices.js";
import { asMatrix, Moments } from "../src/index.js";
import { momentsCost, range } from "../src/internal.js";
import { sparseMoments } from "../src/sparse-moments.js";
import { expectNear } from "./support/compare.js";
import { seeded, sum, tabulate } from "./support/random.js";

const [ROWS, COLUMNS] = [1501, 91];

/** Mostly empty rows, after a constant column, an empty one and one far from 0. */
function sparseRows({ uniform, normal }) {
  return tabulate(ROWS, () => [
    0.1,
    0,
    1e6 + normal(),
    ...tabulate(COLUMNS - 3, () => (uniform() < 0.02 ? normal() : 0)),
  ]);
}

test("moments from stored entries equal two-pass sums, with weights and on some rows", () => {
  const property = fc.property(fc.nat(), fc.boolean(), fc.boolean(), (seed, weighted, some) => {
    const random = seeded(seed);
    const data = sparseRows(random);
    const x = toSparse(data);
    const last = Float64Array.from(random.normals(ROWS));
    const weights = weighted ? last.map((_, i) => (i % 5) * random.uniform()) : undefined;
    const rows = range(ROWS).filter((i) => !some || i % 3 === 1);
    expect(momentsCost(x).sparse).toBe(true);
    const found = new Moments(COLUMNS + 1).add(x, { last, weights, rows: some ? rows : undefined });

    const total = sum(rows.length, (k) => weights?.[rows[k]] ?? 1);
    const mean = (term) => sum(rows.length, (k) => (weights?.[rows[k]] ?? 1) * term(rows[k])) / total;
    const cell = (i, j) => data[i][j] ?? last[i];
    const picked = [0, 1, 2, 3, 40, COLUMNS - 1, COLUMNS];
    for (const a of picked) {
      for (const b of picked) {
        const [meanA, meanB] = [a, b].map((j) => mean((i) => cell(i, j)));
        const covariance = mean((i) => (cell(i, a) - meanA) * (cell(i, b) - meanB));
        expectNear([found.means[a], found.covariance(a, b)], [meanA, covariance], 1e-11);
      }
    }
    expect([found.rows, found.covariance(0, 0), found.covariance(1, 1)]).toEqual([rows.length, 0, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test("an entry that is not finite is named by its own row", () => {
  const data = sparseRows(seeded(1));
  data[700][50] = Number.NaN;
  const rows = range(ROWS).filter((i) => i % 2 === 0);
  expect(() => new Moments(COLUMNS).add(toSparse(data), { rows })).toThrow("row 700, column 50");
});

test("the products of many columns, which are filled in bands, are all there", () => {
  const { uniform, normal } = seeded(2);
  const data = tabulate(200, () => tabulate(1501, () => (uniform() < 0.01 ? normal() : 0)));
  const x = toSparse(data);
  const found = Moments.from(sparseMoments(x, undefined, {}));
  const dense = new Moments(1501).add(asMatrix(data));
  expect(found.products.every((product, at) => Math.abs(product - dense.products[at]) < 1e-12)).toBe(true);
});
