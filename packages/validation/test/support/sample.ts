import { asMatrix, sparseMatrix } from "@shrinkfit/linalg";
import { expect } from "vitest";
import { seededRandom } from "../../src/index.js";

/** Correlated columns in mixed units. The target follows columns 0, 2 and 3, as far as there are any. */
export function sample(rows, columns, { seed = 1, noise = 1, correlation = 0.3 } = {}) {
  const { normal, uniform } = seededRandom(seed);
  const z = Array.from({ length: rows }, () => {
    const common = Math.sqrt(correlation) * normal();
    return Array.from({ length: columns }, () => common + Math.sqrt(1 - correlation) * normal());
  });
  const signal = z.map((row) => 2 * row[0] - 1.5 * (row[2] ?? 0) + (row[3] ?? 0));
  return {
    x: z.map((row) => row.map((value, j) => (value + (j % 4)) * 2 ** (j % 3))),
    y: signal.map((value) => 5 + value + noise * normal()),
    weights: signal.map(() => 0.2 + 2 * uniform()),
    offset: signal.map(() => 0.2 * normal()),
    counts: signal.map((value) => Math.ceil(Math.exp(1 + 0.3 * value + 0.2 * normal()))),
    classes: signal.map((value) => Number(value + noise * normal() > 0)),
    species: signal.map((value) => ["a", "b", "c"][Math.max(0, Math.min(2, Math.round(1 + (value + normal()) / 2)))]),
  };
}

export function compressed(rows) {
  const { values, ...shape } = asMatrix(rows);
  const stored = [...values.keys()].filter((at) => values[at] !== 0);
  return sparseMatrix({
    ...shape,
    values: stored.map((at) => values[at]),
    rowIndices: stored.map((at) => at % shape.rows),
    columnStarts: Array.from(
      { length: shape.columns + 1 },
      (_, j) => stored.filter((at) => at < j * shape.rows).length,
    ),
  });
}

export const sum = (values) => [...values].reduce((a, b) => a + b, 0);
export const near = (values, digits) => Array.from(values, (value) => expect.closeTo(value, digits));
export const pickRows = (values, rows) => values && Array.from(rows, (i) => values[i]);
