import { sparseMatrix } from "@shrinkfit/linalg";
import fc from "fast-check";
import { expect } from "vitest";

/** Small matrices of three columns, with many zeros. */
export const grids = fc.array(fc.array(fc.constantFrom(0, 0, 0, 1, -2, 0.5, 3), { minLength: 3, maxLength: 3 }), {
  minLength: 2,
  maxLength: 12,
});

export function toSparse(rows) {
  const entries = rows[0].map((_, j) => rows.flatMap((row, i) => (row[j] === 0 ? [] : [[i, row[j]]])));
  return sparseMatrix({
    rows: rows.length,
    columns: entries.length,
    values: entries.flat().map(([, value]) => value),
    rowIndices: entries.flat().map(([i]) => i),
    columnStarts: [0, ...entries.map((_, j) => entries.slice(0, j + 1).flat().length)],
  });
}

export function expectClose(actual, expected, digits = 10) {
  const close = expected.map((row) => Array.from(row, (value) => expect.closeTo(value, digits)));
  expect(actual.map((row) => Array.from(row))).toEqual(close);
}
