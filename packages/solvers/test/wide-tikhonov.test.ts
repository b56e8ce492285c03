import { sparseMatrix, toRows } from "@shrinkfit/linalg";
import { transposeSparse } from "@shrinkfit/linalg/internal";
import { firstDifferences, secondDifferences, tikhonov } from "@shrinkfit/regularizers";
import { expect, test } from "vitest";
import { fit, fitPath } from "../src/index.js";
import { expectClose } from "./support/matrices.js";

const [ROWS, COLUMNS] = [24, 120];
const noise = (at) => Math.sin(1e3 * Math.sin(at + 1));
const x = Array.from({ length: ROWS }, (_, i) =>
  Array.from({ length: COLUMNS }, (_, j) => (j === 7 ? 2 : 3 + noise(i * COLUMNS + j))),
);
const y = x.map((row, i) => row.reduce((sum, value, j) => sum + value * Math.sin(j / 9), noise(-5 * i)));
const classes = (count) => y.map((_, i) => i % count);
const steps = Array.from({ length: COLUMNS - 1 }, (_, i) => i);
const unstable = transposeSparse(
  sparseMatrix({
    rows: COLUMNS,
    columns: COLUMNS - 1,
    values: steps.flatMap(() => [0.5, -1]),
    rowIndices: steps.flatMap((i) => [i, i + 1]),
    columnStarts: [0, ...steps.map((i) => 2 * i + 2)],
  }),
);

// A bound that never binds sends a problem through the general solver.
const GENERAL = { lower: -1e9 };

test.each([
  ["first differences", firstDifferences(COLUMNS), y, {}],
  ["second differences", secondDifferences(COLUMNS), y, { weights: y.map((_, i) => i % 3), offset: classes(4) }],
  ["a dense matrix", toRows(secondDifferences(COLUMNS)), y, { intercept: false }],
  ["a triangle that is unstable", unstable, y, {}],
  [
    "penalty factors",
    firstDifferences(COLUMNS),
    y,
    { penaltyFactors: x[0].map((_, j) => [1, 0, 4, Infinity][j] ?? 1) },
  ],
  ["two classes", secondDifferences(COLUMNS), classes(2), { family: "binomial" }],
  ["three classes", firstDifferences(COLUMNS), classes(3), { family: "multinomial" }],
])("wide data with %s give the general solver's fit", (_, matrix, target, given) => {
  const options = { ...given, penalty: tikhonov({ matrix }), lambda: 2 };
  const [quick, general] = [fit(x, target, options), fit(x, target, { ...options, ...GENERAL })];
  expectClose([quick.intercept, quick.coefficients], [general.intercept, general.coefficients], 1e-6);
  expectClose([quick.loss, quick.penalty], [general.loss, general.penalty], 1e-7);
});

test("rows with one sum leave the common level free, and it is not fitted to rounding", () => {
  const normalized = x.map((row) => row.map((value) => value / row.reduce((a, b) => a + b)));
  const options = { penalty: tikhonov({ matrix: firstDifferences(COLUMNS) }), lambda: 1e-3 };
  expectClose(fit(normalized, y, options).objective, fit(normalized, y, { ...options, ...GENERAL }).objective, 1e-7);
});

test("the automatic grid runs from a flat fit to one that nearly interpolates", () => {
  const options = { penalty: tikhonov({ matrix: secondDifferences(COLUMNS) }) };
  const path = fitPath(x, y, options);
  const flat = fit(x, y, { ...options, lambda: 1e3 * path.lambdas[0] });
  expect(path.at(0).loss / flat.loss).toBeCloseTo(1, 2);
  expect(path.at(99).loss / flat.loss).toBeLessThan(1e-3);
});
