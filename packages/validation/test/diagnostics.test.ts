import { solve } from "@shrinkfit/linalg/spectral";
import { firstDifferences, groupLasso, ridge, tikhonov } from "@shrinkfit/regularizers";
import { fit, fitPath, gradientDescent, predictResponse } from "@shrinkfit/solvers";
import { expect, test } from "vitest";
import { conditioning, explainFeatures, influentialRows } from "../src/diagnostics/index.js";
import { seededRandom } from "../src/index.js";
import { compressed, sample, sum } from "./support/sample.js";

const RAW = { intercept: false, standardize: false, penalty: ridge() };
const distance = (a, b) => Math.hypot(...a.map((value, j) => value - b[j]));
const look = (x, y, options) => conditioning(x, y, fit(x, y, options), options);

function correlation(a, b) {
  const [u, v] = [a, b].map((values) => values.map((value) => value - sum(values) / values.length));
  return sum(u.map((value, i) => value * v[i])) / Math.hypot(...u) / Math.hypot(...v);
}

test("the textbook's ill-conditioned system, before and after ridge", () => {
  const x = [
    [1, 2],
    [2, 3.999],
  ];
  const { rank, condition, gram, dependent } = look(x, [4, 7.999], { ...RAW, lambda: 0.5 });
  expect(condition).toEqual({
    one: expect.closeTo(35988, 0),
    two: expect.closeTo(24992, 0),
    infinity: expect.closeTo(35988, 0),
  });
  expect(gram.before / condition.two ** 2).toBeCloseTo(1, 9);
  expect(gram.after).toBeCloseTo((9 + 3.999 ** 2) / 2 / 0.5 + 1, 4);
  expect([rank, dependent]).toEqual([2, [[0, 1]]]);
});

test("dependent columns are named, and constant ones left out", () => {
  const { x, y, offset } = sample(50, 5);
  const extended = x.map((row, i) => [3, ...row, row[1] - 2 * row[4], 100 * row[2] + offset[i]]);
  expect(look(extended, y, { lambda: 0.1 })).toMatchObject({
    rank: 6,
    columns: 7,
    condition: { one: Infinity, two: Infinity, infinity: Infinity },
    dependent: [
      [2, 5, 6],
      [3, 7],
    ],
    strongConvexity: 0,
    convergenceRate: 1,
  });
});

test("wide data are singular until ridge is added", () => {
  const { x, y } = sample(10, 30);
  const { rank, gram, strongConvexity } = look(x, y, { penalty: ridge(), lambda: 0.25 });
  expect([rank, gram.before, strongConvexity]).toEqual([9, Infinity, 0.25]);
});

test("least squares' sensitivity to y is reached by the worst nudge", () => {
  const { x, y } = sample(12, 3);
  const { sensitivity } = look(x, y, { ...RAW, lambda: 0 });
  const inverse = y.map((_, i) =>
    solve(
      x,
      y.map((_, other) => Number(other === i)),
    ),
  );
  let nudge = y;
  for (let round = 0; round < 200; round++) {
    const moved = solve(
      x,
      nudge.map((value) => value / Math.hypot(...nudge)),
    );
    nudge = inverse.map((row) => sum(row.map((value, j) => value * moved[j])));
  }
  const relative = (v) => Math.hypot(...solve(x, v)) / Math.hypot(...v);
  expect(relative(nudge) / relative(y)).toBeCloseTo(sensitivity.y, 6);
});

test.each([
  ["least squares", { ...RAW, lambda: 0 }],
  ["ridge", { ...RAW, lambda: 1 }],
  ["the lasso", { ...RAW, penalty: undefined, lambda: 1 }],
])("no nudge of x or y moves %s more than its bound", (_, options) => {
  const { x, y } = sample(12, 4);
  const { normal } = seededRandom(3);
  const { sensitivity } = look(x, y, options);
  const { coefficients } = fit(x, y, options);
  const moved = (...data) => distance(fit(...data, options).coefficients, coefficients) / Math.hypot(...coefficients);
  const longestColumn = Math.max(...x[0].map((_, j) => Math.hypot(...x.map((row) => row[j]))));
  for (let trial = 0; trial < 20; trial++) {
    const [otherX, otherY] = [x.map((row) => row.map((v) => v + 1e-4 * normal())), y.map((v) => v + 1e-4 * normal())];
    expect(moved(x, otherY)).toBeLessThan((sensitivity.y * distance(otherY, y)) / Math.hypot(...y));
    expect(moved(otherX, y)).toBeLessThan((sensitivity.x * distance(otherX.flat(), x.flat())) / longestColumn);
  }
});

test.each([
  ["ridge", { penalty: ridge() }],
  ["tikhonov", { penalty: tikhonov({ matrix: firstDifferences(3) }) }],
  ["logistic ridge", { penalty: ridge(), family: "binomial", intercept: false, standardize: false }],
])("gradient descent on %s converges at the stated rate", (_, given) => {
  const { x, y, classes } = sample(40, 3, { correlation: 0.8 });
  const [options, target] = [{ ...given, lambda: 0.02 }, given.family ? classes : y];
  const best = fit(x, target, options);
  const { smoothness, convergenceRate } = conditioning(x, target, best, options);
  const start = {
    intercept: best.intercept,
    coefficients: best.coefficients.map((value, j) => value + 1e-3 * (j - 1.2)),
  };
  const iterates = [
    ...gradientDescent(x, target, {
      ...options,
      start,
      step: Math.min(1, 1 / smoothness),
      iterations: 150,
      tolerance: 1e-15,
    }),
  ];
  const [before, after] = iterates.slice(-2).map(({ coefficients }) => distance(coefficients, best.coefficients));
  expect(after / before).toBeCloseTo(convergenceRate, 2);
});

test("an outlier leads the error, and a far row the leverage", () => {
  const { x, y } = sample(40, 3);
  const [farX, oddY] = [x.with(5, [0, 60, 0]), y.with(9, y[9] + 30)];
  const model = fit(farX, oddY, { lambda: 0 });
  const { errorShare, byError, byLeverage } = influentialRows(farX, oddY, model, { top: 3 });
  const squares = predictResponse(model, farX).map((value, i) => (value - oddY[i]) ** 2);
  expect(byError).toEqual([...squares.keys()].sort((a, b) => squares[b] - squares[a]).slice(0, 3));
  expect([byError[0], byLeverage[0]]).toEqual([9, 5]);
  expect(errorShare[9]).toBeCloseTo(squares[9] / sum(squares), 12);
});

test.each([
  ["tall", 60, 8, "gaussian", (rows) => rows],
  ["wide", 20, 50, "gaussian", (rows) => rows],
  ["sparse logistic", 60, 8, "binomial", compressed],
])("a %s lasso keeps just the features whose covariance reaches the threshold", (_, rows, columns, family, store) => {
  const data = sample(rows, columns);
  const [x, y] = [data.x, family === "binomial" ? data.classes : data.y];
  const path = fitPath(x, y, { family });
  const model = fit(x, y, { family, lambda: path.lambdas[0] / 4 });
  const residual = [...predictResponse(model, x)].map((value, i) => y[i] - value);
  const feature = (j) => x.map((row) => row[j]);
  const kept = [...model.coefficients.keys()].filter((j) => model.coefficients[j] !== 0);
  for (const [j, explanation] of explainFeatures(store(x), y, model, { path }).entries()) {
    const { covariance, threshold, entersAt, closest } = explanation;
    expect(covariance).toBeCloseTo((correlation(feature(j), residual) * Math.hypot(...residual)) / Math.sqrt(rows), 7);
    expect([explanation.kept, Math.abs(covariance) > threshold - 1e-7]).toEqual([kept.includes(j), kept.includes(j)]);
    const first = path.lambdas.find((_, step) => path.at(step).coefficients[j] !== 0);
    expect(entersAt).toBe(explanation.kept ? Math.max(first, model.lambda) : first);
    const [nearest] = kept
      .map((other) => ({ feature: other, correlation: correlation(feature(j), feature(other)) }))
      .sort((a, b) => Math.abs(b.correlation) - Math.abs(a.correlation));
    expect(closest).toEqual(
      explanation.kept ? undefined : { ...nearest, correlation: expect.closeTo(nearest.correlation, 9) },
    );
  }
});

test("groups and classes are explained too, and ridge is refused", () => {
  const { x, y, species } = sample(80, 6);
  for (const [target, options] of [
    [y, { penalty: groupLasso({ groups: [0, 1, 0, 0, 1, 2] }), lambda: 0.3 }],
    [species, { family: "multinomial", lambda: 0.06 }],
  ]) {
    const all = explainFeatures(x, target, fit(x, target, options), options);
    expect(all.map(({ covariance, threshold }) => Math.abs(covariance) > threshold - 1e-6)).toEqual(
      all.map(({ kept }) => kept),
    );
    expect(new Set(all.map(({ kept }) => kept)).size).toBe(2);
  }
  const options = { penalty: ridge(), lambda: 1 };
  expect(() => explainFeatures(x, y, fit(x, y, options), options)).toThrow(/such as lasso/);
});
