import { describe, expect, test } from "vitest";
import { tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath } from "../src/index.js";
import { expectAccurate, expectOptimal } from "./support/checks.js";
import { STORAGES } from "./support/matrices.js";
import { optionsOf, sample } from "./support/sample.js";

describe.each(STORAGES)("on $name storage", ({ store }) => {
  const checkPath = (problem, steps) => {
    const x = store(problem.x);
    expectAccurate(problem, x, fitPath(x, problem.y, optionsOf(problem)), steps);
  };

  test.each([5, 45])("a tikhonov path on %i columns, two of them equal, is accurate to its end", (columns) => {
    const { x, y } = sample({ rows: 60, columns, correlation: 0.999, seed: 221 });
    const matrix = tabulate(columns, (a) => tabulate(columns, (j) => [1, -1][j - a] ?? 0));
    checkPath({ x: x.map((row) => row.with(-1, row[0])), y, penalty: { kind: "tikhonov", matrix } }, [60, 99]);
  });

  test.each(["binomial", "multinomial", "huber"])("a %s ridge path is accurate where λ is large", (family) => {
    checkPath(
      { ...sample({ family, rows: 120, columns: 90, correlation: 0.9 }), penalty: { kind: "ridge" } },
      [0, 5, 15],
    );
  });

  test("a lasso path on columns correlated 0.999 is accurate to its end", () => {
    checkPath({ ...sample({ family: "binomial", rows: 300, columns: 90, correlation: 0.999 }), lower: 0 }, [99]);
  });

  test("wide multinomial data is called separable at λ = 0", () => {
    const { x, y, family } = sample({ family: "multinomial", rows: 15, columns: 45 });
    expect(() => fit(store(x), y, { family, lambda: 0 })).toThrow(/classes are separable/);
  });

  test("a path that starts with saturated probabilities finds its way out", () => {
    const { x, y, family } = sample({ family: "binomial", rows: 300, columns: 45, correlation: 0.9, density: 0.08 });
    const problem = {
      x: x.map((row) => row.with(0, row[0] + 1000)),
      y,
      family,
      penalty: { kind: "elasticNet", l1Ratio: 0.5 },
      intercept: false,
      lower: x[0].map((_, j) => (j === 0 ? 0.05 : -Infinity)),
    };
    expectOptimal(problem, fitPath(store(problem.x), y, { ...optionsOf(problem), tolerance: 1e-14 }).at(50), 1e-5);
  });
});
