import { readTable, tableFromColumns } from "@shrinkfit/tables";
import { seededRandom } from "@shrinkfit/validation";
import { describe, expect, test } from "vitest";
import { makeRecipe } from "../src/fitting/recipe.js";
import { studyTable } from "../src/fitting/study.js";
import { fitModel, predict, summarize } from "../src/index.js";
import {
  coefficientsOf,
  expectClose,
  fitColumns,
  mean,
  mixedColumns,
  normalColumns,
  predictColumns,
  reloaded,
  times,
} from "./helpers.js";

const y = times(60, (i) => Math.sin(i) + i / 20);
const x = times(60, Math.cos);
const termsOf = async (columns, options) =>
  (await fitColumns({ y, ...columns }, { lambda: 0.01, ...options })).terms.map(({ name }) => name);
const cycle = (...values) => times(60, (i) => values[i % values.length]);

describe("columns become terms", () => {
  test.each([
    ["two levels give one indicator, for the later", { g: cycle("b", "a") }, ["g=b"]],
    ["more give one each", { g: cycle("c", "a", "b") }, ["g=a", "g=b", "g=c"]],
    ["missing labels get an indicator", { g: cycle("a", "b", null) }, ["g=b", "g=missing"]],
    ["missing numbers get an indicator", { v: cycle(1.5, 2, null, 7) }, ["v", "v=missing"]],
    ["leading zeros make a category", { zip: cycle("01", "02", "10") }, ["zip=01", "zip=02", "zip=10"]],
    ["case and outer spaces make no level", { g: cycle("red", "red", " Red", "blue") }, ["g=red"]],
    ["rare levels are pooled", { g: cycle("a", "b").with(0, "p").with(1, "q") }, ["g=a", "g=b", "g=other"]],
    ["a pool needs enough rows itself", { g: cycle("a", "b").with(0, "p") }, ["g=b"]],
    ["distinct text is left out", { x, who: times(60, (i) => `n${i}`) }, ["x"]],
    ["so is text with few rows per level", { x, who: times(60, (i) => `n${i >> 1}`) }, ["x"]],
    ["and an empty column", { x, none: cycle(null) }, ["x"]],
    ["and an id that counts the rows", { x, ID: times(60, (i) => i + 1) }, ["x"]],
    [
      "under a longer name too",
      { x, PassengerId: times(60, (i) => i + 1), order_id: times(60, (i) => 900 + 2 * i) },
      ["x"],
    ],
    [
      "an id that repeats is kept",
      { shop_id: times(60, (i) => i % 50), lipid: times(60, (i) => i) },
      ["shop_id", "lipid"],
    ],
    ["a count under another name is kept", { day: times(60, (i) => i + 1) }, ["day"]],
  ])("%s", async (_, columns, expected) => {
    expect(await termsOf(columns)).toEqual(expected);
  });

  test("each choice can be overridden", async () => {
    const columns = { code: cycle(1, 2, 3), id: times(60, (i) => i), x };
    expect(await termsOf(columns, { categorical: ["code"], keep: ["id"], drop: [" X"] })).toEqual([
      "code=1",
      "code=2",
      "code=3",
      "id",
    ]);
  });

  test("notes tell what was left out, and suggest categories", async () => {
    const { notes } = await fitColumns(
      { y, code: cycle(1, 2, 3), id: times(60, (i) => i), day: times(60, (i) => i) },
      { lambda: 1 },
    );
    expect(notes.join("\n")).toMatch(/Left out "id"[\s\S]*Kept "day"[\s\S]*"code".*`categorical`/);
  });

  test("a date counts in days", async () => {
    const when = times(20, (i) => `2020-01-${String(i + 1).padStart(2, "0")}`);
    const result = await fitColumns({ when, y: times(20, (i) => 3 * i) }, { lambda: 0 });
    expectClose([coefficientsOf(result).when, ...predictColumns(result, { when: ["2020-02-01"] }).prediction], [3, 93]);
  });

  test("a missing number is the weighted training mean, or costs its row, or is an error", async () => {
    const columns = { v: [1, null, 4, 10, 2], w: [2, 1, 1, 1, 1], y: [1, 2, 3, 5, 4] };
    const options = { lambda: 0.1, weights: "w" };
    expect((await fitColumns(columns, options)).model.columns[0].fill).toBeCloseTo(18 / 5, 12);
    expect((await fitColumns(columns, { ...options, missing: "drop" })).rows).toEqual({ used: 4, dropped: 1 });
    await expect(fitColumns(columns, { ...options, missing: "error" })).rejects.toThrow(/row 2, column "v" is missing/);
  });

  test("a column named __proto__ is just a column", async () => {
    const table = await readTable(`__proto__,y\n${times(9, (i) => `${i * i},${2 * i * i}`).join("\n")}`);
    const result = await fitModel(table, { target: "y", lambda: 0, degrees: JSON.parse('{"__proto__": 2}') });
    const { coefficients } = JSON.parse(JSON.stringify(summarize(result)));
    expect(Object.keys(coefficients)).toEqual(["__proto__", "__proto__^2"]);
    expect(reloaded(result.model).columns[0].name).toBe("__proto__");
  });
});

describe("the family", () => {
  test.each([
    [["no", "yes", "no", "yes"], "binomial", ["no", "yes"]],
    [[-1, 1, 1, -1], "binomial", ["-1", "1"]],
    [[3, 10, 3, 10], "gaussian", undefined],
    [times(20, (i) => (i % 3 ? 10 : 3)), "binomial", ["3", "10"]],
    [times(9, (i) => "abc"[i % 3]), "multinomial", ["a", "b", "c"]],
    [[1, 2, 3, 1], "gaussian", undefined],
  ])("of %j is %s", async (target, family, labels) => {
    expect(await fitColumns({ x: times(target.length, Math.cos), y: target }, { lambda: 1 })).toMatchObject({
      family,
      labels,
    });
  });

  test("cannot be guessed for mostly unique text", async () => {
    await expect(fitColumns({ x, y: times(60, (i) => `n${i}`) })).rejects.toThrow(/unique/);
  });
});

describe("polynomials", () => {
  const { x0: a, x1: b } = normalColumns({ rows: 60, columns: 2 });
  const columns = { a: a.map((value) => 10 + value), b, g: cycle("p", "q") };
  columns.y = columns.a.map((v, i) => 4 - v + 0.5 * v * v + 2 * v * b[i] + 3 * (i % 2) * b[i]);

  test.each(["legendre", "orthonormal", "monomial"])("in the %s basis come back as ordinary powers", async (basis) => {
    const result = await fitColumns(columns, { degree: 2, interactions: true, basis, lambda: 0 });
    const expected = { a: -1, "a^2": 0.5, b: 0, "b^2": 0, "g=q": 0, "a*b": 2, "a*g=q": 0, "b*g=q": 3 };
    expect(Object.keys(coefficientsOf(result))).toEqual(Object.keys(expected));
    expectClose(
      [result.equations[0].intercept, ...Object.values(coefficientsOf(result))],
      [4, ...Object.values(expected)],
    );
  });

  test("a column may have its own degree", async () => {
    expect(await termsOf({ a, b }, { degrees: { a: 3 } })).toEqual(["P1(a)", "P2(a)", "P3(a)", "b"]);
    await expect(termsOf({ a, g: cycle("p", "q") }, { degrees: { g: 2 } })).rejects.toThrow(/"g" cannot have degree 2/);
  });

  test("beyond the training range, higher terms stay level unless told to go on", async () => {
    const t = times(21, (i) => i / 10 - 1);
    const result = await fitColumns({ t, y: t.map((v) => v + v * v) }, { degree: 2, lambda: 1e-9 });
    const held = predictColumns(result, { t: [3, 0] });
    expectClose(held.prediction, [3 + 1, 0], 1e-6);
    expect(held.notes.join()).toMatch(/beyond the training range in 1 row/);
    expectClose(predictColumns(result, { t: [3] }, { extrapolate: true }).prediction, [3 + 9], 1e-6);
  });

  test("a given range is that of the basis, in every fold, and the polynomial is followed up to its ends", async () => {
    const t = times(21, (i) => 4 + i / 10);
    const columns = { t, y: t.map((v) => (3 * (v / 5 - 1) ** 2 - 1) / 2) };
    const result = await fitColumns(columns, { degree: 2, ranges: { t: [0, 10] }, lambda: 1e-12, folds: 3 });
    expectClose(
      result.terms.map(({ coefficient }) => coefficient),
      [0, 1],
    );
    expect(result.validation.score.mean).toBeLessThan(1e-15);
    expectClose(predictColumns(result, { t: [0, 10, 20] }).prediction, [1, 1, 1]);
  });

  test.each([
    [{ a: [0, 1] }, /gives "a" 0 to 1, but its values run from -/],
    [{ a: [9, -9] }, /`ranges` must be names, each with a low and a higher end/],
    [{ colour: [0, 1] }, /"colour" cannot have a range/],
    [{ size: [0, 1] }, /"size"/],
  ])("the ranges %j are refused", (ranges, message) =>
    expect(fitColumns(mixedColumns(), { degree: 2, ranges })).rejects.toThrow(message),
  );

  test("too many are refused with their count", async () => {
    const wide = normalColumns({ rows: 5, columns: 100 });
    await expect(fitColumns(wide, { degree: [1, 4], interactions: true })).rejects.toThrow(/4,598,125 columns/);
  });
});

describe("storage", () => {
  test("a category of many levels stays sparse, and its effects are found", async () => {
    const rows = 30_000;
    const table = tableFromColumns({
      shop: times(rows, (i) => `s${i % 2500}`),
      y: times(rows, (i) => (i % 2500 === 7 ? 5 : Math.sin(i) / 100)),
    });
    const options = { target: "y", lambda: 1e-3 };
    expect(makeRecipe(studyTable(table, options).plan, { degree: 1, penalty: "lasso" }, options).storage).toBe(
      "sparse",
    );
    expect((await fitModel(table, options)).model.terms.map(({ name }) => name)).toEqual(["shop=s7"]);
  });

  test("a LIBSVM table gives the model of its dense twin, and a new file may be narrower or wider", async () => {
    const random = seededRandom(2);
    const rows = times(80, () => times(6, () => (random.uniform() < 0.3 ? random.normal() : 0)));
    const label = rows.map((row) => row[0] - row[5] + random.normal() / 4);
    const text = rows.map((row, i) => [label[i], ...row.flatMap((v, j) => (v ? [`${j + 1}:${v}`] : []))].join(" "));
    const dense = { label, ...Object.fromEntries(times(6, (j) => [j + 1, rows.map((row) => row[j])])) };
    const sparse = await fitModel(await readTable(text.join("\n")), { target: "label" });
    const twin = await fitColumns(dense, { target: "label" });
    expectClose(Object.values(coefficientsOf(sparse)), Object.values(coefficientsOf(twin)));
    const few = await fitModel(await readTable(text.join("\n")), { target: "label", lambda: 0.15 });
    expect(few.model.columns.map(({ name }) => name)).toEqual(["1", "6"]);
    expectClose(
      predictColumns(few, dense).prediction,
      predictColumns(await fitColumns(dense, { target: "label", lambda: 0.15 }), dense).prediction,
    );
    const { intercept, coefficients } = sparse.equations[0];
    for (const line of ["0 1:2\n", "0 1:2 9:5\n"]) {
      const { prediction } = predict(sparse.model, await readTable(line, { format: "libsvm" }));
      expectClose(prediction, [intercept + 2 * coefficients[0][1]]);
    }
  });
});

test("a log target is predicted in its own units, without bias", async () => {
  const { x0, y: logs } = normalColumns({ rows: 20_000, columns: 1, signal: ([v]) => 2 + v / 2 });
  const result = await fitColumns({ x0, y: logs.map(Math.exp) }, { logTarget: true, lambda: 0 });
  const ratios = predictColumns(result, { x0: [-1, 0, 1] }).prediction.map(
    (v, k) => v / Math.exp(2 + (k - 1) / 2 + 0.5),
  );
  expectClose(ratios, [1, 1, 1], 0.03);
  await expect(fitColumns({ x: [1, 5, 2], y: [3, 0, 2] }, { logTarget: true })).rejects.toThrow(/row 2.*above 0/);
});

test("importance is the size of a coefficient times its column's standard deviation", async () => {
  const columns = mixedColumns();
  const [term] = (await fitColumns(columns, { lambda: 0.05 })).terms;
  const sd = Math.sqrt(mean(columns.a.map((v) => (v - mean(columns.a)) ** 2)));
  expect(term.importance).toBeCloseTo(Math.abs(term.coefficient) * sd, 12);
});

test("one outlier does not scale every prediction of a robust fit to a log target", async () => {
  const { x0, y: logs } = normalColumns({ rows: 200, columns: 1, signal: ([v]) => v, noise: 0.2 });
  const { model } = await fitColumns({ x0, y: logs.map(Math.exp).with(0, 1e9) }, { logTarget: true, family: "huber" });
  expect(model.smearing).toBeCloseTo(Math.exp(0.02), 1);
});

test.each([
  ["numbers too large to square", { x: x.map((v) => v * 1e200), y }, {}, /column "x" reaches 1e\+200/],
  ["powers too large to square", { x: x.map((v) => v * 1e6), y }, { degree: 30, basis: "monomial" }, /"x".*power 30/],
  [
    "a fold for each of many rows",
    normalColumns({ rows: 6000, columns: 1 }),
    { split: "leave-one-out" },
    /6,000 folds/,
  ],
  ["differences of one term", { x, y }, { penalty: "first-differences" }, /the model has 1/],
  ["a table without features", { id: times(60, (i) => i), y }, {}, /no column is left.*"id"/],
])("refuses %s", async (_, columns, options, message) => {
  await expect(fitColumns(columns, options)).rejects.toThrow(message);
});

test("shrinkage does not bias the predictions of a log target", async () => {
  const { x0, y: logs } = normalColumns({ rows: 20_000, columns: 1, signal: ([v]) => v, noise: 0.5 });
  const result = await fitColumns({ x0, y: logs.map(Math.exp) }, { logTarget: true, lambda: 0.4 });
  expectClose([mean(predictColumns(result, { x0 }).prediction) / Math.exp(1.25 / 2)], [1], 0.03);
});
