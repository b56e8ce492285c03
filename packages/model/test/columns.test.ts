import { readFileSync } from "node:fs";
import { readTable, tableFromColumns } from "@shrinkfit/tables";
import { seededRandom } from "@shrinkfit/validation";
import { describe, expect, test } from "vitest";
import { fitModel, predict, selectFeatures, serializeModel, summarize } from "../src/index.js";
import { fitModelStream } from "../src/stream/index.js";
import { coefficientsOf, expectClose, fitColumns, normalColumns, pickRows, predictColumns, times } from "./helpers.js";

const fault = (name) => readFileSync(new URL(`fixtures/faults/${name}.csv`, import.meta.url), "utf8");
const csvOf = (columns) =>
  `${[Object.keys(columns), ...times(columns.y.length, (i) => Object.values(columns).map((cells) => cells[i]))].join("\n")}\n`;
const codesOf = ({ notices }) => notices.map(({ code }) => code);

/** Each file is cut in two, so that every sum has to merge. */
function streamed(csv, options) {
  const [header, ...lines] = csv.trimEnd().split("\n");
  const parts = [lines.slice(0, 40), lines.slice(40)].map((part) => `${[header, ...part].join("\n")}\n`);
  return fitModelStream(parts, { target: "y", ...options });
}
const inMemory = async (csv, options) => fitModel(await readTable(csv), { target: "y", ...options });

describe.each([
  ["in memory", inMemory],
  ["streamed", streamed],
])("%s", (_, fit) => {
  const line = normalColumns({ rows: 200, columns: 2, signal: ([a, b]) => 3 * a + 2 * b });

  test("one wild cell leaves the other coefficients alone, and its row is named", async () => {
    const result = await fit(fault("wild-cell"));
    const { a, b, c } = coefficientsOf(result);
    for (const miss of [a - 3, b - 2, c + 1.5]) expect(Math.abs(miss)).toBeLessThan(0.15);
    expect(result.notes.join()).toMatch(/"c" holds 9999 in .*row 19/);
    const { prediction } = predictColumns(result, { a: [1], b: [0], c: [9999] });
    expect(Math.abs(prediction[0] - 3)).toBeLessThan(3);
  });

  test("several different typos share one indicator", async () => {
    const result = await fit(csvOf({ ...line, x1: line.x1.with(3, 4000).with(90, 750).with(150, -2500) }));
    expect(result.terms.map(({ name }) => name)).toEqual(["x0", "x1", "x1=-2500", "x1>=750"]);
    expect(coefficientsOf(result).x1).toBeCloseTo(2, 0);
    const { prediction } = predictColumns(result, { x0: [1, 1], x1: [750, 123_456] });
    expect(prediction[1]).toBe(prediction[0]);
  });

  test("a far value that the target follows is real", async () => {
    const result = await fit(csvOf({ ...line, x1: line.x1.with(70, 500), y: line.y.with(70, 1000) }));
    expect(result.terms.map(({ name }) => name)).toEqual(["x0", "x1"]);
    expect(coefficientsOf(result).x1).toBeCloseTo(2, 1);
  });

  test("a code is not a number", async () => {
    const result = await fit(fault("sentinel"));
    expect(coefficientsOf(result).temp).toBeCloseTo(2, 1);
    expect(result.notes.join()).toMatch(/"temp" holds -999 in \d+ rows/);
    const incomes = line.x0.map((value, i) => (i % 10 === 0 ? -99 : 50_000 + 10_000 * value));
    expect(coefficientsOf(await fit(csvOf({ ...line, x0: incomes }))).x0 * 10_000).toBeCloseTo(3, 0);
  });

  test("with a code and gaps, a polynomial is that of the other values", async () => {
    const x0 = line.x0.map((value, i) => (i % 10 === 0 ? -999 : i % 10 === 1 ? "" : value));
    const result = await fit(csvOf({ x0, y: line.x0.map((value, i) => (i % 10 < 2 ? 7 : value ** 2)) }), { degree: 2 });
    expectClose(predictColumns(result, { x0: [1.5, -999, null] }).prediction, [2.25, 7, 7], 1e-2);
  });

  test("at a given λ, or with `keep`, every value is fitted as it is", async () => {
    const textbook = await fit(fault("sentinel"), { lambda: 0 });
    expect(coefficientsOf(textbook).temp).toBeLessThan(0.01);
    expect(textbook.warnings.join()).toMatch(/-999.*`na`/);
    expect((await fit(fault("sentinel"), { keep: ["temp"] })).terms.map(({ name }) => name)).toEqual(["temp", "x"]);
  });

  test("a code in the target is an error, but an outlier of a robust fit is not", async () => {
    const coded = csvOf({ ...line, y: line.y.with(5, -999).with(77, -999) });
    await expect(fit(coded)).rejects.toMatchObject({
      code: "code-in-target",
      message: expect.stringMatching(/-999 in 2 rows.*row 7.*`na`/),
    });
    expect((await fit(coded, { keep: ["y"] })).rows.used).toBe(200);
    expect((await fit(fault("wild-target"), { family: "huber", huberDelta: 1.5 })).rows.used).toBe(400);
  });

  test("no rare label is saved or shown", async () => {
    const result = await fit(fault("rare-labels"), { details: true });
    expect(serializeModel(result.model) + JSON.stringify([result, summarize(result)])).not.toMatch(/@example/);
    const few = await fit(csvOf({ ...line, who: times(200, (i) => (i === 9 ? "ann@example.com" : "ab"[i % 2])) }));
    expect(JSON.stringify(few)).not.toMatch(/@example/);
  });

  test("a rare level is no baseline", async () => {
    const { terms } = await fit(fault("rare-baseline"), { minLevelRows: 4 });
    const ranked = terms.toSorted((a, b) => b.importance - a.importance);
    expect(ranked[0].name).toBe("x");
    for (const { coefficient } of ranked.slice(1)) expect(Math.abs(coefficient)).toBeLessThan(0.5);
  });

  test("codes that are used as a slope get a note, and amounts do not", async () => {
    expect((await fit(fault("zipcode"), { target: "price" })).notes.join()).toMatch(/"zipcode".*9\d%.*`categorical`/);
    const coded = await fit(fault("zipcode"), { target: "price", categorical: ["zipcode"] });
    expect(coded.validation.score.mean).toBeLessThan(1.3);
    expect(codesOf(await fit(csvOf({ ...line, x0: line.x0.map((value) => Math.round(10 * value)) })))).not.toContain(
      "codes-as-slope",
    );
  });

  test("a column that is named as a category, or kept, is used", async () => {
    const stores = await fit(fault("stores"), { target: "sales", categorical: ["store"] });
    expect(stores.validation.score.mean).toBeCloseTo(1.035, 1);
    const named = await fit(csvOf({ ...line, who: times(200, (i) => `n${i}`) }), { keep: ["who"] });
    expect(named.columns.find(({ name }) => name === "who")).toMatchObject({ role: "feature", terms: 200 });
  });

  test("copies of a row stay in one fold", async () => {
    const result = await fit(fault("duplicates"));
    const { score, baseline } = result.validation;
    expect(score.mean).toBeGreaterThan(0.9 * baseline.mean);
    expect(result.warnings.join()).toMatch(/no signal/);
    expect(result.notes.join()).toMatch(/60 rows are copies/);
  });

  test("also when the copies have ids of their own, and there are more rows than a stream keeps", async () => {
    const some = normalColumns({ rows: 6000, columns: 2 });
    const result = await fit(
      csvOf({
        id: times(12_000, (i) => i),
        ...pickRows(
          some,
          times(12_000, (i) => i % 6000),
        ),
      }),
    );
    const { rows, folds } = result.outOfFold;
    const foldOf = new Map(Array.from(rows, (row, at) => [row % 6000, folds[at]]));
    expect(Array.from(rows).every((row, at) => foldOf.get(row % 6000) === folds[at])).toBe(true);
    expect(new Set(folds).size).toBe(10);
  });

  test("and when a few rows are copied very often", async () => {
    const few = normalColumns({ rows: 12, columns: 6 });
    const { outOfFold } = await fit(
      csvOf(
        pickRows(
          few,
          times(10_800, (i) => i % 12),
        ),
      ),
    );
    expect(new Set(outOfFold.folds).size).toBe(10);
  });

  test("copies that chance explains stay apart", async () => {
    const { uniform } = seededRandom(3);
    const [a, b] = times(2, () => times(300, () => "pqr"[Math.floor(3 * uniform())]));
    const twins = Object.fromEntries(times(8, (j) => [`a${j}`, a]));
    for (const columns of [
      { a, b, y: a.map((level) => (level === "p" ? "yes" : "no")) },
      { ...twins, b, y: a.map(() => +(uniform() < 0.4)) },
    ]) {
      const result = await fit(csvOf(columns));
      expect(codesOf(result)).not.toContain("copies");
    }
  });

  test("a calendar finds the hour, the weekday and the season, and predicts as it was fitted", async () => {
    const when = times(1500, (i) => new Date(Date.UTC(2022, 0, 1) + i * 13 * 3_600_000));
    const truth = (date) =>
      3 * (date.getUTCHours() === 8) +
      2 * (date.getUTCDay() === 0) +
      Math.cos((2 * Math.PI * date) / (365.2425 * 86_400_000));
    const cells = when.map((date, i) => (i % 100 === 7 ? "" : date.toISOString()));
    const result = await fit(csvOf({ when: cells, y: when.map((date, i) => (cells[i] ? truth(date) : 9)) }), {
      calendar: ["when"],
    });
    const later = ["2025-01-05T08:00:00Z", "2025-07-02T20:00:00Z", "2025-12-31T23:00:00Z"];
    expectClose(
      predictColumns(result, { when: [...later, null] }).prediction,
      [...later.map((iso) => truth(new Date(iso))), 9],
      0.02,
    );
    expect(result.model.terms.map(({ name }) => name)).toContain("when (hour)");
    await expect(fit(csvOf(line), { calendar: ["x0"] })).rejects.toMatchObject({ code: "not-dates" });
  });

  test("text enters by its words, of which no rare one is saved", async () => {
    const { uniform } = seededRandom(2);
    const word = () => ["red", "green", "blue", "lunch", "météo", "東京"][Math.floor(6 * uniform())];
    const note = times(300, (i) =>
      i % 50 === 1 ? "" : `${word()} ${i % 3 ? word() : "FREE prize"} ${word()} secret${i >> 2}`,
    );
    const csv = csvOf({ note, y: note.map((text, i) => 5 * text.includes("prize") + (i % 7) / 10) });
    const result = await fit(csv, { text: ["note"], lambda: 0.01 });
    expect(JSON.stringify(result)).not.toMatch(/secret/);
    expect(result.terms.toSorted((a, b) => b.importance - a.importance)[0].name).toMatch(
      /^note=(free|prize|free prize)$/,
    );
    const table = await readTable(csv);
    const y = table.columns[1].values;
    const loss = predict(result.model, table).prediction.reduce((sum, value, i) => sum + (value - y[i]) ** 2, 0) / 600;
    const penalty = 0.01 * result.terms.reduce((sum, { importance }) => sum + importance, 0);
    expect(loss + penalty).toBeCloseTo(result.objective, 9);
  });
});

test("a stream keeps as many words as it has room for", async () => {
  const note = times(6000, (i) => `w${i % 1100}`);
  const { columns } = await streamed(csvOf({ note, y: note.map((_, i) => i % 7) }), { text: ["note"], lambda: 1 });
  expect(columns[0].detail).toMatch(/999 words.*commonest of 1,100/);
});

test("a stream and memory put copies in the same folds", async () => {
  const [found, expected] = [await streamed(fault("duplicates")), await inMemory(fault("duplicates"))];
  expect(found.outOfFold.folds).toEqual(expected.outOfFold.folds);
});

test.each([
  ["groups", { groupColumn: "g", drop: ["t"] }],
  ["stretches of time", { timeColumn: "t", drop: ["g", "t"] }],
])("the resamples of a selection keep to %s", async (_, options) => {
  // The effect is that of one group alone, so half of the resamples cannot see it.
  const { x0, y } = normalColumns({ rows: 400, columns: 1, noise: 0.1 });
  const g = times(400, (i) => Math.floor(i / 20));
  const odd = x0.map((value, i) => (g[i] === 3 ? value : 0));
  const table = tableFromColumns({ g, t: g, odd, y: y.map((value, i) => value + 5 * odd[i]) });
  const { terms } = await selectFeatures(table, { target: "y", lambda: 0.05, wrapper: "none", ...options });
  expect(terms[0].stability).toBeGreaterThan(0.35);
  expect(terms[0].stability).toBeLessThan(0.65);
});

test.each([
  [() => fitModel(undefined, { target: "y" })],
  [() => fitModel(tableFromColumns({ x: [1, 2], y: [1, 2] }))],
  [() => fitColumns({ x: [1, 2], y: [1, 2] }, { target: "z" })],
  [() => fitColumns({ x: [1, 2], y: [1, 2] }, { folds: 5 })],
  [() => fitColumns({ x: [1, 2], y: [1, 2] }, { drop: ["x"], keep: ["x"] })],
  [() => fitColumns({ x: [1, 2], y: [1, 2] }, { text: ["y"] })],
  [() => fitColumns({ x: [1, 2, 4], y: [1, 2, 3] }, { lower: 1, upper: 0 })],
  [() => fitModelStream([], { target: "y" })],
  [() => fitModelStream(undefined, { target: "y" })],
])("bad input %# throws an error with a code", (call) =>
  expect(call()).rejects.toMatchObject({ code: expect.any(String) }),
);

describe("an async onProgress", () => {
  const columns = normalColumns({ rows: 50, columns: 3 });

  test.each(["cross-validating", "fitting"])("that throws while %s rejects the call", async (when) => {
    const onProgress = async ({ stage }) => {
      if (stage === when) throw new Error("no more");
    };
    await expect(fitColumns(columns, { onProgress })).rejects.toThrow("no more");
    await expect(
      selectFeatures(tableFromColumns(columns), { target: "y", onProgress: () => Promise.reject(new Error("no")) }),
    ).rejects.toThrow("no");
    await expect(streamed(csvOf(columns), { onProgress: () => Promise.reject(new Error("no")) })).rejects.toThrow("no");
  });
});
