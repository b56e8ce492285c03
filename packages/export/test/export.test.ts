import { predictor } from "@shrinkfit/predict";
import { describe, expect, test } from "vitest";
import { exportModel } from "../src/index.js";
import { BLANK, expectSame, largeCase, randomCase } from "./support.js";

// The queries and formulas run in real engines in `engines/`.

const load = async (model) =>
  (await import(`data:text/javascript;base64,${Buffer.from(exportModel(model, { to: "js" }).text).toString("base64")}`))
    .default;

function expectAlike(found, expected) {
  if (typeof expected !== "object") return expectSame(found, expected);
  expect(Object.keys(found).sort()).toEqual(Object.keys(expected).sort());
  for (const key of Object.keys(expected)) expectAlike(found[key], expected[key]);
}

function outcomeOf(predict, row) {
  try {
    return predict(row);
  } catch ({ code }) {
    return { code };
  }
}

describe("a module", () => {
  test.each([...Array(30).keys()])("predicts as random model %i does", async (seed) => {
    const { model, rows } = randomCase(seed, { text: true });
    const [found, expected] = [await load(model), predictor(model)];
    for (const row of model.missing === "error" ? rows : [...rows, {}])
      expectAlike(outcomeOf(found, row), outcomeOf(expected, row));
  });

  test("runs with 5,000 terms, on an array", async () => {
    const { model, rows } = largeCase();
    expectAlike((await load(model))(rows), predictor(model)(rows));
  });

  test("keeps a polynomial of degree 40 accurate", async () => {
    const model = {
      ...BLANK,
      columns: [{ name: "x", type: "number", indicator: false, fill: 0, axis: { basis: "legendre", range: [5, 9] } }],
      terms: [{ name: "P40(x)", factors: [{ kind: "polynomial", column: "x", degree: 40 }], coefficients: [1] }],
    };
    const rows = [5, 5.01, 7, 8.3, 9].map((x) => ({ x }));
    expectAlike((await load(model))(rows), predictor(model)(rows));
  });

  test("has no import and no eval, and cannot end a script element", () => {
    for (let seed = 0; seed < 5; seed++) {
      const { text, types } = exportModel(randomCase(seed).model, { to: "js" });
      expect(text).not.toMatch(/\bimport\b|\beval\b|new Function|<\/script/);
      expect(types).toMatch(/export default predict/);
    }
  });
});

describe("an export is refused", () => {
  const { model } = randomCase(0, { text: true, terms: 40 });

  test.each([
    ["for text in SQL", model, { to: "sql" }, "cannot-export", /into words/],
    [
      "for text in a formula",
      { ...model, terms: model.terms.filter(({ factors }) => factors[0].word) },
      { to: "excel" },
      "cannot-export",
      /into words/,
    ],
    ["for a formula that is too long", randomCase(0, { terms: 300 }).model, { to: "excel" }, "cannot-export", /8,192/],
    ["for a sheet that lacks a column", model, { to: "excel", columns: ["id"] }, "cannot-export", /lacks/],
    ["for another target's option", model, { to: "js", table: "t" }, "bad-option", /`table` is for `to: sql`/],
    ["for an unknown target", model, { to: "cobol" }, "bad-option", /sql, js, excel/],
  ])("%s", (_, given, options, code, message) => {
    expect(() => exportModel(given, options)).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
  });
});

test("a formula reads the sheet's own columns", () => {
  const model = {
    ...BLANK,
    intercepts: [1],
    columns: [{ name: "x", type: "number", indicator: false, fill: 3 }],
    terms: [{ name: "x", factors: [{ kind: "value", column: "x" }], coefficients: [-2] }],
  };
  const columns = [...Array(27).keys()].map(String).concat("x");
  expect(exportModel(model, { to: "excel", columns }).text).toBe('=-2*IF(OR($AB2="",$AB2="NA"),3,($AB2*1))+1\n');
});
