import { l0, lasso, softThreshold } from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import { sum, tabulate } from "../../linalg/test/support/random.js";
import { adaptiveFactors, fit, fitPath } from "../src/index.js";
import { expectOptimal } from "./support/checks.js";
import { directRidge } from "./support/direct.js";
import { expectClose, STORAGES } from "./support/matrices.js";
import { referee } from "./support/referee.js";
import { FAMILIES, optionsOf, sample } from "./support/sample.js";

const supportOf = (values) => [...values.keys()].filter((j) => values[j] !== 0);

function sdOf(x, j) {
  const mean = sum(x.length, (i) => x[i][j]) / x.length;
  return Math.sqrt(sum(x.length, (i) => (x[i][j] - mean) ** 2) / x.length);
}

describe.each([
  ["lasso", Math.abs],
  ["ridge", (value) => value * value],
])("a %s budget", (kind, cost) => {
  test.each(FAMILIES)("for %s is spent exactly, by the fit that is optimal at the returned λ", (family) => {
    for (const columns of [5, 60]) {
      const problem = { ...sample({ family, columns }), penalty: { kind } };
      const model = fit(problem.x, problem.y, { ...optionsOf(problem), budget: 0.2 });
      const seen = [model.coefficients]
        .flat()
        .flatMap((beta) => [...beta].map((value, j) => value * sdOf(problem.x, j)));
      expect(sum(seen.length, (k) => cost(seen[k]))).toBeCloseTo(0.2, 8);
      expectOptimal(problem, model);
    }
  });

  test.each([5, 60])("that is slack on %i columns gives λ = 0", (columns) => {
    const problem = { ...sample({ columns }), penalty: { kind } };
    const model = fit(problem.x, problem.y, { ...optionsOf(problem), budget: 1e3 });
    expect(model.lambda).toBe(0);
    expectOptimal(problem, model);
  });

  test("gives separable classes a finite slope", () => {
    const options = { ...optionsOf({ penalty: { kind } }), family: "binomial", standardize: false, budget: cost(3) };
    expectClose(fit([[-2], [-1], [1], [2]], [0, 0, 1, 1], options).coefficients, [3], 1e-8);
  });
});

describe("the relaxed lasso", () => {
  test.each(["gaussian", "binomial", "poisson"])("for %s blends the fit with a refit of what it keeps", (family) => {
    const { x, y } = sample({ family, rows: 150, columns: 50 });
    const options = { family, tolerance: 1e-14 };
    const { lambdas } = fitPath(x, y, options);
    const lambda = lambdas[12];
    const [refit, blended, penalized] = [0, 0.25, 1].map((relax) => fit(x, y, { ...options, lambda, relax }));
    expect(penalized.nonZeros).toBeGreaterThan(1);
    expect(supportOf(refit.coefficients)).toEqual(supportOf(penalized.coefficients));
    const penaltyFactors = penalized.coefficients.map((value) => (value === 0 ? Infinity : 0));
    expect(referee({ x, y, family, penaltyFactors })(refit).violation).toBeLessThan(1e-6);
    const expected = refit.coefficients.map((value, j) => 0.75 * value + 0.25 * penalized.coefficients[j]);
    expectClose(blended.coefficients, expected, 1e-9);
    expectClose(blended.loss, referee({ x, y, family })(blended).loss, 1e-10);
    const path = fitPath(x, y, { ...options, lambdas: lambdas.slice(0, 20), relax: 0.25 });
    expectClose(path.at(12).coefficients, expected, 1e-5);
  });
});

describe("the adaptive lasso", () => {
  const { x, y } = sample({ rows: 2000, columns: 10 });

  test.each([1, 2])("weighs features by their least-squares size to the power −%i, on tall data", (power) => {
    const sizes = directRidge({ x, y }, 0)[1].map((value, j) => Math.abs(value) * sdOf(x, j));
    const shares = adaptiveFactors(x, y, { power }).map((factor) => factor ** (-1 / power));
    const expected = sizes.map((size) => size / Math.max(...sizes));
    expectClose(shares, expected, 2e-3);
  });

  test("finds the true features with less bias than the lasso", () => {
    const adaptive = fit(x, y, { lambda: 0.01, penaltyFactors: adaptiveFactors(x, y) });
    const plain = fit(x, y, { lambda: 0.04 });
    expect(supportOf(adaptive.coefficients)).toEqual([0, 1, 2, 3, 4]);
    expect(Math.abs(adaptive.coefficients[0] - 1)).toBeLessThan(Math.abs(plain.coefficients[0] - 1));
  });

  test("ignores units, keeps a free feature free and leaves out a constant one", () => {
    const other = x.map((row) => [...row.with(2, 1e6 * row[2]), 1]);
    const penaltyFactors = tabulate(11, (j) => Number(j !== 1));
    const [original, changed] = [adaptiveFactors(x, y), adaptiveFactors(other, y, { penaltyFactors })];
    expect([changed[1], changed[10]]).toEqual([0, Infinity]);
    expectClose(changed[2], original[2], 1e-2);
  });
});

describe.each(STORAGES)("l0 on $name storage", ({ store }) => {
  test("swaps out a decoy that enters first", () => {
    const { x: plain, y: noise } = sample({ rows: 200, columns: 8, correlation: 0 });
    const x = plain.map((row) => row.with(0, row[5] + row[6] + 0.6 * row[0]));
    const y = plain.map((row, i) => row[5] + row[6] + 0.01 * noise[i]);
    expect(supportOf(fit(store(x), y, { penalty: l0(), lambda: 0.5 }).coefficients)).toEqual([0]);
    expect(supportOf(fit(store(x), y, { penalty: l0(), lambda: 0.01 }).coefficients)).toEqual([5, 6]);
  });

  test("settles under Huber's loss, whose model misjudges what a jump gains", () => {
    for (let seed = 1; seed <= 20; seed++) {
      const drawn = sample({ family: "huber", rows: 15, columns: 45, density: seed % 2 ? 0.1 : 1, seed });
      const problem = { ...drawn, penalty: { kind: "l0" }, intercept: seed % 4 < 2 };
      const path = fitPath(store(problem.x), problem.y, optionsOf(problem));
      expect(path.solutions.every((solution) => solution.converged)).toBe(true);
      expectOptimal(problem, fit(store(problem.x), problem.y, { ...optionsOf(problem), lambda: path.lambdas.at(-1) }));
    }
  });

  test.each([0, 0.1])("with a ridge of %d ends where no exchange of one coefficient is better", (ridge) => {
    for (let seed = 1; seed <= 12; seed++) {
      const problem = { ...sample({ columns: 14, correlation: 0.85, seed }), penalty: { kind: "l0", ridge } };
      const { x, y } = problem;
      const model = fit(store(x), y, { ...optionsOf(problem), lambda: 0.01 });
      expectOptimal(problem, model);
      const judge = referee(problem);
      const kept = supportOf(model.coefficients);
      for (const leaving of kept) {
        const rest = model.coefficients.with(leaving, 0);
        const residual = y.map((value, i) => value - sum(14, (j) => x[i][j] * rest[j]));
        for (const entering of [...rest.keys()].filter((j) => !kept.includes(j))) {
          const [intercept, [value]] = directRidge({ x: x.map((row) => [row[entering]]), y: residual }, ridge);
          const { objective } = judge({ ...model, intercept, coefficients: rest.with(entering, value) });
          expect(objective).toBeGreaterThan(model.objective - 1e-7);
        }
      }
    }
  });
});

describe("a penalty of one's own, from a value and a proximal step", () => {
  const own = {
    value: (beta, lambda) => lambda * Math.abs(beta),
    prox: (point, step, lambda) => softThreshold(point, step * lambda),
  };

  test.each(FAMILIES)("gives the built-in lasso's fit and grid for %s", (name) => {
    const { x, y, family } = sample({ family: name, rows: 80 });
    expectOptimal({ x, y, family }, fit(x, y, { family, penalty: own, lambda: 0.02 }), 1e-6);
    const [path, builtIn] = [own, lasso()].map((penalty) => fitPath(x, y, { family, penalty }));
    expectClose(path.lambdas, builtIn.lambdas, 1e-8);
    expectClose(path.at(50).objective, builtIn.at(50).objective, 1e-7);
  });

  test("may be a constraint", () => {
    const { x, y } = sample();
    const positive = { ...own, prox: (point, step, lambda) => Math.max(0, own.prox(point, step, lambda)) };
    expectOptimal({ x, y, lower: 0 }, fit(x, y, { penalty: positive, lambda: 0.02 }), 1e-6);
  });
});
