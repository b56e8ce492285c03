import { tableFromColumns } from "@shrinkfit/tables";
import { seededRandom } from "@shrinkfit/validation";
import { describe, expect, test } from "vitest";
import { fitModel, summarize, tuneModel } from "../src/index.js";
import { fitModelStream } from "../src/stream/index.js";
import { fitColumns, mean, predictColumns, times } from "./helpers.js";

/** Columns from a function that makes one row. */
function draw(rows, row) {
  const random = seededRandom(4);
  const records = times(rows, (i) => row(random, i));
  return Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((record) => record[name])]));
}

function streamColumns(columns, options) {
  const names = Object.keys(columns);
  const lines = [names, ...columns.y.map((_, i) => names.map((name) => columns[name][i] ?? ""))];
  return fitModelStream([new Blob([lines.join("\n")])], { target: "y", ...options });
}

const codes = ({ notices }) => notices.map(({ code }) => code);
const loans = draw(600, ({ normal, uniform }, i) => {
  const [rate, grade] = [normal(), ["a", "b", "b", "c"][i % 4]];
  const eta = -3.2 + 0.6 * rate + (grade === "c" ? 0.8 : 0);
  return { rate, grade, y: uniform() < 1 / (1 + Math.exp(-eta)) ? "bad" : "good" };
});

describe.for([
  ["in memory", fitColumns],
  ["streamed", streamColumns],
])("%s", ([, fit]) => {
  test("terms that cancel do not rank first, and are called twins", async () => {
    const columns = draw(300, ({ normal, uniform }, i) => {
      const [within, size] = [30 * uniform(), normal()];
      return { season: `s${i % 3}`, day: 365 * (i % 3) + within, size, y: 0.3 * within + 10 * size + normal() };
    });
    const result = await fit(columns, {});
    const { columnImportance, importance, twins } = summarize(result);
    expect(Object.keys(importance)[0]).not.toBe("size");
    expect(Object.keys(columnImportance)[0]).toBe("size");
    const { size, ...rest } = columns;
    const rise = (await fit(rest, {})).validation.score.mean - result.validation.score.mean;
    expect(columnImportance.size / rise).toBeCloseTo(1, 1);
    expect(result.notes.join()).toMatch(/"day", "season" are near twins: each stands in for the other/);
    expect(twins).toEqual({ season: "day", day: "season" });
  });

  test("a signal beneath wild targets is not called none, and noise is", async () => {
    const columns = draw(400, ({ normal }, i) => {
      const a = normal();
      return { a, noise: normal(), y: 2 * a + normal() + (i % 23 === 0 ? 300 * normal() : 0) };
    });
    const { validation, ...result } = await fit(columns, { family: "huber", huberDelta: 1.5 });
    expect(validation.baseline.mean - validation.score.mean).toBeLessThan(validation.score.standardError);
    expect(codes(result)).not.toContain("no-signal");
    expect(codes(await fit({ a: columns.a, y: columns.noise }, {}))).toContain("no-signal");
  });

  test("the end of an automatic grid is no edge once the error has stopped falling", async () => {
    const columns = draw(3000, ({ normal }) => {
      const [a, b] = [normal(), normal()];
      return { a, b, y: 100 * a - 50 * b + normal() };
    });
    expect(codes(await fit(columns, {}))).not.toContain("edge-of-grid");
    const exact = { ...columns, y: columns.a.map((a, i) => 3 * a - columns.b[i]) };
    expect(codes(await fit(exact, {}))).not.toContain("edge-of-grid");
    expect(codes(await fit(columns, { lambdas: [1, 0.01, 0.005] }))).not.toContain("edge-of-grid");
    expect(codes(await fit(columns, { lambdas: [20, 10] }))).toContain("edge-of-grid");
  });

  test("a skewed amount that gives the class away is a leak", async () => {
    const columns = draw(300, ({ normal }, i) => ({
      a: normal(),
      paid: i % 3 ? 0 : Math.exp(1.5 * normal()),
      y: i % 3 ? "no" : "yes",
    }));
    expect((await fit(columns, { folds: 3 })).warnings.join()).toMatch(/"paid" alone .* leak/);
  });

  test("the term that separates the classes is named", async () => {
    const columns = draw(200, ({ normal }, i) => {
      const [a, b] = [normal(), normal()];
      return { a, b: i % 20 ? b : null, y: i % 20 === 0 || a + 2 * normal() > 0 ? "yes" : "no" };
    });
    await expect(fit(columns, { lambda: 0 })).rejects.toThrow(/separable by "b=missing", so/);
  });

  test("naming the positive class flips the signs, and nothing else", async () => {
    const [good, bad] = [await fit(loans, { folds: 3 }), await fit(loans, { folds: 3, positive: "bad" })];
    expect(bad.about).toMatchObject({ scale: "the log odds of y = bad", ratio: "odds ratio" });
    expect(bad.lambda / good.lambda).toBeCloseTo(1, 9);
    expect(summarize(bad).ratios.rate * summarize(good).ratios.rate).toBeCloseTo(1, 5);
    expect(summarize(bad).ratios.rate).toBeGreaterThan(1.2);
    expect(bad.warnings.join()).toMatch(/never predicts "bad".*`cutoff: 0\.\d+`/);
  });
});

test("many terms that fit their own rows are no leak", async () => {
  const columns = draw(600, ({ uniform }, i) => {
    const words = times(6, () => `${(i % 2 === 0) === uniform() < 0.93 ? "a" : "b"}${Math.floor(60 * uniform())}`);
    return { message: words.join(" "), y: i % 2 ? "spam" : "ham" };
  });
  const result = await fitColumns(columns, { text: ["message"], penalty: "ridge", lambda: 0.05, folds: 3 });
  expect(result.heldOut.auc).toBeGreaterThan(0.99);
  expect(codes(result)).not.toContain("leak");
});

test("a cutoff is chosen from held-out rows and saved, and the probabilities stay as they are", async () => {
  const options = { positive: "bad", lambda: 0.001 };
  const [plain, chosen] = [
    await fitColumns(loans, options),
    await fitColumns(loans, { ...options, cutoff: "balanced" }),
  ];
  const { prediction, probabilities } = predictColumns(chosen, loans);
  expect(probabilities).toEqual(predictColumns(plain, loans).probabilities);
  expect(prediction).toEqual(Array.from(probabilities[1], (p) => (p >= chosen.model.cutoff ? "bad" : "good")));
  expect(chosen.heldOut.recall).toBeGreaterThan(0.3);
  expect(chosen.heldOut.baselineAccuracy).toBe(mean(loans.y.map((label) => Number(label === "good"))));
});

test.for([
  [loans, { positive: "worse" }, /classes of "y" are "bad" and "good"/],
  [{ a: loans.rate, y: loans.rate.toReversed() }, { cutoff: 0.2 }, /is for two classes, but "y" is fitted as a number/],
  [{ a: loans.rate, y: loans.grade }, { positive: "a" }, /"a", "b", "c"/],
  [loans, { cutoff: "f1", criterion: "aic" }, /held-out predictions/],
])("a decision that cannot be made is refused (%#)", async ([columns, options, message]) => {
  await expect(fitColumns(columns, options)).rejects.toThrow(message);
});

test("an unpenalized level's odds ratio and its error are those of the table against the first level", async () => {
  const result = await fitColumns({ grade: loans.grade, y: loans.y }, { positive: "bad", lambda: 0, confidence: 0.9 });
  const count = (grade, y) => loans.y.filter((label, i) => label === y && loans.grade[i] === grade).length;
  const cells = [count("c", "bad"), count("c", "good"), count("a", "bad"), count("a", "good")];
  const { ratios, inference } = summarize(result);
  expect(result.about.references).toEqual([{ column: "grade", level: "a" }]);
  expect(Object.keys(inference)).toEqual(["(intercept)", "grade=b", "grade=c"]);
  expect(ratios["grade=c"]).toBeCloseTo(cells[0] / cells[1] / (cells[2] / cells[3]), 5);
  const { estimate, standardError, upper } = inference["grade=c"];
  expect(standardError).toBeCloseTo(Math.sqrt(cells.reduce((sum, cell) => sum + 1 / cell, 0)), 5);
  expect(upper - estimate).toBeCloseTo(1.644854 * standardError, 5);
  expect(result.effects[0].coefficients[0]).toBeCloseTo(Math.log(cells[2] / cells[3]), 5);
});

test.for([
  [{ filter: { method: "correlation", top: 2 } }, /`filter` chose the terms/],
  [{ groupColumn: "grade" }, /not independent/],
  [{ target: "grade" }, /has several/],
])("with %j there is no honest interval, and it says so", async ([options, reason]) => {
  const { inference, warnings } = await fitColumns(loans, { lambda: 0.01, confidence: 0.95, ...options });
  expect(inference).toBeUndefined();
  expect(warnings.join()).toMatch(reason);
});

test("a log target is scored in its own units too", async () => {
  const columns = draw(200, ({ normal }) => {
    const a = normal();
    return { a, y: 1000 * Math.exp(0.5 * a + 0.1 * normal()) };
  });
  const [logged, plain] = [await fitColumns(columns, { logTarget: true }), await fitColumns(columns, {})];
  const { prediction } = predictColumns(logged, columns);
  expect(logged.heldOut.rmse / Math.sqrt(mean(columns.y.map((y, i) => (y - prediction[i]) ** 2)))).toBeCloseTo(1, 1);
  expect(logged.heldOut.rmse).toBeLessThan(0.7 * plain.heldOut.rmse);
  expect(logged.about.scale).toBe("the log of y");
});

describe("the details", () => {
  const table = tableFromColumns(
    draw(120, ({ normal }, i) => {
      const [a, kind] = [normal(), i % 40 ? `k${i % 3}` : null];
      return { a, b: kind && normal(), kind, y: 3 * a + (i % 3) + normal() };
    }),
  );

  test("do not blame the levels of a category, or the marks of gaps", async () => {
    const { details } = await fitModel(table, { target: "y", lambda: 0.1, details: true });
    expect(details.diagnostics.conditioning).toMatchObject({ rank: 4, columns: 4, dependent: [] });
    expect(details.diagnostics.conditioning.condition.two).toBeLessThan(3);
  });

  test("at another λ are all of that λ", async () => {
    const { result, at } = await tuneModel(table, { target: "y", details: true });
    const [moved, direct] = [at(1.5), await fitModel(table, { target: "y", lambda: 1.5, details: true })];
    const figures = ({ details: { diagnostics }, columnImportance }) => [
      diagnostics.rows.byError[0].predicted,
      diagnostics.conditioning.gram.after,
      columnImportance[0].importance,
    ];
    expect(figures(moved)).toEqual(figures(direct).map((value) => expect.closeTo(value, 5)));
    expect(figures(moved)[0]).not.toBeCloseTo(figures(result)[0], 1);
  });
});

test("under auto, a column whose curve another could take over is not important", async () => {
  const columns = draw(1000, ({ normal, uniform }) => {
    const [side, other] = [1 + 2 * uniform(), normal()];
    const weight = side ** 3 * (1 + 0.03 * normal());
    return { side, weight, other, y: 4 * Math.sin(weight / 4) + other + 0.3 * normal() };
  });
  const { columnImportance } = summarize(await fitColumns(columns, { auto: true }));
  expect(Object.keys(columnImportance)[0]).toBe("other");
  expect(columnImportance.other).toBeCloseTo(1, 0);
});
