import { asMatrix } from "@shrinkfit/linalg";
import { describe, expect, test } from "vitest";
import { seeded, tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath } from "../src/index.js";
import { checkProblem } from "../src/internal.js";
import { suitsSingle, suitsSingleMoments } from "../src/outer/precision.js";
import { expectAccurate, expectOptimal } from "./support/checks.js";
import { expectClose, toSparse } from "./support/matrices.js";
import { FAMILIES, optionsOf, sample } from "./support/sample.js";

const TALL = { rows: 5003, columns: 41 };
const WIDE = { rows: 67, columns: 3001 };

function checkPath(problem, store = asMatrix, more = {}) {
  const x = store(problem.x);
  const path = fitPath(x, problem.y, { ...optionsOf(problem), ...more });
  expectAccurate(problem, x, path, [path.lambdas.length >> 1, -1]);
}

const withRows = (problem, change) => ({ ...problem, x: problem.x.map(change) });

test("the dense inputs here are large enough to start in single precision", () => {
  for (const shape of [TALL, WIDE]) {
    const { x, y, family } = sample({ family: "binomial", ...shape });
    const { rows, settings } = checkProblem(x, y, { family });
    expect(suitsSingle(rows, settings)).toBe(true);
  }
});

describe("a path in single precision is as accurate as any", () => {
  test.each(FAMILIES)("on wide %s data, which is screened too", (family) => {
    checkPath(sample({ family, ...WIDE }));
  });

  test.each(FAMILIES.filter((family) => family !== "gaussian"))("on tall %s data", (family) => {
    checkPath(sample({ family, ...TALL }));
  });

  test("with weights, an offset, factors and bounds", () => {
    const { uniform, normals, choose } = seeded(2);
    checkPath({
      ...sample({ family: "poisson", ...WIDE }),
      penalty: { kind: "elasticNet", l1Ratio: 0.5 },
      weights: tabulate(WIDE.rows, () => 10 ** (3 * uniform())),
      offset: normals(WIDE.rows),
      penaltyFactors: tabulate(WIDE.columns, (j) => (j === 0 ? 0 : choose([0.5, 1, 4, Infinity]))),
      lower: 0,
      upper: 0.2,
    });
  });

  test("with groups", () => {
    checkPath({ ...sample(WIDE), penalty: { kind: "groupLasso", groups: tabulate(WIDE.columns, (j) => j % 1000) } });
  });
});

describe.each([0.3, 0.999, 0.99999])(
  "a single fit that starts in single precision, at a correlation of %d",
  (correlation) => {
    test.each([
      ["gaussian", WIDE, asMatrix],
      ["gaussian", { rows: 700, columns: 401 }, asMatrix],
      ["binomial", TALL, asMatrix],
      ["poisson", { ...TALL, columns: 91, density: 0.5 }, toSparse],
    ])("ends where one in double precision does, for %s on %o", (family, shape, store) => {
      const problem = sample({ family, ...shape, correlation });
      const [x, options] = [store(problem.x), { family, lambda: 0.01 * Math.sqrt(1 - correlation) }];
      const found = fit(x, problem.y, options);
      expectOptimal(problem, found, 1e-9);
      expectClose(found.coefficients, fit(x, problem.y, { ...options, tolerance: 1e-10 }).coefficients, 1e-7);
    });
  },
);

describe("single precision gives way where it would cost accuracy", () => {
  test("on a signal that lies in the difference of nearly equal columns", () => {
    const problem = sample({ family: "huber", ...TALL });
    const hidden = withRows(problem, (row) => row.with(0, row[9] + 1e-6 * row[0]));
    checkPath(hidden, asMatrix, { lambdas: tabulate(17, (k) => 10 ** (-1 - k / 2)) });
  });

  test("on columns far from 0, or outside its range", () => {
    const change = (row) => row.map((value, j) => [value + 1e6, value * 1e60, value * 1e-60][j % 3]);
    checkPath(withRows(sample({ family: "poisson", ...TALL }), change));
  });

  test("on columns far from 0 with no intercept to absorb that", () => {
    const far = withRows(sample({ family: "binomial", ...TALL }), (row) => row.map((value) => value + 1e3));
    checkPath({ ...far, intercept: false });
  });

  test.each([1e-45, 1e45])("on a target in units of %d", (unit) => {
    const problem = sample(WIDE);
    checkPath({ ...problem, y: problem.y.map((value) => unit * value) });
  });
});

describe("a gaussian path from moments of single precision is as accurate as any", () => {
  const problem = sample({ rows: 4101, columns: 67 });

  test("with weights, and with no intercept", () => {
    expect(suitsSingleMoments(checkProblem(problem.x, problem.y, {}).rows)).toBe(true);
    checkPath({ ...problem, weights: problem.y.map((_, i) => 1 + (i % 7)) });
    checkPath({ ...problem, intercept: false });
  });

  test("on a signal that lies in the difference of nearly equal columns", () => {
    const hidden = withRows(problem, (row) => row.with(0, row[9] + 1e-4 * row[0]));
    checkPath(hidden, asMatrix, { lambdas: tabulate(17, (k) => 10 ** (-1 - k / 2)) });
  });

  test.each([1e60, 1e-60])("on columns far from 0, or in units of %d", (unit) => {
    checkPath(withRows(problem, (row) => row.map((value, j) => (j % 2 ? value + 1e6 : value * unit))));
  });
});

describe("screening of sparse columns loses no feature", () => {
  test.each([
    ["gaussian", { kind: "lasso" }],
    ["binomial", { kind: "elasticNet", l1Ratio: 0.5 }],
    ["multinomial", { kind: "lasso" }],
  ])("for %s with %o", (family, penalty) => {
    checkPath({ ...sample({ family, rows: 150, columns: 901, density: 0.05 }), penalty }, toSparse);
  });
});

describe("a sparse path in single precision is as accurate as any", () => {
  const SWEPT = { rows: 1100, columns: 1901, density: 0.1 };
  // Past 65,536 rows, the number of a row takes four bytes.
  const LONG = { rows: 66_001, columns: 11, density: 0.3 };

  test.each([
    ["gaussian", { kind: "lasso" }, SWEPT],
    ["binomial", { kind: "lasso" }, SWEPT],
    ["binomial", { kind: "ridge" }, SWEPT],
    ["poisson", { kind: "elasticNet", l1Ratio: 0.5 }, LONG],
  ])("for %s with %o on %o", (family, penalty, shape) => {
    const problem = { ...sample({ family, ...shape }), penalty };
    const { rows, settings } = checkProblem(toSparse(problem.x), problem.y, optionsOf(problem));
    expect(suitsSingle(rows, settings)).toBe(true);
    checkPath(problem, toSparse, { lambdas: tabulate(30, (k) => 0.1 * 0.9 ** k) });
  });

  test("on a signal that lies in a difference that single precision cannot hold", () => {
    const problem = sample({ family: "huber", ...LONG });
    const hidden = withRows(problem, (row) => row.with(0, row[9] + 1e-6 * row[0]));
    checkPath(hidden, toSparse, { lambdas: tabulate(17, (k) => 10 ** (-1 - k / 2)) });
  });

  test("on a column whose few entries carry nearly all the weight, and hardly differ", () => {
    const problem = sample({ family: "poisson", ...LONG });
    const level = withRows(problem, (row, i) => row.with(0, i % 3 ? 0 : 1e5 + row[0]));
    checkPath({ ...level, weights: problem.y.map((_, i) => (i % 3 ? 1e-13 : 1)) }, toSparse, { lambdas: [0.1, 0.01] });
  });
});

describe("without a factor, a path does not stop short where progress is slow", () => {
  test("for a lasso on thousands of nearly equal columns, stored as sparse", () => {
    const problem = { ...sample({ rows: 101, columns: 2100, correlation: 0.999, seed: 600077 }), lower: 0 };
    const x = toSparse(problem.x);
    expectAccurate(problem, x, fitPath(x, problem.y, optionsOf(problem)), [30, 35, 40]);
  });

  test("for a logistic ridge with far more columns than rows", () => {
    const { choose } = seeded(3);
    const problem = sample({ family: "binomial", rows: 101, columns: 2100 });
    const penaltyFactors = tabulate(2100, (j) => (j === 0 ? 0 : choose([0.1, 1, 1, 5])));
    const wide = { ...problem, penalty: { kind: "ridge" }, penaltyFactors };
    const x = asMatrix(wide.x);
    expectAccurate(wide, x, fitPath(x, wide.y, optionsOf(wide)), [83, 90, 97, 99]);
  });
});
