import fc from "fast-check";
import { Matrix, pseudoInverse, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { denseMatrix, sparseMatrix } from "../src/index.js";
import {
  conditionNumber,
  perturbationBound,
  rank,
  singularDecomposition,
  singularValues,
  solve,
  symmetricEigen,
  TooLargeError,
  toMlMatrix,
} from "../src/spectral/index.js";

function random(rows, columns, seed = 1) {
  const draws = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed, numRuns: rows * columns });
  return Matrix.from1DArray(rows, columns, draws).div(1000);
}
const distance = (a, b) => Matrix.sub(a, b).norm("frobenius");
const nearlySingular = [
  [1, 2],
  [2, 3.999],
];

test("condition numbers match the textbook pair of systems", () => {
  expect(conditionNumber(nearlySingular)).toBeCloseTo(24992, 0);
  expect(conditionNumber(nearlySingular, Infinity)).toBeCloseTo(35988, 0);
  expect(
    conditionNumber([
      [1, 2],
      [2, 3],
    ]),
  ).toBeCloseTo(17.94, 2);
  expect(
    conditionNumber(
      [
        [1, 2],
        [2, 3],
      ],
      Infinity,
    ),
  ).toBeCloseTo(25, 10);
});

test.each([
  [7, 4],
  [4, 7],
  [5, 5],
  [700, 41],
  [41, 700],
])("a %i × %i matrix is rebuilt from its decomposition, and its norms agree", (rows, columns) => {
  const x = random(rows, columns);
  const { values, left, right } = singularDecomposition(x);
  expect(
    distance(
      toMlMatrix(left())
        .mulRowVector([...values])
        .mmul(toMlMatrix(right()).transpose()),
      x,
    ),
  ).toBeLessThan(1e-10);
  const expected = new SingularValueDecomposition(x, { autoTranspose: true }).diagonal;
  expect(distance([[...values]], [expected])).toBeLessThan(1e-10);
  const norm = (a, by) => Math.max(...Matrix.abs(a).sum(by));
  expect(conditionNumber(x, 1)).toBeCloseTo(norm(x, "column") * norm(pseudoInverse(x), "column"), 8);
  expect(conditionNumber(x, Infinity)).toBeCloseTo(norm(x, "row") * norm(pseudoInverse(x), "row"), 8);
});

test("a large matrix keeps a singular value that XᵀX would lose", () => {
  const { leftSingularVectors: u, rightSingularVectors: v } = new SingularValueDecomposition(random(800, 40));
  const x = u.mulRowVector(Array.from({ length: 40 }, (_, k) => 10 ** ((-10 * k) / 39))).mmul(v.transpose());
  expect(conditionNumber(x) / 1e10).toBeCloseTo(1, 4);
});

test("the rank of a product is its inner size", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5 }),
      fc.integer({ min: 6, max: 30 }),
      fc.integer({ min: 6, max: 30 }),
      fc.nat(),
      (inner, rows, columns, seed) => {
        const x = random(rows, inner, seed).mmul(random(inner, columns, seed + 1));
        expect([rank(x), conditionNumber(x, 1)]).toEqual([inner, Infinity]);
      },
    ),
    { seed: 1 },
  );
  expect(rank([[0, 0]])).toBe(0);
});

test("sparse storage gives the same numbers", () => {
  const x = sparseMatrix({
    rows: 2,
    columns: 3,
    values: [3, -4, 1],
    rowIndices: [0, 1, 0],
    columnStarts: [0, 1, 2, 3],
  });
  expect(distance([[...singularValues(x)]], [[4, Math.sqrt(10)]])).toBeLessThan(1e-14);
  expect(conditionNumber(x, 1)).toBeCloseTo(conditionNumber(toMlMatrix(x), 1), 12);
});

test("eigenvalues fall, and each goes with its vector", () => {
  const a = random(6, 6).add(random(6, 6).transpose());
  const { values, vectors } = symmetricEigen(a);
  expect(values).toEqual(values.toSorted().reverse());
  expect(distance(a.mmul(toMlMatrix(vectors)), toMlMatrix(vectors).mulRowVector([...values]))).toBeLessThan(1e-13);
});

test("a nudged system moves no more than the bound", () => {
  const [before, after] = [solve(nearlySingular, [4, 7.999]), solve(nearlySingular, [4.001, 7.998])];
  expect(distance([[...before, ...after]], [[2, 1, -3.999, 4]])).toBeLessThan(1e-8);
  const bound = perturbationBound({
    condition: conditionNumber(nearlySingular, Infinity),
    targetChange: 0.001 / 7.999,
  });
  expect(bound).toBeGreaterThan(5.999 / 2);
  expect(bound).toBeCloseTo(4.499, 3);
  expect(perturbationBound({ condition: 100, matrixChange: 0.01 })).toBe(Infinity);
});

test("unsuitable input is refused with the cause", () => {
  expect(() =>
    symmetricEigen([
      [1, 2],
      [3, 4],
    ]),
  ).toThrow(/symmetric/);
  expect(() => rank([[1, Number.NaN]])).toThrow(/row 0, column 1/);
  expect(() => rank([])).toThrow(/empty/);
  expect(() => conditionNumber([[1]], 3)).toThrow(/1, 2 or Infinity/);
  expect(() => rank(denseMatrix({ rows: 1001, columns: 1001, values: new Float64Array(1001 ** 2) }))).toThrow(
    TooLargeError,
  );
});
