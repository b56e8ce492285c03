import fc from "fast-check";
import { expect, test } from "vitest";
import {
  Block,
  binnedMatrix,
  columnMoments,
  createDesign,
  denseMatrix,
  multiply,
  multiplyTransposed,
  selectRows,
  sharesOf,
  sparseMatrix,
  toDense,
  withWorkspace,
} from "../src/internal.js";

function sparseOf(columns, rows) {
  const entries = columns.map((column) => column.flatMap((value, row) => (value === 0 ? [] : [{ row, value }])));
  return sparseMatrix({
    rows,
    columns: columns.length,
    values: entries.flat().map(({ value }) => value),
    rowIndices: entries.flat().map(({ row }) => row),
    columnStarts: [0, ...entries.map((_, j) => entries.slice(0, j + 1).flat().length)],
  });
}

/** A binned matrix, and the same one worked out entry by entry. */
function example(seed) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const some = (length, make) => Array.from({ length }, make);
  const patchy = (length) => some(length, () => (random() < 0.4 ? 0 : 2 * random() - 0.5));
  const rows = 5 + Math.floor(40 * random());
  const axes = [2, 4, 7].map((knots) => ({
    knots,
    positions: some(rows, () => (random() < 0.3 ? Math.floor(knots * random()) : (knots - 1) * random())),
    functions: some(1 + Math.floor(4 * random()), () => patchy(knots)),
  }));
  const written = axes.map(({ positions, functions }) =>
    functions.map((f) => positions.map((at) => f[Math.floor(at)] * (1 - (at % 1)) + f[Math.ceil(at)] * (at % 1))),
  );
  const products = (a, b) => written[a].flatMap((f) => written[b].map((g) => f.map((value, i) => value * g[i])));
  const rest = some(3, () => patchy(rows));
  const [a, b, c] = axes.map(({ knots, functions }, axis) => ({ axis, basis: sparseOf(functions, knots) }));
  const positions = axes.map((axis) => Float64Array.from(axis.positions));
  const columns = [...written[2], ...products(0, 2), ...written[0], ...products(2, 1), ...rest];
  return {
    binned: binnedMatrix({ rows, positions, blocks: [[c], [a, c], [a], [c, b]], rest: sparseOf(rest, rows) }),
    dense: denseMatrix({ rows, columns: columns.length, values: columns.flat() }),
    numbers: (length) => Float64Array.from(some(length, () => 0.1 + random())),
  };
}

function expectClose(found, expected) {
  expect(found.length).toBe(expected.length);
  expect(Math.max(...Array.from(found, (value, k) => Math.abs(value - expected[k])))).toBeLessThan(1e-9);
}

const forSeeds = (check) => fc.assert(fc.property(fc.integer({ min: 1, max: 1e9 }), check), { seed: 1, numRuns: 30 });

test("a binned matrix has the entries, products and moments of its columns written out", () => {
  forSeeds((seed) => {
    const { binned, dense, numbers } = example(seed);
    const [v, u] = [numbers(dense.columns), numbers(dense.rows)];
    expectClose(toDense(binned).values, dense.values);
    expectClose(toDense(selectRows(binned, [4, 0, 0])).values, selectRows(dense, [4, 0, 0]).values);
    expectClose(multiply(binned, v), multiply(dense, v));
    expectClose(multiplyTransposed(binned, u), multiplyTransposed(dense, u));
    expectClose(columnMoments(binned, u).means, columnMoments(dense, u).means);
    expectClose(columnMoments(binned, u).sds, columnMoments(dense, u).sds);
  });
});

test.each([true, false])("a binned design acts as its scaled columns do, with ones: %s", (ones) => {
  forSeeds((seed) => {
    const { binned, dense, numbers } = example(seed);
    const { rows } = dense;
    withWorkspace(1, (space) => {
      const design = createDesign(space, binned, { shares: sharesOf(space, rows), ones, factor: (_, sd) => 1 + sd });
      const { columns, shifts, factors } = design;
      const z = (j, i) => (j < dense.columns ? (dense.values[j * rows + i] - shifts[j]) * factors[j] : 1);
      const total = (term) => Array.from({ length: rows }, (_, i) => term(i)).reduce((a, b) => a + b);
      const [v, w] = [space.copy(numbers(rows)), space.copy(numbers(rows))];
      const [all, scales] = [space.counting(columns), space.copy(numbers(columns))];
      const each = (value) => Array.from(all, value);
      const [dots, sums, squares, combined] = [columns, columns, columns, rows].map((length) => space.zeros(length));
      design.dots(all, columns, v, dots);
      design.measure(all, columns, v, sums, squares);
      design.combine(all, columns, scales, combined);
      for (const found of [dots, sums, each((j) => design.dot(j, v))]) {
        expectClose(
          found,
          each((j) => total((i) => z(j, i) * v[i])),
        );
      }
      expectClose(
        squares,
        each((j) => total((i) => z(j, i) ** 2 * v[i])),
      );
      expectClose(
        combined,
        v.map((_, i) => each((j) => scales[j] * z(j, i)).reduce((a, b) => a + b)),
      );

      const listed = Int32Array.from([...all].reverse().concat(0, 1, 2));
      const roots = (a) => (a >= columns || listed[a] % 4 === 3 ? v : w);
      const gram = new Block(space, listed.length, listed.length);
      gram.clear(0, listed.length);
      design.addGram(listed, 4, roots, -1, gram);
      listed.forEach((j, a) => {
        const entry = (k, b) => -total((i) => z(j, i) * roots(a)[i] * z(k, i) * roots(b)[i]);
        expectClose(
          gram.column(a),
          Array.from(listed, (k, b) => (a >= 4 && b <= a ? entry(k, b) : 0)),
        );
      });
    });
  });
});

test("a position beyond the last knot is refused", () => {
  const blocks = [[{ axis: 0, basis: sparseOf([[0, 1]], 2) }]];
  for (const position of [1.5, -1, Number.NaN]) {
    expect(() => binnedMatrix({ rows: 1, positions: [Float64Array.of(position)], blocks })).toThrow("from 0 to 1");
  }
});
