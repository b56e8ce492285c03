import { Matrix, pseudoInverse } from "ml-matrix";
import { afterEach, describe, expect, test } from "vitest";
import {
  asMatrix,
  column,
  columnMoments,
  gram,
  Moments,
  minimumNormSolution,
  multiply,
  multiplyTransposed,
  pivotedFactor,
  product,
  selectColumns,
  selectRows,
  sparseMatrix,
  toRows,
  triangularFactor,
} from "../src/index.js";
import { Block, checkFinite, createDesign, rowGram, sharesOf, Workspace } from "../src/internal.js";
import { expectNear } from "./support/compare.js";
import { seeded, sum, tabulate } from "./support/random.js";

function toSparse(rows) {
  const filled = rows[0].map((_, j) => [...rows.keys()].filter((i) => rows[i][j] !== 0));
  return sparseMatrix({
    rows: rows.length,
    columns: filled.length,
    values: filled.flatMap((indices, j) => indices.map((i) => rows[i][j])),
    rowIndices: filled.flat(),
    columnStarts: tabulate(filled.length + 1, (j) => sum(j, (k) => filled[k].length)),
  });
}

const space = new Workspace();
afterEach(() => space.close());

const flat = (matrix) => toRows(matrix).flat();
const transpose = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
const times = (a, b) => a.map((row) => b[0].map((_, j) => sum(row.length, (k) => row[k] * b[k][j])));

describe.each([
  { storage: "dense", store: asMatrix },
  { storage: "sparse", store: toSparse },
])("$storage storage", ({ store }) => {
  describe.each([
    [1, 1],
    [3, 7],
    [13, 5],
    [1021, 11],
  ])("of %i × %i", (n, p) => {
    const random = seeded(n);
    // Full, half full, nearly empty and empty columns take turns.
    const rows = tabulate(n, () =>
      tabulate(p, (j) => (random.uniform() < [1, 0.6, 0.1, 0][j % 4] ? 2 + random.normal() : 0)),
    );
    const x = store(rows);
    const weights = Float64Array.from(rows, (_, i) => (i % 5 === 4 ? 0 : 0.5 + random.uniform()));
    const total = sum(n, (i) => weights[i]);
    const means = tabulate(p, (j) => sum(n, (i) => weights[i] * rows[i][j]) / total);
    const centred = rows.map((row) => row.map((value, j) => value - means[j]));
    const weightedGram = (z) => {
      const weighted = z.map((row, i) => row.map((value) => weights[i] * value));
      return times(transpose(weighted), z);
    };
    const sds = weightedGram(centred).map((row, j) => Math.sqrt(row[j] / total));

    test("gives back its rows, columns and selections", () => {
      expect(toRows(x)).toEqual(rows);
      expect([...column(x, p - 1)]).toEqual(transpose(rows)[p - 1]);
      expect(selectRows(x, [n - 1, 0, 0])).toEqual(store([rows[n - 1], rows[0], rows[0]]));
      expect(selectColumns(x, [p - 1, 0])).toEqual(store(rows.map((row) => [row[p - 1], row[0]])));
    });

    test("multiplies vectors and matrices", () => {
      const [v, u] = [random.normals(p), random.normals(n)];
      expectNear(multiply(x, v), times([v], transpose(rows))[0]);
      expectNear(multiplyTransposed(x, u), times([u], rows)[0]);
      const right = tabulate(p, (j) => tabulate(3, (k) => ((j + k) % 3 === 1 ? 0 : random.normal())));
      for (const other of [asMatrix, toSparse]) expectNear(flat(product(x, other(right))), times(rows, right).flat());
    });

    test("has the moments and Gram matrices of plain sums", () => {
      const moments = columnMoments(x, weights);
      expectNear([...moments.means, ...moments.sds], [...means, ...sds]);
      const plain = times(transpose(rows), rows).flat();
      expectNear(gram(x).values, plain);
      expectNear(rowGram(store(transpose(rows))).values, plain);
      expectNear(gram(x, { weights }).values, weightedGram(rows).flat());
      expectNear(gram(x, { weights, centre: true }).values, weightedGram(centred).flat());
    });

    test("has the same moments when its rows come in parts, through JSON", () => {
      const [first, second] = [0, 1].map((part) =>
        new Moments(p).add(x, { weights, rows: Int32Array.from(rows.keys()).filter((i) => i % 2 === part) }),
      );
      const merged = Moments.from(JSON.parse(JSON.stringify(first))).merge(second);
      expect(merged.rows).toBe(n);
      expectNear(merged.means, means);
      const products = tabulate(p * p, (at) => total * merged.covariance(at % p, Math.floor(at / p)));
      expectNear(products, weightedGram(centred).flat());
    });

    test("has a triangular factor whose square is its Gram matrix", () => {
      const triangle = toRows(triangularFactor(x, { weights, shifts: Float64Array.from(means) }));
      expect(triangle.every((row, i) => row.slice(0, i).every((value) => value === 0))).toBe(true);
      expectNear(times(transpose(triangle), triangle).flat(), weightedGram(centred).flat());
    });

    test("has a pivoted factor that reveals its rank", () => {
      const { taken, rowsOfR, remainder } = pivotedFactor(x, { dependent: 1e-10 });
      expect(taken.length).toBe(Math.min(n, transpose(rows).filter((values) => values.some(Boolean)).length));
      expectNear(times(toRows(selectColumns(remainder, taken)), transpose(toRows(rowsOfR))).flat(), rows.flat());
    });

    test.each([
      { ones: true, single: false },
      { ones: false, single: false },
      { ones: true, single: true },
    ])("as a design with %o acts as its shifted and scaled columns do", ({ ones, single }) => {
      const factor = (_mean, _sd, j) => 1 / (1 + j);
      const design = createDesign(space, x, { shares: sharesOf(space, n, weights), ones, single, factor });
      expectNear([...design.means, ...design.sds], [...means, ...sds]);
      if (!ones) expect(design.shifts.some(Boolean)).toBe(false);
      const z = transpose(rows).map((values, j) => values.map((value) => (value - design.shifts[j]) / (1 + j)));
      if (ones) z.push(tabulate(n, () => 1));
      const count = z.length;
      const listed = space.integers(count);
      listed.set(random.shuffled(count));
      const [v, w, roots] = [random.normals(n), weights, weights.map(Math.sqrt)].map((values) => space.copy(values));
      const [scales, out] = [space.copy(random.normals(count)), space.zeros(count)];
      const dots = times([v], transpose(z))[0];

      const checkBlockOperations = () => {
        const tolerance = design.rounded ? 1e-5 : 1e-13;
        design.dots(listed, count, v, out);
        expectNear(out, dots, tolerance);
        const combined = space.copy(v);
        design.combine(listed, count, scales, combined);
        const expected = v.map((old, i) => old + sum(count, (k) => scales[k] * z[listed[k]][i]));
        expectNear(combined, expected, tolerance);
        const block = new Block(space, count, count);
        block.clear(0, count);
        design.addGram(listed.subarray(0, count >> 1), 0, () => roots, 1, block);
        design.addGram(listed, count >> 1, () => roots, 1, block);
        const lower = (entry) => tabulate(count, (a) => tabulate(a + 1, (b) => entry(a, b))).flat();
        expectNear(
          lower((a, b) => block.column(a)[b]),
          lower((a, b) => sum(n, (i) => w[i] * z[listed[a]][i] * z[listed[b]][i])),
          tolerance,
        );
      };
      checkBlockOperations();
      design.favour?.(listed, count >> 1);
      checkBlockOperations();
      design.refine();
      expect([design.rounded, design.single]).toEqual([false, false]);
      design.favour?.(listed, count - 1);
      checkBlockOperations();

      const totals = space.zeros(count);
      design.measure(listed, count, w, totals, out);
      for (const [j, values] of z.entries()) {
        const terms = [(i) => values[i] * v[i], (i) => w[i] * values[i] * v[i], (i) => w[i] * values[i] ** 2];
        terms.push((i) => w[i] * values[i]);
        expectNear(
          [design.dot(j, v), design.weightedDot(j, w, v), out[j], totals[j]],
          terms.map((term) => sum(n, term)),
        );
        const added = v.map((old, i) => old + 0.1 * w[i] * values[i]);
        design.add(j, 0.1, w, v);
        expectNear(v, added);
      }
    });
  });

  test("loses no digits to a large offset, and gives a constant column no spread", () => {
    const x = store(tabulate(1200, (i) => [1e9 + (i % 2), 0.1]));
    expect([...columnMoments(x).sds].map((sd) => Number(sd.toPrecision(10)))).toEqual([0.5, 0]);
    const { values } = gram(x, { centre: true });
    expectNear(values[0], 300, 1e-9);
    expect(values[3]).toBe(0);
  });

  test.each([Number.NaN, -Infinity])("names the row and column of %d", (bad) => {
    const x = store(tabulate(4, (i) => [1, 0, i === 3 ? bad : 0]));
    for (const read of [checkFinite, columnMoments, (matrix) => new Moments(3).add(matrix)])
      expect(() => read(x)).toThrow(`row 3, column 2 (counting from 0) is ${bad}`);
  });
});

test.each([
  [9, 4, 4],
  [9, 5, 3],
  [3, 7, 3],
  [5, 7, 2],
])("the shortest solution of %i × %i of rank %i is the pseudo-inverse's", (rows, columns, rank) => {
  const random = seeded(rank);
  const whole = (height, width) => tabulate(height, () => random.normals(width).map((value) => Math.round(4 * value)));
  const [left, right, b] = [whole(rows, rank), whole(rank, columns), random.normals(rows)];
  const expected = pseudoInverse(right).mmul(pseudoInverse(left)).mmul(Matrix.columnVector(b));
  const augmented = times(left, right).map((row, i) => [...row, b[i]]);
  expectNear(minimumNormSolution(asMatrix(augmented)), expected.to1DArray(), 1e-11);
});
