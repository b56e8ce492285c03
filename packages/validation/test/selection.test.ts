import { asMatrix } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import { bestSubset, fit, predictLink } from "@shrinkfit/solvers";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  backwardSelection,
  crossValidateSubsets,
  forwardSelection,
  meanSquaredError,
  stabilitySelection,
} from "../src/index.js";
import { compressed, near, sample, sum } from "./support/sample.js";

const only = (x, features) => x.map((row) => features.map((j) => row[j]));
const least = (list, cost) => list.map((item) => [cost(item), item]).sort(([a], [b]) => a - b)[0][1];
const sorted = (features) => features.toSorted((a, b) => a - b);

/** The order of a search that refits every possible step. */
function naiveOrder(x, y, options, direction, steps = x[0].length) {
  const loss = (features) => (features.length ? fit(only(x, features), y, { ...options, lambda: 0 }).loss : 0);
  let [rest, order] = [[...x[0].keys()], []];
  while (order.length < steps) {
    const next = least(rest, (j) =>
      loss(direction === forwardSelection ? [...order, j] : rest.filter((other) => other !== j)),
    );
    [rest, order] = [rest.filter((j) => j !== next), [...order, next]];
  }
  return direction === forwardSelection ? order : order.reverse();
}

test("gaussian steps, and their curve, equal those of refitting every possibility in every fold", async () => {
  const problem = fc.record({
    seed: fc.nat(),
    direction: fc.constantFrom(forwardSelection, backwardSelection),
    intercept: fc.boolean(),
    store: fc.constantFrom((rows) => rows, compressed),
    measure: fc.constantFrom("mse", {
      name: "own",
      higherIsBetter: false,
      score: (held) => meanSquaredError(held.y, held.link, held.weights),
    }),
  });
  await fc.assert(
    fc.asyncProperty(problem, async ({ seed, direction, intercept, store, measure }) => {
      const { x, y, weights, offset } = sample(30, 6, { seed, correlation: 0.7, noise: 2 });
      const options = { intercept, weights, offset };
      const found = await direction(store(x), y, { ...options, measure, folds: y.map((_, i) => i % 3) });
      expect(found.order).toEqual(naiveOrder(x, y, options, direction));
      const predicted = [];
      for (const k of [0, 1, 2]) {
        const part = (values) => values.filter((_, i) => i % 3 !== k);
        const own = { intercept, weights: part(weights), offset: part(offset) };
        const features = naiveOrder(part(x), part(y), own, direction).slice(0, 3);
        const links = predictLink(fit(only(part(x), features), part(y), { ...own, lambda: 0 }), only(x, features), {
          offset,
        });
        for (let i = k; i < 30; i += 3) predicted[i] = links[i];
      }
      expect([...found.outOfFold(3)]).toEqual(near(predicted, 8));
      expect(found.mean[3]).toBeCloseTo(meanSquaredError(y, predicted, weights), 8);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("forward selection finds the true features among many, and fits them by least squares", async () => {
  const { x, y } = sample(80, 400, { noise: 0.5 });
  const found = await forwardSelection(x, y, { maxFeatures: 8, rule: "1se" });
  expect(found.order.slice(0, 5)).toEqual(naiveOrder(x, y, {}, forwardSelection, 5));
  expect(sorted(found.selected)).toEqual([0, 2, 3]);
  expect([...predictLink(found.fit, x)]).toEqual(
    near(predictLink(fit(only(x, [0, 2, 3]), y, { lambda: 0 }), only(x, [0, 2, 3])), 9),
  );
  await expect(backwardSelection(x, y)).rejects.toThrow(/more rows than columns/);
});

test("on wide noise the selection leaks nothing into its curve", async () => {
  const [{ x }, { y }] = [sample(50, 2000), sample(50, 1, { seed: 77 })];
  const { mean, baseline, selected } = await forwardSelection(x, y, { maxFeatures: 10, rule: "1se" });
  expect(mean[10]).toBeGreaterThan(baseline.mean);
  expect(selected).toEqual([]);
});

test.each([forwardSelection, backwardSelection])(
  "%o steps through every family, past constant and repeated columns",
  async (direction) => {
    const data = sample(400, 24);
    const x = data.x.map((row) => [...row, 1, row[5]]);
    for (const [family, y] of [
      ["gaussian", data.y],
      ["huber", data.y],
      ["binomial", data.classes],
      ["poisson", data.counts],
      ["multinomial", data.species],
    ]) {
      const { order, selected, sizes, fit: model } = await direction(x, y, { family, rule: "1se", folds: 3 });
      expect([sorted(selected), order.length, sizes.at(-1), model.converged]).toEqual([[0, 2, 3], 24, 24, true]);
    }
  },
);

test.each([forwardSelection, backwardSelection])(
  "%o for two classes agrees with refitting, and survives separation",
  async (direction) => {
    const { x, classes } = sample(150, 6, { noise: 2 });
    expect((await direction(x, classes, { family: "binomial" })).order).toEqual(
      naiveOrder(x, classes, { family: "binomial" }, direction),
    );
    const separated = await direction(
      x,
      x.map((row) => row[4] > 0),
      { family: "binomial" },
    );
    expect(separated.order[0]).toBe(4);
  },
);

test("the size of a best subset is judged by searching anew in each fold", async () => {
  const { x, y } = sample(45, 7);
  const found = await crossValidateSubsets(x, y, { maxSize: 5, folds: y.map((_, i) => i % 3) });
  const predicted = (size) =>
    y.map((_, row) => {
      const part = (values) => values.filter((_, i) => i % 3 !== row % 3);
      return predictLink(bestSubset(part(x), part(y), { size }), [x[row]])[0];
    });
  expect(found.mean).toEqual(
    near(
      [0, 1, 2, 3, 4, 5].map((size) => meanSquaredError(y, predicted(size))),
      9,
    ),
  );
  expect(sorted(found.fits[found.index1se].support)).toEqual([0, 2, 3]);
  expect(found.optimal).toBe(true);
  expect((await crossValidateSubsets(x, y, { work: 1 })).optimal).toBe(false);
});

test("tall folds are condensed without changing their subsets' errors", async () => {
  const { x, y } = sample(300, 6);
  const [weights, offset] = [y.map((_, i) => i % 4), y.map((_, i) => Math.sin(i))];
  const rows = x.map((row) => [...row, 1000 + row[0] / 1000 + row[1] ** 2, 5]);
  const options = { weights, offset, folds: 3 };
  const of = (chosen) => asMatrix(Array.from(chosen, (i) => rows[i]));
  const plain = await crossValidateSubsets((train) => ({ x: of(train), transform: of }), y, options);
  expect((await crossValidateSubsets(rows, y, options)).mean).toEqual(near(plain.mean, 9));
});

test("data too wide for the work is searched on a shortlist, which does no worse than forward selection", async () => {
  const { x, y } = sample(60, 400);
  const found = await crossValidateSubsets(x, y, { maxSize: 5, work: 1e5, folds: 3 });
  expect(found).toMatchObject({ shortlisted: true, optimal: false });
  const order = naiveOrder(x, y, {}, "forward", 4);
  for (const subset of found.fits.slice(1, 5)) {
    expect(meanSquaredError(y, predictLink(subset, x)) / 2).toBeCloseTo(subset.loss, 9);
    expect(subset.loss).toBeLessThan(fit(only(x, order.slice(0, subset.size)), y, { lambda: 0 }).loss + 1e-9);
    expect(subset.optimal).toBe(subset.size === 1);
  }
});

test.each([
  ["wide", 120, 300, "gaussian", "y"],
  ["tall", 3000, 30, "gaussian", "y"],
  ["logistic", 400, 30, "binomial", "classes"],
])(
  "stability selection on %s data keeps the true features alone, and repeats itself",
  async (_, rows, columns, family, target) => {
    const data = sample(rows, columns, { correlation: 0 });
    const found = await stabilitySelection(data.x, data[target], { family, resamples: 40 });
    expect(sorted(found.selected)).toEqual([0, 2, 3]);
    expect(found.expectedFalse).toBeCloseTo(sum(found.frequency) ** 2 / 0.6 / columns, 9);
    expect(
      await stabilitySelection(data.x, data[target], { family, resamples: 40, lambda: found.lambda, threads: 1 }),
    ).toEqual(found);
  },
);

test.each([1000, 4000])(
  "on %i rows, a feature right at the threshold survives about half of the resamples",
  async (rows) => {
    const { x, y } = sample(rows, 1);
    const lambda =
      Math.abs(fit(x, y, { lambda: 0 }).coefficients[0]) *
      Math.sqrt(
        meanSquaredError(
          x.flat(),
          y.map(() => sum(x.flat()) / rows),
        ),
      );
    expect(Math.abs((await stabilitySelection(x, y, { lambda, resamples: 300 })).frequency[0] - 0.5)).toBeLessThan(0.1);
    await expect(stabilitySelection(x, y, { penalty: ridge() })).rejects.toThrow(/such as lasso/);
  },
);
