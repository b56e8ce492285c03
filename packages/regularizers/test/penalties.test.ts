import { toRows } from "@shrinkfit/linalg";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PENALTIES } from "../../solvers/test/support/referee.js";
import {
  elasticNet,
  firstDifferences,
  groupLasso,
  l0,
  lasso,
  mcp,
  oddPowers,
  penaltyFromSpec,
  ridge,
  scad,
  secondDifferences,
  tikhonov,
} from "../src/index.js";
import { PENALTY_KINDS } from "../src/internal.js";

const between = (min, max) => fc.noBias(fc.integer({ min: min * 1e4, max: max * 1e4 })).map((value) => value / 1e4);
const [points, lambdas, steps] = [between(-6, 6), between(0.05, 2), between(0.05, 6)];
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });

const GRID = Array.from({ length: 1601 }, (_, k) => (k - 800) / 100);
const leastOnGrid = (cost) => GRID.reduce((least, b) => Math.min(least, cost(b)), Infinity);

const SPECS = [
  { kind: "lasso" },
  { kind: "ridge" },
  { kind: "elasticNet", l1Ratio: 0 },
  { kind: "elasticNet", l1Ratio: 0.3 },
  { kind: "elasticNet", l1Ratio: 1 },
  { kind: "groupLasso", groups: ["a", "a", "b"] },
  { kind: "sparseGroupLasso", groups: ["a", "a", "b"], l1Ratio: 0.3 },
  { kind: "jointLasso" },
  { kind: "tikhonov", matrix: [[1, -1]] },
  { kind: "mcp" },
  { kind: "mcp", gamma: 1.2 },
  { kind: "scad" },
  { kind: "scad", gamma: 2.2 },
  { kind: "l0" },
  { kind: "l0", ridge: 0.5 },
];

describe.each(SPECS)("%j", (spec) => {
  const penalty = penaltyFromSpec(spec);
  const formula = (beta, lambda) => PENALTIES[spec.kind](Math.abs(beta), lambda, spec)[0];

  test("has the value of its published formula", () => {
    holds(fc.oneof(fc.constant(0), points), lambdas, (beta, lambda) => {
      expect(penalty.value(beta, lambda)).toBeCloseTo(formula(beta, lambda), 12);
    });
  });

  test("has a proximal step that no point on a fine grid beats", () => {
    holds(points, steps, lambdas, (point, step, lambda) => {
      const cost = (b) => (b - point) ** 2 / (2 * step) + formula(b, lambda);
      expect(cost(penalty.prox(point, step, lambda))).toBeLessThanOrEqual(leastOnGrid(cost) + 1e-12);
    });
  });

  test("has the slope and curvature of finite differences, within its stated concavity", () => {
    const difference = (at, beta) => (at(beta + 1e-7) - at(beta - 1e-7)) / 2e-7;
    holds(points, lambdas, (point, lambda) => {
      // The shift keeps clear of 0 and of the joints between a penalty's pieces.
      const beta = point + 3e-6;
      const expected = [penalty.value, penalty.slope].map((part) => difference((b) => part(b, lambda), beta));
      expect(penalty.slope(beta, lambda)).toBeCloseTo(expected[0], 6);
      expect(penalty.curvature(beta, lambda)).toBeCloseTo(expected[1], 6);
      expect(penalty.curvature(beta, lambda) + (penalty.concavity ?? 0)).toBeGreaterThanOrEqual(0);
    });
  });

  test("leaves 0 exactly at its threshold", () => {
    holds(lambdas, between(1, 5), (lambda, curvature) => {
      const level = penalty.threshold(lambda, curvature);
      const moved = (slope) => penalty.prox(slope / curvature, 1 / curvature, lambda) !== 0;
      expect([moved(level * (1 - 1e-9)), moved(level + 1e-9)]).toEqual([false, true]);
    });
  });

  test("is made again from a copy of its spec", () => {
    const again = penaltyFromSpec(structuredClone(penalty.spec));
    expect([again.spec, again.prox(2, 0.5, 1)]).toEqual([penalty.spec, penalty.prox(2, 0.5, 1)]);
    expect({ ...penalty }.spec).toBeUndefined();
  });
});

test.each(SPECS.filter((spec) => penaltyFromSpec(spec).conjugate))("%j has the supremum as its conjugate", (spec) => {
  const { value, conjugate } = penaltyFromSpec(spec);
  holds(between(-2, 2), between(0.5, 2), (u, lambda) => {
    const gain = (b) => u * b - value(b, lambda);
    const unbounded = gain(Math.sign(u) * 1e6) > 10;
    if (unbounded) expect(conjugate(u, lambda)).toBe(Infinity);
    else expect(conjugate(u, lambda)).toBeCloseTo(-leastOnGrid((b) => -gain(b)), 4);
  });
});

test("the elastic net's squared term is divided by the target's scale", () => {
  expect(elasticNet({ l1Ratio: 0.5 }).forTarget(4).value(2, 1)).toBe(1.25);
});

test("the matrices for tikhonov take differences, or pick odd powers", () => {
  const text = (matrix) => toRows(matrix).map((row) => row.join(" "));
  expect(text(firstDifferences(3))).toEqual(["-1 1 0", "0 -1 1"]);
  expect(text(secondDifferences(4))).toEqual(["1 -2 1 0", "0 1 -2 1"]);
  expect(text(oddPowers([1, 2, 3, 4]))).toEqual(["1 0 0 0", "0 0 1 0"]);
});

test.each([
  [/unknown option "lambda" for lasso/, () => lasso({ lambda: 1 })],
  [/ridge takes an object of options.*0.5/, () => ridge(0.5)],
  [/unknown option "alpha".*l1Ratio/, () => elasticNet({ alpha: 0.5 })],
  [/l1Ratio must be a number from 0 to 1, but it is 1.5/, () => elasticNet({ l1Ratio: 1.5 })],
  [/gamma must be a number above 1/, () => mcp({ gamma: 1 })],
  [/gamma must be a number above 2/, () => scad({ gamma: 2 })],
  [/ridge must be a number of at least 0/, () => l0({ ridge: -1 })],
  [/groupLasso needs groups/, () => groupLasso({})],
  [/groups\[1\] is null/, () => groupLasso({ groups: [0, null] })],
  [/tikhonov's matrix must be finite, but row 0, column 1/, () => tikhonov({ matrix: [[1, Number.NaN]] })],
  [/number of features.*at least 3/, () => secondDifferences(2)],
  [/unknown penalty "toString".*lasso/, () => penaltyFromSpec({ kind: "toString" })],
])("a bad option is refused with %s", (message, attempt) => {
  expect(attempt).toThrow(message);
});

test.each(PENALTY_KINDS.filter(({ traits }) => !traits.bySize))(
  "the traits of $name are those of its penalty",
  (kind) => {
    const terms = [1, 2, 3].map((degree) => ({ group: degree >> 1, degree }));
    const penalty = kind.on(terms, {});
    expect(kind.traits).toMatchObject({
      convex: !penalty.concavity,
      sparse: penalty.threshold(1, 1) > 0,
      quadratic: Boolean(penalty.quadratic),
      blocks: Boolean(penalty.groups || penalty.joint),
      grouped: Boolean(penalty.groups),
    });
    expect(penaltyFromSpec(structuredClone(penalty.spec)).value(0.7, 2)).toBe(penalty.value(0.7, 2));
  },
);
