import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { asMatrix, denseMatrix, multiply, sparseMatrix } from "../src/index.js";
import { tabulate } from "./support/random.js";

test("rows, typed rows and an ml-matrix Matrix give the same column-major values", () => {
  const rows = tabulate(67, (i) => [i, 100 + i, 200 + i]);
  const expected = denseMatrix({ rows: 67, columns: 3, values: [0, 1, 2].flatMap((j) => rows.map((row) => row[j])) });
  for (const input of [rows, rows.map((row) => Int32Array.from(row)), new Matrix(rows)])
    expect(asMatrix(input)).toEqual(expected);
});

test("a Float64Array is wrapped, not copied", () => {
  const values = new Float64Array(6);
  expect(denseMatrix({ rows: 2, columns: 3, values }).values).toBe(values);
});

const SPARSE = { rows: 3, columns: 2, values: [1, 2, 3], rowIndices: [0, 2, 1], columnStarts: [0, 2, 3] };

test.each([
  [/ragged: row 1 .* has 1 values, and row 0 has 2/, () => asMatrix([[1, 2], [3]])],
  [/row 1, column 0 .* is null/, () => asMatrix([[1], [null]])],
  [/row 0, column 1 .* is "2"/, () => asMatrix([[1, "2"]])],
  [/array of rows, but row 0 .* is 1/, () => asMatrix([1, 2])],
  [/must be a denseMatrix, a sparseMatrix/, () => asMatrix(undefined)],
  [/2 × 2 matrix needs 4 values, but got 3/, () => denseMatrix({ rows: 2, columns: 2, values: [1, 2, 3] })],
  [/whole numbers, but they are 1.5 and 2/, () => denseMatrix({ rows: 1.5, columns: 2, values: [1, 2, 3] })],
  [/3 values but 2 rowIndices/, () => sparseMatrix({ ...SPARSE, rowIndices: [0, 1] })],
  [/rowIndices\[1\] is 1.5/, () => sparseMatrix({ ...SPARSE, rowIndices: [0, 1.5, 1] })],
  [/column 0 has 0 out of place/, () => sparseMatrix({ ...SPARSE, rowIndices: [2, 0, 1] })],
  [/column 0 has 2 out of place/, () => sparseMatrix({ ...SPARSE, rowIndices: [2, 2, 1] })],
  [/column 1 has 3 out of place/, () => sparseMatrix({ ...SPARSE, rowIndices: [0, 2, 3] })],
  [/3 entries that run from 0 to 3/, () => sparseMatrix({ ...SPARSE, columnStarts: [1, 3, 4] })],
  [/out of order at column 0/, () => sparseMatrix({ ...SPARSE, columnStarts: [0, 4, 3] })],
  [/length of 2, but got 3/, () => multiply(sparseMatrix(SPARSE), [1, 2, 3])],
])("bad input is refused with %s", (message, attempt) => {
  expect(attempt).toThrow(message);
});
