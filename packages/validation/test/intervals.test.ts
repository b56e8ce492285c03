import { expect, test } from "vitest";
import { confidenceIntervals, seededRandom } from "../src/index.js";
import { criticalValue, twoSidedTail } from "../src/inference/distributions.js";

const x = Array.from({ length: 40 }, (_, i) => [Math.sin(i * 1.3), (i * 7) % 11]);
const TARGETS = {
  gaussian: ([a, b], noise) => a - 0.2 * b + noise,
  binomial: ([a], noise) => Number(a + 1.5 * noise > 0),
  poisson: ([a], noise) => Math.floor(Math.exp(1 + a + noise)),
  gamma: ([a], noise) => Math.exp(a + noise),
};
// The estimate, standard error and p of summary(glm(y ~ a + b, weights = w)) in R, the intercept first.
const FROM_R = {
  gaussian: [
    [0.3661616, 0.20370579, 0.080421212],
    [0.88524187, 0.15503313, 1.5512576e-6],
    [-0.2198694, 0.034843455, 2.3898276e-7],
  ],
  binomial: [
    [0.92899704, 0.4765735, 0.051256524],
    [1.0946897, 0.36774815, 0.0029133328],
    [-0.11120609, 0.079808753, 0.16349668],
  ],
  poisson: [
    [1.4133366, 0.10245453, 2.7402756e-43],
    [0.9093806, 0.085672369, 2.5479858e-26],
    [-0.015651063, 0.016652179, 0.34727873],
  ],
  gamma: [
    [0.53278117, 0.16415052, 0.0024897815],
    [0.91111085, 0.12492904, 1.1576747e-8],
    [-0.015621422, 0.028077608, 0.58131033],
  ],
};

test.for(Object.keys(FROM_R))("without a penalty, %s equals R's glm", (family) => {
  const y = x.map((row, i) => TARGETS[family](row, Math.cos(i * i)));
  const copied = x.map(([a, b]) => [a, b, a + b, 1]);
  const found = confidenceIntervals(copied, y, { family, weights: x.map((_, i) => 1 + (i % 3)), unpenalized: true });
  expect(found.coefficients.slice(2)).toEqual([undefined, undefined]);
  [found.intercept, ...found.coefficients.slice(0, 2)].forEach(({ estimate, standardError, p }, j) => {
    for (const [k, value] of [estimate, standardError, p].entries())
      expect(value / FROM_R[family][j][k]).toBeCloseTo(1, 4);
  });
});

test("without a penalty, Cox equals R's coxph, with ties and weights", () => {
  const time = x.map(([a], i) => Math.ceil(5 * Math.exp(-a + Math.cos(i * i))));
  const options = { family: "cox", weights: x.map((_, i) => 1 + (i % 3)), unpenalized: true };
  const found = confidenceIntervals(x, { time, event: x.map((_, i) => Number(i % 4 > 0)) }, options);
  expect(found.intercept).toBeUndefined();
  expect(found.coefficients[0].estimate).toBeCloseTo(2.6169675, 5);
  expect(found.coefficients[0].standardError).toBeCloseTo(0.3800715, 5);
  expect(found.coefficients[1].p).toBeCloseTo(0.2893435, 5);
});

test("tails and quantiles have their tabulated values", () => {
  expect(criticalValue(0.95, Infinity)).toBeCloseTo(1.959963985, 8);
  expect(criticalValue(0.95, 1)).toBeCloseTo(12.70620474, 7);
  expect(criticalValue(0.99, 10)).toBeCloseTo(3.169272673, 8);
  expect(twoSidedTail(10, Infinity) / 1.523970605e-23).toBeCloseTo(1, 8);
  expect(twoSidedTail(0, 5)).toBe(1);
});

test.for([
  ["gaussian", 150, 15],
  ["gaussian", 80, 160],
  ["binomial", 300, 15],
  ["binomial", 150, 160],
])(
  "%s, %d × %d: the intervals cover the true coefficients, and noise is seldom significant",
  ([family, rows, columns]) => {
    const { normal, uniform } = seededRandom(3);
    const truth = [1.5, -1, 1, 0.7];
    const [covered, significant] = [[], []];
    for (let run = 0; run < 40; run++) {
      const x = Array.from({ length: rows }, () => {
        const row = [normal()];
        while (row.length < columns) row.push(0.4 * row.at(-1) + normal());
        return row;
      });
      const y = x
        .map((row) => truth.reduce((sum, value, j) => sum + value * row[j], 0))
        .map((eta) => (family === "gaussian" ? eta + normal() : Number(uniform() < 1 / (1 + Math.exp(-eta)))));
      for (const [j, { lower, upper, p }] of confidenceIntervals(x, y, { family }).coefficients.entries()) {
        if (j < truth.length) covered.push(lower <= truth[j] && truth[j] <= upper);
        else significant.push(p < 0.05);
      }
    }
    const share = (flags) => flags.filter(Boolean).length / flags.length;
    expect(share(covered)).toBeGreaterThan(0.9);
    expect(share(significant)).toBeLessThan(0.07);
  },
);

test("where no honest interval exists, it says so", () => {
  const three = x.map((_, i) => i % 3);
  expect(() => confidenceIntervals(x, three, { family: "multinomial" })).toThrow(/has several/);
  expect(() => confidenceIntervals(x.slice(0, 3), [1, 2, 4], { unpenalized: true })).toThrow(/fit every row/);
});
