import { asMatrix } from "@shrinkfit/linalg";
import { describe, expect, test } from "vitest";
import { seeded, tabulate } from "../../linalg/test/support/random.js";
import { fitPath } from "../src/index.js";
import { checkProblem, solvePaths } from "../src/internal.js";
import { solveWideRidge } from "../src/path/wide-ridge.js";
import { expectAccurate } from "./support/checks.js";
import { expectClose, toSparse } from "./support/matrices.js";
import { FAMILIES, optionsOf, sample } from "./support/sample.js";

const [ROWS, COLUMNS] = [23, 131];
const wide = (family, columns = COLUMNS) => ({
  ...sample({ family, rows: ROWS, columns }),
  penalty: { kind: "ridge" },
});

/** Checks the path, and whether it was solved in the span of the rows. */
function checkPath(problem, { reduced, lambdas }) {
  const [x, options] = [asMatrix(problem.x), optionsOf(problem)];
  const { rows, settings } = checkProblem(x, problem.y, options);
  expect(solveWideRidge(rows, settings, { lambdas }, solvePaths) !== undefined).toBe(reduced);
  const path = fitPath(x, problem.y, { ...options, lambdas });
  expectAccurate(problem, x, path, [0, path.lambdas.length >> 1, -1]);
  return path;
}

describe.each(FAMILIES)("a wide %s ridge path is accurate in the span of the rows", (family) => {
  test("with weights, an offset, factors and a constant column", () => {
    const { uniform, normals, choose } = seeded(3);
    const plain = wide(family);
    const problem = {
      ...plain,
      x: plain.x.map((row) => row.with(4, 7)),
      weights: tabulate(ROWS, () => 0.1 + uniform()),
      offset: normals(ROWS),
      penaltyFactors: tabulate(COLUMNS, () => choose([0.5, 1, 4, Infinity])),
    };
    checkPath(problem, { reduced: true });
  });

  test("with repeated rows, raw and without an intercept", () => {
    const plain = wide(family);
    const [x, y] = [plain.x, plain.y].map((values) => values.map((_, i) => values[i % 17]));
    checkPath({ ...plain, x, y, standardize: false, intercept: false }, { reduced: true });
  });
});

test.each(FAMILIES)("a wide %s ridge path is accurate when repeated rows disagree on y", (family) => {
  const plain = wide(family);
  const problem = { ...plain, x: plain.x.map((_, i) => plain.x[i % 17]) };
  expectAccurate(problem, problem.x, fitPath(problem.x, problem.y, optionsOf(problem)), [0, 50, 99]);
});

test("it has the grid of the general route, on more columns than one panel holds", () => {
  const problem = { ...wide("gaussian", 1031), penalty: { kind: "elasticNet", l1Ratio: 0 } };
  const { lambdas } = checkPath(problem, { reduced: true });
  const general = fitPath(toSparse(problem.x), problem.y, optionsOf(problem)).lambdas;
  expectClose(lambdas.map(Math.log), general.map(Math.log), 0.05);
});

test("it gives way to the general route when one raw column dwarfs the rest", () => {
  const plain = wide("gaussian");
  const x = plain.x.map((row) => row.with(9, 1e6 * row[9]));
  checkPath({ ...plain, x, standardize: false }, { reduced: false, lambdas: [10, 1, 0.1, 0.01] });
});
