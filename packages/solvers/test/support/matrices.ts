import { sparseMatrix } from "@shrinkfit/linalg";
import { expect } from "vitest";

export function toSparse(rows) {
  const [values, rowIndices, columnStarts] = [[], [], [0]];
  for (let j = 0; j < rows[0].length; j++) {
    rows.forEach((row, i) => {
      if (row[j] === 0) return;
      values.push(row[j]);
      rowIndices.push(i);
    });
    columnStarts.push(values.length);
  }
  return sparseMatrix({ rows: rows.length, columns: rows[0].length, values, rowIndices, columnStarts });
}

export const STORAGES = [
  { name: "dense", store: (rows) => rows },
  { name: "sparse", store: toSparse },
];

const flatten = (value) => (typeof value === "number" ? [value] : Array.from(value).flatMap(flatten));

/** Every number is within tolerance × max(1, |expected|). */
export function expectClose(actual, expected, tolerance) {
  const [found, wanted] = [flatten(actual), flatten(expected)];
  expect(found.length).toBe(wanted.length);
  const errors = found.map((value, k) => Math.abs(value - wanted[k]) / Math.max(1, Math.abs(wanted[k])));
  expect(errors.reduce((a, b) => Math.max(a, b), 0)).toBeLessThanOrEqual(tolerance);
}
