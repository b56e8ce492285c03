import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitColumns, mean, predictColumns, reloaded, times } from "./helpers.js";

/** Rows of three uniform columns, a group and an hour, whose target is made from those and a normal draw. */
function draw(rows, seed, target) {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 1, max: 1e9 - 1 })), { seed, numRuns: 7 * rows });
  const uniform = (k) => times(rows, (i) => draws[7 * i + k] / 1e9);
  const [a, b, c, u, v] = times(5, uniform);
  const group = uniform(5).map((share) => (share < 0.3 ? "loud" : "calm"));
  const hour = uniform(6).map((share) => Math.floor(24 * share));
  const noise = (i) => Math.sqrt(-2 * Math.log(u[i])) * Math.cos(2 * Math.PI * v[i]);
  const y = times(rows, (i) => target({ a: a[i], b: b[i], c: c[i], group: group[i], hour: hour[i] }, noise(i)));
  return { a, b, c, group, hour, y };
}

async function study(target, rows, seed) {
  const { model } = await fitColumns(draw(rows, seed, target), { lambda: 0.001, folds: 5 });
  const fresh = draw(5000, 1000 + seed, target);
  const { prediction, interval } = predictColumns({ model: reloaded(model) }, fresh, { interval: 0.9 });
  const covered = fresh.y.map((value, i) => +(interval.lower[i] <= value && value <= interval.upper[i]));
  const fifths = (by) => {
    const order = [...covered.keys()].sort((i, j) => by[i] - by[j]);
    return times(5, (k) => mean(order.slice(1000 * k, 1000 * (k + 1)).map((i) => covered[i])));
  };
  return { model, fresh, prediction, interval, fifths, among: (test) => mean(covered.filter((_, i) => test(i))) };
}

function expectNear90(rates) {
  expect(Math.min(...rates)).toBeGreaterThan(0.85);
  expect(Math.max(...rates)).toBeLessThan(0.95);
}

describe("a 90% interval", () => {
  test.each([1, 2, 3])(
    "covers each fifth of the predictions when the noise grows tenfold with them, seed %i",
    async (seed) => {
      const { fifths, prediction } = await study(
        ({ a, b }, noise) => 20 * a + b - 10 + 0.2 * (1 + 9 * a) * noise,
        2000,
        seed,
      );
      expectNear90(fifths(prediction));
    },
  );

  test("follows noise that grows along a column which does not move the mean", async () => {
    const { fifths, fresh, prediction } = await study(({ a, c }, noise) => 5 * a + (1 + 9 * c) * noise, 2000, 4);
    expectNear90([...fifths(fresh.c), ...fifths(prediction)]);
  });

  test("covers the rush hours and a noisy group, and stays at 0 or above with a target that does", async () => {
    const isRush = (hour) => hour === 8 || hour === 17;
    const target = ({ a, hour, group }, noise) =>
      Math.max(0, 20 * a + (isRush(hour) ? 6 : 1) * (group === "loud" ? 2 : 1) * noise);
    const { among, fresh, interval } = await study(target, 4000, 5);
    expectNear90([among((i) => isRush(fresh.hour[i])), among((i) => fresh.group[i] === "loud")]);
    expect(Math.min(...interval.lower)).toBe(0);
  });

  test("has one width where the noise is even", async () => {
    expect((await study(({ a }, noise) => 5 * a + noise, 2000, 6)).model.residuals.spread).toBeUndefined();
  });

  test("is left out for a row far outside the training range, which is named", async () => {
    const columns = draw(200, 7, ({ a }, noise) => Math.round(Math.exp(2 * a + 0.1 * noise)));
    const result = await fitColumns(columns, { family: "poisson", lambda: 0.01, folds: 5 });
    const rows = { ...draw(3, 8, () => 0), a: [0.5, 150, 9999] };
    const { interval, warnings } = predictColumns(result, rows, { interval: 0.9 });
    expect([...interval.lower, ...interval.upper].map(Number.isNaN)).toEqual([false, true, true, false, true, true]);
    expect(warnings.join()).toMatch(/"a" is far outside its training range .* in row 2, row 3/);
  });
});

test("the reasons of a curve start from its training mean", async () => {
  const columns = draw(600, 9, ({ a, b }, noise) => 40 * (a - 0.5) ** 2 + b + 0.1 * noise);
  const { prediction, reasons } = predictColumns(await fitColumns(columns, { curves: ["a"], lambda: 0.01 }), columns, {
    reasons: 1,
  });
  expect(reasons.baseline[0]).toBeCloseTo(mean([...prediction]), 9);
});
