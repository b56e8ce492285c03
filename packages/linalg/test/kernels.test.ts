import { afterEach, describe, expect, test } from "vitest";
import { Workspace } from "../src/internal.js";
import { kernels } from "../src/wasm/kernels.js";
import { expectNear } from "./support/compare.js";
import { seeded, sum, tabulate } from "./support/random.js";

const random = seeded(1);
const space = new Workspace();
afterEach(() => space.close());

/** Calls a kernel with each array's address in its place. */
const call = (name, ...parameters) => kernels[name](...parameters.map((value) => value.byteOffset ?? value));

// Every array is followed by a marker, which spoils a sum that reads it and shows a write past the end.
const MARKER = 12345;
function place(values, Kind = Float64Array) {
  const { buffer, byteOffset } = space.scratch(values.length + 4);
  const whole = new Kind(buffer, byteOffset, values.length + 4).fill(MARKER);
  whole.set(values);
  return whole.subarray(0, values.length);
}
const following = (array) => new array.constructor(array.buffer, array.byteOffset + array.byteLength, 1)[0];
const vector = (length) => place(random.normals(length));
const positive = (length) => place(tabulate(length, () => 0.1 + random.uniform()));
const integers = (values) => place(values, Int32Array);

function expectWritten(array, expected, tolerance = 1e-13) {
  expectNear(array, expected, tolerance);
  expect(following(array)).toBe(MARKER);
}

/** Columns at a stride, each padded with zeros to `padded` rows. */
function block(rows, count, padded = rows, Kind = Float64Array) {
  const stride = padded + 4;
  const entry = (i) => (i < rows ? random.normal() : i < padded ? 0 : MARKER);
  const values = place(
    tabulate(stride * count, (at) => entry(at % stride)),
    Kind,
  );
  return { values, strideBytes: stride * Kind.BYTES_PER_ELEMENT, at: (i, j) => values[j * stride + i] };
}

const LENGTHS = [1, 2, 3, 4, 5, 7, 10, 33, 1031];

describe.each([0, ...LENGTHS])("on vectors of %i numbers", (n) => {
  test("dot and weightedDot", () => {
    const [a, b, w] = [vector(n), vector(n), positive(n)];
    const expected = [sum(n, (i) => a[i] * b[i]), sum(n, (i) => w[i] * a[i] * b[i])];
    expectNear([call("dot", a, b, n), call("weightedDot", a, b, w, n)], expected);
  });

  test("blend and addWeighted", () => {
    const [x, y, w] = [vector(n), vector(n), positive(n)];
    const blended = y.map((value, i) => 0.3 * value - 2 * x[i]);
    call("blend", y, 0.3, x, -2, n);
    expectWritten(y, blended);
    const added = y.map((value, i) => value + 1.5 * w[i] * x[i]);
    call("addWeighted", y, x, w, 1.5, n);
    expectWritten(y, added);
  });

  test("zero and copy", () => {
    const [from, to] = [vector(2 * n), vector(2 * n)];
    call("copy", to, from, 16 * n);
    expectWritten(to, from, 0);
    call("zero", to, 16 * n);
    expectWritten(to, new Float64Array(2 * n), 0);
  });

  test("extrapolate", () => {
    const [x, previous] = [vector(n), vector(n)];
    const [old, expected] = [x.slice(), x.map((value, i) => value + 0.7 * (value - previous[i]))];
    call("extrapolate", x, previous, 0.7, n);
    expectNear([...x, ...previous], [...expected, ...old]);
  });

  test("exceeding", () => {
    const [values, spreads, scales, out] = [vector(n), positive(n), positive(n), integers(new Int32Array(n))];
    const expected = [...values.keys()].filter((i) => (Math.abs(values[i]) + 0.2 * spreads[i]) * scales[i] > 0.5);
    expect([...out.subarray(0, call("exceeding", values, spreads, 0.2, scales, 0.5, n, out))]).toEqual(expected);
  });

  test("rescale, with and without factors", () => {
    const [x, factors, out] = [vector(n), positive(n), vector(n)];
    const plain = x.map((value) => (value - 2) * 3);
    call("rescale", out, x, n, 2, 3, 0);
    expectWritten(out, plain);
    call("rescale", out, x, n, 2, 3, factors);
    const scaled = plain.map((value, i) => value * factors[i]);
    expectWritten(out, scaled);
  });

  test("narrow, timesSingle and addWidened", () => {
    const padded = 4 * Math.ceil(n / 4);
    const [x, total] = [vector(n), vector(n)];
    const [a, b, out] = tabulate(3, () => place(random.normals(padded), Float32Array));
    call("narrow", a, x, n, 2, 3);
    const narrowed = a.map((_, i) => (i < n ? (x[i] - 2) * 3 : 0));
    expectWritten(a, narrowed, 0);
    call("timesSingle", out, a, b, n);
    const multiplied = a.map((value, i) => value * b[i]);
    expectWritten(out, multiplied, 0);
    const added = total.map((value, i) => value + b[i]);
    call("addWidened", total, b, n);
    expectWritten(total, added, 0);
  });
});

test.each(LENGTHS)("describe keeps its digits on %i numbers far from 0", (n) => {
  const [weights, mean, variance] = [positive(n), vector(1), vector(1)];
  const total = sum(n, (i) => weights[i]);
  const shares = place(weights.map((weight) => weight / total));
  const small = tabulate(n, () => Math.round(8 * random.normal()));
  const centre = sum(n, (i) => shares[i] * small[i]);
  call("describe", place(small.map((value) => value + 1e9)), n, shares, n - 1, mean, variance);
  expectNear(mean, [1e9 + centre], 1e-15);
  expectNear(variance, [sum(n, (i) => shares[i] * (small[i] - centre) ** 2)], 1e-12);
  call("describe", place(small.fill(0.1)), n, shares, 0, mean, variance);
  expect([mean[0], variance[0]]).toEqual([0.1, 0]);
});

describe("the elementary functions", () => {
  const applied = (name, inputs) => {
    const values = place(inputs);
    call(name, values, inputs.length);
    return values;
  };

  test.each([
    ["exp", tabulate(2001, () => 699 * (2 * random.uniform() - 1) ** 3)],
    ["log", tabulate(2001, () => Math.exp(699 * (2 * random.uniform() - 1) ** 7))],
  ])("%s is right to the last digits over its range", (name, inputs) => {
    const ratios = applied(name, inputs).map((value, i) =>
      value === 0 && inputs[i] === 1 ? 1 : value / Math[name](inputs[i]),
    );
    expectNear(ratios, new Float64Array(inputs.length).fill(1), 2e-15);
  });

  test.each([1, 2, 3, 257, 1031])("logLoss on %i rows", (n) => {
    const x = place(tabulate(n, (i) => (i === 2 ? 900 : (30 * random.normal() ** 3) / (1 + (i % 50)))));
    const y = place(tabulate(n, (i) => i % 2));
    const [loss, slope, curvature] = tabulate(3, () => vector(n));
    call("logLoss", x, y, loss, slope, curvature, n);
    const chances = x.map((eta) => 1 / (1 + Math.exp(-eta)));
    expectNear(
      loss,
      x.map((eta, i) => Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta))) - y[i] * eta),
    );
    expectNear(
      slope,
      chances.map((chance, i) => chance - y[i]),
    );
    expectNear(
      curvature,
      chances.map((chance) => chance * (1 - chance)),
    );
  });

  test("stay finite at the ends", () => {
    const [one, high, low] = applied("exp", [0, Infinity, -1e9]);
    expectNear([one, high / Math.exp(700), low / Math.exp(-700)], [1, 1, 1]);
    expectNear(applied("log", [1, 0]), [0, -709], 1e-3);
  });
});

describe.each([
  { precision: "double", single: 0, Kind: Float64Array, lanes: 2, tolerance: 1e-13 },
  { precision: "single", single: 1, Kind: Float32Array, lanes: 4, tolerance: 1e-5 },
])("on blocks in $precision precision", ({ single, Kind, lanes, tolerance }) => {
  const whole = (rows) => lanes * Math.ceil(rows / lanes);

  test.each(LENGTHS)("dotColumns and addColumns on %i rows", (rows) => {
    const length = single ? whole(rows) : rows;
    const { values, strideBytes, at } = block(rows, 11, length, Kind);
    for (const count of [0, 1, 2, 3, 4, 5, 9]) {
      const listed = integers(random.shuffled(11).slice(0, count));
      const [v, scales, out] = [place(random.normals(length), Kind), vector(count), vector(11)];
      const dots = out.map((old, j) => (listed.includes(j) ? sum(rows, (i) => at(i, j) * v[i]) : old));
      call("dotColumns", single, values, strideBytes, length, listed, count, v, out);
      expectWritten(out, dots, tolerance);
      const added = Array.from(v, (old, i) => old + sum(count, (k) => scales[k] * at(i, listed[k])));
      call("addColumns", single, values, strideBytes, length, listed, count, scales, v);
      expectWritten(v, added, tolerance);
    }
  });

  test.each([1, 3, 6, 37])("addProducts on %i rows", (rows) => {
    for (const height of [1, 2, 5]) {
      for (const width of [1, 2, 3, 4, 7]) {
        const [a, b] = [height, width].map((count) => block(rows, count, whole(rows), Kind));
        const out = vector(height * width);
        const entry = (i, j) => sum(rows, (k) => a.at(k, i) * b.at(k, j));
        const expected = out.map((old, at) => old - entry(Math.floor(at / width), at % width));
        const factors = [a.values, height, b.values, width, a.strideBytes, whole(rows)];
        call("addProducts", single, ...factors, -1, width, out, 8 * width);
        expectWritten(out, expected, tolerance);
      }
    }
  });

  test.each([1, 3, 9, 19])("addProducts down to the diagonal, then mirror, give a Gram matrix of order %i", (size) => {
    const { values, strideBytes, at } = block(7, size, whole(7), Kind);
    const out = place(new Float64Array(size * size));
    call("addProducts", single, values, size, values, size, strideBytes, whole(7), 1, 0, out, 8 * size);
    call("mirror", out, 8 * size, 0, size);
    const expected = out.map((_, k) => sum(7, (i) => at(i, k % size) * at(i, Math.floor(k / size))));
    expectWritten(out, expected, tolerance);
  });
});

test("a sum in single precision does not drift over many rows", () => {
  const rows = 400_000;
  const [tenths, ones] = [0.1, 1].map((value) => place(new Float32Array(rows).fill(value), Float32Array));
  const out = vector(1);
  call("dotColumns", 1, tenths, 4 * rows, rows, integers([0]), 1, ones, out);
  expectNear(out, [rows / 10], 5e-6);
});

describe.each([1, 2, 3, 5, 8, 13, 31])("on a positive definite matrix of order %i", (size) => {
  const roots = tabulate(size, () => random.normals(size + 3));
  const matrix = roots.map((a) => roots.map((b) => sum(size + 3, (k) => a[k] * b[k])));
  const stride = 8 * size;

  function naiveFactor(rows) {
    const factor = [];
    for (const [i, row] of rows.entries()) {
      factor.push([]);
      for (let j = 0; j <= i; j++) {
        const rest = row[j] - sum(j, (k) => factor[i][k] * factor[j][k]);
        factor[i].push(j < i ? rest / factor[j][j] : Math.sqrt(rest));
      }
    }
    return factor;
  }
  const stored = (rows) => place(rows.flatMap((row) => tabulate(size, (j) => row[j] ?? MARKER)));
  const triangle = (values, count) => tabulate(count, (i) => [...values.subarray(i * size, i * size + i + 1)]).flat();

  test("factorRows, at once or in steps", () => {
    for (const first of [size, size >> 1]) {
      const [values, floors] = [stored(matrix), place(new Float64Array(size))];
      call("factorRows", values, stride, 0, first, 0, first, floors);
      for (let i = size - 1; i >= first; i--) call("factorRows", values, stride, i, i + 1, 0, first & ~3, floors);
      call("factorRows", values, stride, first, size, first & ~3, size, floors);
      expectNear(triangle(values, size), naiveFactor(matrix).flat(), 1e-12);
    }
  });

  test("solveLower and solveUpper", () => {
    const solution = random.normals(size);
    const v = place(matrix.map((row) => sum(size, (j) => row[j] * solution[j])));
    const [factor, rest] = [stored(naiveFactor(matrix)), [v, integers([0, 1, 2, 3]), vector(4)]];
    const first = (size >> 1) & ~3;
    call("solveLower", factor, stride, first, ...rest, 0);
    call("solveLower", factor, stride, size, ...rest, first);
    call("solveUpper", factor, stride, size, ...rest);
    expectWritten(v, solution, 1e-11);
  });

  test("removeFactorRow", () => {
    for (const removed of new Set([0, size >> 1, size - 1])) {
      const values = stored(naiveFactor(matrix));
      call("removeFactorRow", values, stride, size, removed, vector(2 * size));
      const smaller = matrix.toSpliced(removed, 1).map((row) => row.toSpliced(removed, 1));
      expectNear(triangle(values, size - 1), naiveFactor(smaller).flat(), 1e-12);
    }
  });
});

test("factorRows raises the pivot of a dependent row to its floor", () => {
  const values = place([4, 4, 4, 4]);
  call("factorRows", values, 16, 0, 2, 0, 2, place([0.25, 0.25]));
  expect([values[0], values[2], values[3]]).toEqual([2, 2, 0.5]);
});

describe.each([
  { values: Float32Array, rows: Uint16Array },
  { values: Float32Array, rows: Uint32Array },
  { values: Float64Array, rows: Uint16Array },
  { values: Float64Array, rows: Uint32Array },
])("on sparse columns of 0 to 11 entries, in a $values.name and a $rows.name", ({ values: Values, rows: Rows }) => {
  const ROWS = 11;
  const columns = tabulate(ROWS + 1, (filled) =>
    Values.from(random.shuffled(ROWS), (rank) => (rank < filled ? random.normal() : 0)),
  );

  function stored() {
    const size = 4 * (Values.BYTES_PER_ELEMENT + Rows.BYTES_PER_ELEMENT);
    const spans = columns.flatMap((column) => {
      const filled = [...column.keys()].filter((i) => column[i] !== 0);
      const packets = tabulate(Math.ceil(filled.length / 4) || 1, (k) => {
        const rows = tabulate(4, (m) => filled[4 * k + m]);
        const parts = [Values.from(rows, (i) => column[i] ?? 0), Rows.from(rows, (i) => i ?? 0)];
        return parts.flatMap(({ buffer }) => [...new Float64Array(buffer)]);
      });
      const { byteOffset, byteLength } = place(packets.flat());
      return [byteOffset, byteOffset + byteLength];
    });
    return [size, integers(spans)];
  }

  test("sparseDot, sparseWeightedDot and sparseAdd", () => {
    const matrix = stored();
    for (const [j, x] of columns.entries()) {
      const [v, w] = [vector(ROWS), positive(ROWS)];
      expectNear(
        [call("sparseDot", ...matrix, j, v), call("sparseWeightedDot", ...matrix, j, v, w)],
        [sum(ROWS, (i) => x[i] * v[i]), sum(ROWS, (i) => w[i] * x[i] * v[i])],
      );
      const added = v.map((old, i) => old + 2 * x[i] - 3 * w[i] * x[i]);
      call("sparseAdd", ...matrix, j, 2, v, 0);
      call("sparseAdd", ...matrix, j, -3, v, w);
      expectWritten(v, added);
    }
  });

  test("sparseDotColumns, sparseMeasureColumns and sparseAddColumns", () => {
    const [matrix, listed] = [stored(), integers([11, 0, 5, 2, 7])];
    const [v, scales] = [vector(ROWS), vector(5)];
    const outs = tabulate(3, () => vector(columns.length));
    const expected = [1, 1, 2].map((power, k) =>
      outs[k].map((old, j) => (listed.includes(j) ? sum(ROWS, (i) => v[i] * columns[j][i] ** power) : old)),
    );
    call("sparseDotColumns", ...matrix, listed, 5, v, outs[0]);
    call("sparseMeasureColumns", ...matrix, listed, 5, v, outs[1], outs[2]);
    for (const [k, out] of outs.entries()) expectWritten(out, expected[k]);
    const added = v.map((old, i) => old + sum(5, (k) => scales[k] * columns[listed[k]][i]));
    call("sparseAddColumns", ...matrix, listed, 5, scales, v);
    expectWritten(v, added);
  });
});
