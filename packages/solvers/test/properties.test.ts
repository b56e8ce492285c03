import { asMatrix } from "@shrinkfit/linalg";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seeded, tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath, predictResponse } from "../src/index.js";
import { expectOptimal } from "./support/checks.js";
import { expectClose, toSparse } from "./support/matrices.js";
import { referee } from "./support/referee.js";
import { FAMILIES, optionsOf, sample } from "./support/sample.js";

const PENALTY_OPTIONS = {
  lasso: () => ({}),
  ridge: () => ({}),
  elasticNet: () => ({ l1Ratio: 0.4 }),
  groupLasso: (columns) => ({ groups: tabulate(columns, (j) => j >> 1) }),
  tikhonov: (columns) => ({ matrix: tabulate(columns, (a) => tabulate(columns, (j) => [1, -0.6][j - a] ?? 0)) }),
};
const CONVEX = Object.keys(PENALTY_OPTIONS);

/** Problems with any mixture of options, each with a λ and a way to store its x. */
function problems(family, kinds) {
  const switches = ["weighted", "shifted", "factored", "bounded", "intercept", "standardize", "sparse"];
  const choices = fc.record({
    seed: fc.nat(1e6),
    kind: fc.constantFrom(...kinds),
    rows: fc.integer({ min: 24, max: 50 }),
    columns: fc.constantFrom(1, 3, 8, 55),
    correlation: fc.constantFrom(0, 0.8),
    density: fc.constantFrom(1, 0.6),
    lambda: fc.constantFrom(0.2, 0.03, 0.004),
    ...Object.fromEntries(switches.map((name) => [name, fc.boolean()])),
  });
  return choices.map(
    ({ kind, lambda, weighted, shifted, factored, bounded, intercept, standardize, sparse, ...shape }) => {
      const { rows, columns, seed } = shape;
      const { uniform, normals, choose } = seeded(seed + 1);
      const penalty = { kind, ...PENALTY_OPTIONS[kind](columns) };
      const problem = { ...sample({ family, ...shape }), penalty, intercept, standardize };
      if (weighted) problem.weights = tabulate(rows, (i) => (i === 5 ? 0 : 0.2 + 2 * uniform()));
      if (shifted) problem.offset = normals(family === "multinomial" ? 3 * rows : rows);
      if (factored) {
        const ofPairs = tabulate(columns, (pair) => (pair === 1 ? 0 : choose([0.5, 1, 3, Infinity])));
        problem.penaltyFactors = tabulate(columns, (j) => ofPairs[j >> 1]);
      }
      if (bounded && !penalty.groups) {
        const free = (j) => problem.penaltyFactors?.[j] !== Infinity;
        problem.lower = tabulate(columns, (j) => (j === 1 && free(j) ? 0.05 : choose([-Infinity, -0.1, 0])));
        problem.upper = tabulate(columns, () => choose([Infinity, 0.3]));
      }
      return { problem, lambda, store: sparse ? toSparse : asMatrix };
    },
  );
}

const solve = ({ problem, lambda, store }, changes) => {
  const changed = { ...problem, ...changes };
  return fit(store(changed.x), changed.y, { ...optionsOf(changed), lambda });
};
const holds = (cases, numRuns, check) => fc.assert(fc.property(cases, check), { seed: 7, numRuns });

test.each(CONVEX)("a cox %s fit meets the optimality conditions under any options", (kind) => {
  holds(problems("cox", [kind]), 20, (given) => {
    const ties = given.problem.standardize ? "efron" : "breslow";
    const problem = { ...given.problem, family: { kind: "cox", ties } };
    // With or without one, no intercept changes the loss.
    expectOptimal({ ...problem, intercept: true }, solve({ ...given, problem }));
  });
});

test.each(CONVEX)("no point near a quantile %s fit is better, under any options", (kind) => {
  holds(problems("quantile", [kind]), 10, (given) => {
    const [found, judge] = [solve(given), referee(given.problem)];
    expect(found.converged).toBe(true);
    expectClose(found.objective, judge(found).objective, 1e-9);
    for (const factor of [0.8, 0.99, 1.01, 1.2]) {
      const other = solve({ ...given, lambda: factor * given.lambda });
      expect(judge({ ...other, lambda: given.lambda }).objective).toBeGreaterThan(found.objective - 1e-8);
    }
  });
});

describe.each(FAMILIES)("for the %s family", (family) => {
  test.each(CONVEX)("a %s fit meets the optimality conditions under any options", (kind) => {
    holds(problems(family, [kind]), 20, (given) => expectOptimal(given.problem, solve(given)));
  });

  test("a weight of 2 equals a repeated row, and one of 0 a missing row", () => {
    holds(problems(family, CONVEX), 10, (given) => {
      const { x, y } = given.problem;
      const weights = y.map((_, i) => (i === 9 ? 0 : 1 + (i % 2)));
      const repeat = (values) => values.flatMap((value, i) => tabulate(weights[i], () => value));
      const weighted = solve(given, { weights, offset: undefined });
      const repeated = solve(given, { x: repeat(x), y: repeat(y), weights: undefined, offset: undefined });
      expectClose(weighted.objective, repeated.objective, 1e-10);
      expectClose(predictResponse(weighted, repeat(x)), predictResponse(repeated, repeat(x)), 1e-6);
    });
  });

  test("the order, units and origin of the columns change no prediction", () => {
    holds(problems(family, ["lasso", "ridge", "elasticNet", "groupLasso"]), 10, (given) => {
      const { x, penalty, penaltyFactors, lower, upper, intercept, weights } = given.problem;
      const { shuffled, uniform } = seeded(x.length);
      const order = shuffled(x[0].length);
      const units = order.map(() => 10 ** (24 * uniform() - 12));
      const moved = (values) => values && order.map((j) => values[j]);
      const bound = (values) => moved(values)?.map((value, j) => value / units[j]);
      const other = x.map((row) => moved(row).map((value, j) => (value + (intercept ? 100 * (j % 2) : 0)) * units[j]));
      const changed = solve(given, {
        x: other,
        standardize: true,
        penalty: { ...penalty, groups: moved(penalty.groups) },
        penaltyFactors: moved(penaltyFactors),
        lower: bound(lower),
        upper: bound(upper),
      });
      const counted = (rows) => rows.filter((_, i) => weights?.[i] !== 0);
      const original = solve(given, { standardize: true });
      expectClose(predictResponse(changed, counted(other)), predictResponse(original, counted(x)), 1e-6);
    });
  });

  test("no input is changed", () => {
    holds(problems(family, CONVEX), 6, ({ problem, store, lambda }) => {
      // A Float64Array is the one kind of input that is not copied on the way in.
      const typed = Object.entries(optionsOf(problem)).map(([name, value]) => [
        name,
        Array.isArray(value) ? Float64Array.from(value) : value,
      ]);
      const inputs = [store(problem.x), Float64Array.from(problem.y), Object.fromEntries(typed)];
      const lambdas = Float64Array.of(lambda, 3 * lambda, 2 * lambda, 4 * lambda);
      const snapshot = () => JSON.stringify([inputs, lambdas]);
      const [before, [x, y, options]] = [snapshot(), inputs];
      predictResponse(fit(x, y, { ...options, lambda }), x, { offset: options.offset });
      fitPath(x, y, { ...options, lambdas });
      expect(snapshot()).toBe(before);
    });
  });

  test.each(["mcp", "scad"])("an %s fit is a stationary point", (kind) => {
    for (const seed of [1, 2, 3]) {
      const problem = { ...sample({ family, rows: 120, columns: 9, seed }), penalty: { kind } };
      expectOptimal(problem, solve({ problem, lambda: 0.06, store: seed === 2 ? toSparse : asMatrix }), 1e-6);
    }
  });
});

test.each(["lasso", "elasticNet", "groupLasso"])("the units of y do not change a gaussian %s path", (kind) => {
  const { x, y } = sample();
  const options = { ...optionsOf({ penalty: { kind, ...PENALTY_OPTIONS[kind](6) } }), tolerance: 1e-14 };
  const original = fitPath(x, y, options).at(30).coefficients;
  for (const unit of [1e-30, 1e30]) {
    const scaled = y.map((value) => unit * value);
    const { coefficients } = fitPath(x, scaled, options).at(30);
    expectClose(
      coefficients.map((value) => value / unit),
      original,
      1e-6,
    );
  }
});
