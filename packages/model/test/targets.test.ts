import { tableFromColumns, tableFromRecords } from "@shrinkfit/tables";
import { crossValidate, seededRandom } from "@shrinkfit/validation";
import { describe, expect, test } from "vitest";
import reference from "../../solvers/test/fixtures/families.json" with { type: "json" };
import { expectClose } from "../../solvers/test/support/matrices.js";
import { evaluate, fitModel, predict } from "../src/index.js";
import { fitModelStream } from "../src/stream/index.js";
import survival from "./fixtures/survival.json" with { type: "json" };
import { fitColumns, reloaded, times } from "./helpers.js";

const slopes = ({ terms }) => terms.map(({ coefficient }) => coefficient);
const fileOf = (columns) => {
  const lines = columns.a.map((_, i) => Object.values(columns).map((values) => values[i]));
  return [new File([[Object.keys(columns), ...lines].join("\n")], "rows.csv")];
};

describe("cox", () => {
  const options = { target: "time", event: "event", start: "start", strata: "site", weights: "w", lambda: 0 };
  const fitRows = (rows, more) => fitModel(tableFromRecords(rows), { ...options, ...more });
  const changed = (cells) => survival.rows.with(2, { ...survival.rows[2], ...cells });
  const labelled = (labels) => survival.rows.map((row) => ({ ...row, event: labels[row.event] }));

  test.each(["efron", "breslow"])(
    "with %s's ties, strata, late entry and weights equals coxph and survfit",
    async (ties) => {
      const result = await fitRows(survival.rows, { ties });
      const model = reloaded(result.model);
      expectClose(slopes(result), survival[ties].coefficients, 1e-7);
      const found = predict(model, tableFromRecords(survival.rows.slice(0, 4)), { at: survival.at }).survival;
      expectClose(
        times(4, (row) => survival.at.map((_, k) => found[k].chances[row])),
        survival[ties].survival,
        1e-7,
      );
      expectClose(
        evaluate(model, tableFromRecords(survival.rows)).measures.concordance,
        survival[ties].concordance,
        1e-9,
      );
    },
  );

  test("is cross-validated as by cv.glmnet", async () => {
    const { x, survival: y } = reference.data.tall;
    const folds = x.map((_, i) => i % 3);
    const { mean } = await crossValidate(x, y, {
      family: { kind: "cox", ties: "breslow" },
      lambdas: survival.lambdas,
      folds,
      tolerance: 1e-13,
    });
    expectClose(mean, survival.deviances, 1e-5);
  });

  test("reads an event only from labels beyond doubt, or from one that is named", async () => {
    for (const labels of [
      ["No", "Yes"],
      [false, true],
    ])
      expectClose(slopes(await fitRows(labelled(labels))), survival.efron.coefficients, 1e-7);
    for (const labels of [
      ["alive", "dead"],
      [1, 2],
    ]) {
      await expect(fitRows(labelled(labels))).rejects.toThrow(/row \d+, column "event".*`positive`/);
      expectClose(slopes(await fitRows(labelled(labels), { positive: labels[1] })), survival.efron.coefficients, 1e-7);
    }
  });

  test.each([
    [/row 3, column "time" is -1, but a time cannot be negative/, changed({ time: -1 })],
    [/row 3, column "start" is 999, but a start must be before/, changed({ start: 999 })],
    [/no event/, labelled([0, 0])],
  ])("refuses with %s", (message, rows) => expect(fitRows(rows)).rejects.toThrow(message));

  test("says why it cannot be streamed", () =>
    expect(fitModelStream(fileOf({ a: [1, 2], t: [1, 2], e: [1, 0] }), { target: "t", event: "e" })).rejects.toThrow(
      /not a sum over rows/,
    ));
});

const { normal, uniform } = seededRandom(5);
const a = times(1500, normal);
const months = a.map(() => 1 + Math.floor(12 * uniform()));
const countOf = (mean) => {
  let count = 0;
  for (let product = uniform(); product > Math.exp(-mean); product *= uniform()) count++;
  return count;
};
// The rate is multiplied by a gamma draw of shape 2, which is the negative binomial's θ.
const counts = a.map((value, i) => countOf((-months[i] * Math.exp(0.5 * value) * Math.log(uniform() * uniform())) / 2));

describe("an exposure", () => {
  const columns = { a, months, y: counts };

  test("is an offset of its logarithm", async () => {
    const exposed = await fitColumns(columns, { exposure: "months", lambda: 0 });
    const offset = await fitColumns(
      { ...columns, months: months.map(Math.log) },
      { family: "poisson", offset: "months", lambda: 0 },
    );
    expectClose(slopes(exposed), slopes(offset), 1e-9);
    const [once, twice] = predict(exposed.model, tableFromColumns({ a: [0, 0], months: [1, 2] })).prediction;
    expectClose(twice / once, 2, 1e-12);
  });

  test("must be above 0, and is refused as an offset in any units", async () => {
    await expect(fitColumns({ ...columns, months: months.with(4, 0) }, { exposure: "months" })).rejects.toThrow(
      /row 5, column "months" is 0/,
    );
    for (const unit of [1, 1 / 12, 30.4]) {
      const raw = { ...columns, months: months.map((value) => value * unit) };
      await expect(fitColumns(raw, { family: "poisson", offset: "months" })).rejects.toThrow(/`exposure`/);
    }
  });

  test("leaves the negative binomial to find its θ, streamed or not", async () => {
    const options = { target: "y", family: "negative-binomial", exposure: "months", lambda: 0.001 };
    const [held, streamed] = [await fitColumns(columns, options), await fitModelStream(fileOf(columns), options)];
    expect(Math.abs(held.model.theta - 2)).toBeLessThan(0.25);
    expectClose([streamed.model.theta, slopes(streamed)], [held.model.theta, slopes(held)], 1e-5);
  });
});

test("shares with their trials as weights equal the trials written out", async () => {
  const [x, trials, wins] = [
    [0, 1, 2, 3],
    [4, 5, 2, 4],
    [1, 2, 2, 3],
  ];
  const y = wins.map((count, i) => count / trials[i]);
  const options = { family: "binomial", weights: "trials", lambda: 0.01 };
  const each = (cell) => trials.flatMap((count, i) => times(count, (k) => cell(i, k)));
  const written = await fitColumns({ x: each((i) => x[i]), y: each((i, k) => Number(k < wins[i])) }, { lambda: 0.01 });
  expectClose(slopes(await fitColumns({ x, trials, y }, options)), slopes(written), 1e-7);
  await expect(fitColumns({ x, trials, y: y.with(1, 1.2) }, options)).rejects.toThrow(/row 2, column "y" is 1.2/);
});

test("a quantile leaves its share of the rows below it, in spite of wild ones, and streams", async () => {
  const columns = { a, y: a.map((value, i) => (i % 50 === 0 ? 1e4 * uniform() : value - Math.log(uniform()))) };
  const options = { target: "y", family: "quantile", tau: 0.8, lambda: 0.001 };
  const [held, streamed] = [await fitColumns(columns, options), await fitModelStream(fileOf(columns), options)];
  const { prediction } = predict(held.model, tableFromColumns(columns));
  expect(Math.abs(columns.y.filter((value, i) => value < prediction[i]).length - 1200)).toBeLessThan(3);

  expect((await fitColumns(columns, { ...options, folds: 2 })).validation.measure).toBe("pinball");
  expect(Math.abs(streamed.objective - held.objective)).toBeLessThan(1e-4);
});

test("the units of several targets do not matter, in memory or streamed", async () => {
  const columns = {
    a,
    b: times(1500, normal),
    u: a.map((value) => value + normal()),
    v: a.map((value) => normal() - value),
  };
  const options = { target: ["u", "v"], penalty: "joint-lasso", folds: 3 };
  const scaled = { ...columns, v: columns.v.map((value) => 1000 * value) };
  const [plain, streamed] = [await fitColumns(columns, options), await fitModelStream(fileOf(scaled), options)];
  expectClose(streamed.validation.mean, plain.validation.mean, 1e-6);
  expectClose(streamed.terms[0].byClass, [plain.terms[0].byClass[0], 1000 * plain.terms[0].byClass[1]], 1e-6);
  // Each target keeps half of its variance.
  expect(Math.abs(plain.validation.score.mean - 1)).toBeLessThan(0.08);
});

test.each([
  [/poisson/, a.map(() => countOf(2))],
  [/gamma/, a.map((value) => 100 * Math.exp(value))],
  [/tweedie/, a.map((value) => (value < 0 ? 0 : 100 * Math.exp(value)))],
])("a target that suits %s gets a note that says so", async (family, y) => {
  const { notes } = await fitColumns({ b: times(1500, normal), y }, { lambda: 1 });
  expect(notes.filter((said) => /family/.test(said))).toEqual([expect.stringMatching(family)]);
});
