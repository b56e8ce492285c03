import { denseMatrix } from "@shrinkfit/linalg";
import { describe, expect, test } from "vitest";
import { seeded, sum, tabulate } from "../../linalg/test/support/random.js";
import { fit, fitPath } from "../src/index.js";
import { expectClose, STORAGES, toSparse } from "./support/matrices.js";
import { referee } from "./support/referee.js";
import { optionsOf } from "./support/sample.js";

const dense = (columns) =>
  denseMatrix({ rows: columns[0].length, columns: columns.length, values: Float64Array.from(columns.flat()) });
const rowsOf = (columns) => columns[0].map((_, i) => columns.map((column) => column[i]));

/** x, ramps over its range, the means of halves of those, and hinges: each depends on others exactly. */
function ramps(x, count) {
  const knot = (k) => -2 + (4 * k) / count;
  const halves = (from, to) => [
    x.map((value) => Math.min(1, Math.max(0, (value - knot(from)) / (knot(to) - knot(from))))),
    ...(to - from > 1 ? [...halves(from, (from + to) / 2), ...halves((from + to) / 2, to)] : []),
  ];
  const hinges = [1, 2, 3].flatMap((k) => [Math.max, Math.min].map((side) => x.map((value) => side(0, value - k + 2))));
  return [x, ...halves(0, count), ...hinges];
}

const TARGETS = {
  gaussian: (eta, { normal }) => eta + 0.3 * normal(),
  binomial: (eta, { normal }) => Number(eta + 3 * normal() > 0),
  poisson: (eta, { uniform }) => Math.floor(3 * uniform() * Math.exp(Math.tanh(eta))),
  multinomial: (eta, { normal }) => Math.max(0, Math.min(2, Math.round(1 + eta / 3 + normal()))),
};

function dependentProblem(seed) {
  const random = seeded(seed);
  const { choose, normals, uniform } = random;
  const rows = choose([60, 150]);
  const [x, free] = [normals(rows), normals(rows)];
  const level = tabulate(rows, () => Math.floor(4 * uniform() ** 2));
  const columns = [...ramps(x, choose([4, 8])), ...tabulate(4, (k) => level.map((own) => Number(own === k)))];
  for (let sums = choose([2, 30, 110]); sums > 0; sums--) {
    const [a, b, sign] = [choose(columns), choose(columns), choose([-1, 0, 1])];
    columns.push(a.map((value, i) => 2 * value + sign * b[i]));
  }
  const spread = choose([0.05, 3]);
  const penaltyFactors = columns.map((_, j) => Math.exp(spread * Math.sin(j >> 2)));
  const unit = choose([1, 1e-6, 1e-9]);
  for (const multiple of choose([[], [1], [1, 3]])) {
    columns.push(free.map((value) => value * unit * multiple));
    penaltyFactors.push(0);
  }
  const groups = penaltyFactors.map((factor, j) => (factor > 0 ? j >> 2 : `free ${j}`));
  const family = choose(Object.keys(TARGETS));
  const penalties = [{ kind: "ridge" }, { kind: "elasticNet", l1Ratio: 0.9 }, { kind: "groupLasso", groups }];
  return {
    x: rowsOf(columns),
    y: x.map((value, i) => TARGETS[family](Math.sin(2 * value) + level[i] - 1 + 0.5 * free[i], random)),
    family,
    penalty: seed % 2 ? { kind: "lasso" } : choose(penalties),
    penaltyFactors,
    standardize: choose([true, false]),
  };
}

describe.each(STORAGES)("on exactly dependent $name columns with uneven factors", ({ name, store }) => {
  test.each(tabulate(20, (k) => (name === "dense" ? k : 20 + k)))("seed %i converges to the optimum", (seed) => {
    const problem = dependentProblem(seed);
    const [x, options, judge] = [store(problem.x), optionsOf(problem), referee(problem)];
    const path = fitPath(x, problem.y, options);
    expect(path.solutions.filter((solution) => !solution.converged)).toEqual([]);
    const single = fit(x, problem.y, { ...options, lambda: path.lambdas[80] });
    expect(single.converged).toBe(true);
    expect(judge(single).violation).toBeLessThan(1e-6);
    expect(judge(path.at(80)).objective - judge(single).objective).toBeLessThan(1e-7 * path.at(0).objective);
  });
});

test("a path that starts in single precision survives dependent columns", () => {
  const { normals, normal } = seeded(3);
  const sources = tabulate(4, () => normals(4500));
  const columns = sources.flatMap((x) => ramps(x, 16));
  const y = tabulate(4500, (i) => sum(4, (k) => Math.sin((k + 1) * sources[k][i])) + 0.1 * normal());
  const options = {
    penaltyFactors: columns.map((_, j) => 1.01 ** (j % 7)),
    lambdas: tabulate(30, (k) => 0.5 * 0.7 ** k),
  };
  const [rough, exact] = [1e-7, 1e-10].map((tolerance) => fitPath(dense(columns), y, { ...options, tolerance }));
  const objectives = (path) => path.solutions.map(({ loss, penalty, converged }) => (converged ? loss + penalty : -1));
  expectClose(objectives(rough), objectives(exact), 1e-7);
  expect(objectives(exact)).not.toContain(-1);
});

test("a free column's units change no objective, on a support too large to factor", () => {
  const { normal, uniform } = seeded(5);
  const x = tabulate(300, () => tabulate(400, (j) => (j === 0 || uniform() < 0.02 ? normal() : 0)));
  const y = x.map((row) => Number(row[0] + row[1] + normal() > 0));
  const penaltyFactors = tabulate(400, (j) => Number(j > 0));
  const options = optionsOf({ family: "binomial", penalty: { kind: "ridge" }, penaltyFactors, standardize: false });
  const [usual, tiny] = [1, 1e-9].map((unit) => {
    const scaled = toSparse(x.map((row) => row.with(0, row[0] * unit)));
    return fitPath(scaled, y, { ...options, lambdas: [1, 0.1, 1e-2, 1e-3] }).solutions.map((s) => s.loss + s.penalty);
  });
  expectClose(tiny, usual, 1e-7);
});

test.each(["gaussian", "binomial"])("a %s fit at a path's largest λ keeps no feature", (family) => {
  for (let seed = 0; seed < 6; seed++) {
    const { normals } = seeded(seed);
    const rows = seed % 2 ? 4000 : 100;
    const x = dense(tabulate(64, () => normals(rows)));
    const y = normals(rows).map((value) => (family === "gaussian" ? value : Number(value > 0)));
    const path = fitPath(x, y, { family });
    const single = fit(x, y, { family, lambda: path.lambdas[0] });
    expect([path.at(0).nonZeros, single.nonZeros, single.lambda]).toEqual([0, 0, path.lambdas[0]]);
    expect(fit(x, y, { family, lambda: 0.9999 * path.lambdas[0] }).nonZeros).toBeGreaterThan(0);
  }
});
