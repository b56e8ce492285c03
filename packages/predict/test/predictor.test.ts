import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { predictor } from "../src/index.js";
import { parseModel } from "../src/internal.js";
import { linksByDefinition } from "./support/definition.js";
import { BLANK, randomCase } from "./support/random-model.js";

const failing = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

const RENT = {
  ...BLANK,
  columns: [
    { name: "area", type: "number", indicator: false, fill: 60, range: [20, 120] },
    { name: "floor", type: "number", indicator: true, fill: 2 },
    { name: "district", type: "category", indicator: false, levels: ["1.1", "1.10", "hills"] },
  ],
  intercepts: [100],
  terms: [
    { name: "area", factors: [{ kind: "value", column: "area" }], coefficients: [10] },
    { name: "floor=missing", factors: [{ kind: "missing", column: "floor" }], coefficients: [-7] },
    {
      name: "1.10",
      factors: [{ kind: "level", column: "district", labels: ["1.10"], share: 0.25 }],
      coefficients: [40],
    },
  ],
  readings: [["district", { type: "text" }]],
  residuals: { count: 9, sizes: [1, 2, 3, 4, 5, 6, 7, 8, 900], bounds: [0, Number.MAX_VALUE] },
};
const FLAT = { area: 70, floor: 1, district: "hills" };

describe.each([...Array(30).keys()])("random model %i", (seed) => {
  const { model: drawn, rows: all } = randomCase(seed, { text: true, terms: 20 });
  const model = { ...drawn, missing: "mean" };
  const rows = all.filter(({ years = 1 }) => years > 0);
  const results = predictor(model, { reasons: 2 })(rows);
  const parts = (result) =>
    (model.targets ?? [undefined]).map((name) => (key) => (name ? result[key][name] : result[key]));

  test("has the η that docs/model-file.md defines, which its reasons add up to", () => {
    for (const [row, result] of results.entries()) {
      const links = linksByDefinition(model, rows[row]);
      for (const [t, field] of parts(result).entries()) {
        expect(field("link")).toBeCloseTo(model.link === "softmax" ? Math.max(...links) : links[t], 9);
        const [first, second] = field("reasons").map(({ contribution }) => contribution);
        expect(Math.abs(first)).toBeGreaterThanOrEqual(Math.abs(second));
        expect(field("baseline") + first + second + field("rest")).toBeCloseTo(field("link"), 9);
      }
    }
  });

  test("predicts a row alone from its file as in a batch, in plain JSON", () => {
    const text = JSON.stringify(parseModel(model));
    const alone = rows.slice(0, 5).map((row) => JSON.stringify(predictor(text, { reasons: 2 })(row)));
    expect(alone).toEqual(results.slice(0, 5).map((result) => JSON.stringify(result)));
  });
});

describe("an object", () => {
  const predict = predictor(RENT);

  test.each([
    ["with plain cells", FLAT, { prediction: 800 }],
    [
      "with a BigInt, a numeric string and other keys",
      { area: 70n, floor: "1", district: " HILLS", id: {} },
      { prediction: 800 },
    ],
    ["with a Decimal", { ...FLAT, area: { toJSON: () => "70.5" } }, { prediction: 805 }],
    ["with a key in another case", { Area: 70, floor: 1, district: "hills" }, { prediction: 800 }],
    ["with a label that looks like a number", { ...FLAT, district: "1.10" }, { prediction: 840 }],
    ["without a key that had gaps", { area: 70, district: "hills" }, { prediction: 793 }],
    ["with null", { ...FLAT, area: null }, { prediction: 700 }],
    ["with an unseen level", { ...FLAT, district: "moon" }, { prediction: 810, unseen: ["district"] }],
    ["with a far value", { ...FLAT, area: 7000 }, { prediction: 70_100, outside: ["area"] }],
  ])("%s is read", (_, row, expected) => expect(predict(row)).toStrictEqual(expected));

  test.each([
    [{ id: 1, aera: 70, rooms: 2, district: "hills" }, "no-such-column", /"area" is absent. The nearest key is "aera"/],
    [{ ...FLAT, area: "large" }, "unreadable-cell", /"area" is "large"/],
    [{ ...FLAT, district: ["hills"] }, "unreadable-cell", /"district" is an object/],
    [[FLAT, null], "bad-row", /row 2/],
    [undefined, "bad-row", /must be an object/],
  ])("%j is refused", (row, code, message) => expect(() => predict(row)).toThrow(failing(code, message)));
});

describe("options", () => {
  const classes = {
    ...BLANK,
    link: "logit",
    labels: ["false", "true"],
    labelType: "boolean",
    intercepts: [-1],
    cutoff: 0.2,
  };
  const survival = {
    ...BLANK,
    link: "log",
    intercepts: [Math.LN2],
    strata: "ward",
    readings: [["ward", { type: "text" }]],
    baseline: [
      { stratum: "east", times: [2, 5], hazards: [0.1, 0.4] },
      { stratum: "west", times: [1], hazards: [1] },
    ],
  };

  test("an interval keeps to the target's range, and leaves out a far row", () => {
    expect(predictor(RENT, { interval: 0.8 })(FLAT)).toEqual({ prediction: 800, lower: 792, upper: 808 });
    const wide = predictor(RENT, { interval: 0.9 });
    expect(wide([{ ...FLAT, area: 7000 }, FLAT])).toMatchObject([
      { lower: null, upper: null },
      { lower: 0, upper: 1700 },
    ]);
  });

  test("reasons start from the average row", () => {
    const { reasons, rest, baseline } = predictor(RENT, { reasons: 1 })(FLAT);
    expect([reasons, rest, baseline]).toEqual([[{ column: "area", contribution: 100 }], -10, 710]);
  });

  test("a cutoff overrules the saved one, and leaves the probabilities", () => {
    const [saved, given] = [{}, { cutoff: 0.3 }].map((options) => predictor(classes, options)({}));
    expect([saved.prediction, given.prediction]).toEqual([true, false]);
    expect(given.probabilities).toEqual(saved.probabilities);
  });

  test("survival steps down at each event of the row's stratum", () => {
    const { prediction, survival: chances } = predictor(survival, { at: [1, 2, 9] })({ ward: "east" });
    expect([prediction, chances]).toEqual([2, { 1: 1, 2: Math.exp(-0.2), 9: Math.exp(-0.8) }]);
    expect(() => predictor(survival, { at: [1] })({ ward: "north" })).toThrow(failing("unseen-level", /"north"/));
  });

  test.each([
    [RENT, { cutoff: 0.5 }, /`cutoff` is for two classes/],
    [RENT, { at: [1] }, /`at` is for survival/],
    [RENT, { interval: 90 }, /`interval`: expected a number between 0 and 1/],
    [RENT, { reason: 3 }, /`reason` is unknown.*reasons/],
    [classes, { interval: 0.9 }, /numeric targets/],
  ])("%# are refused", (model, options, message) =>
    expect(() => predictor(model, options)).toThrow(failing("bad-option", message)),
  );
});

test.each([
  [undefined, "not-a-model", /not a Shrinkfit model/],
  [{ model: RENT }, "not-a-model", /lacks "format"/],
  [{ ...RENT, version: 3 }, "newer-model", /upgrade/],
  [
    { ...RENT, terms: [{ ...RENT.terms[0], coefficients: [null] }] },
    "damaged-model",
    /at terms.0.coefficients.0: expected a number/,
  ],
  [{ ...RENT, columns: RENT.columns.slice(1) }, "damaged-model", /term "area"/],
])("bad model %# is refused", (model, code, message) => {
  for (const load of [predictor, parseModel]) expect(() => load(model)).toThrow(failing(code, message));
});

test("the built package is one file under 10 kB gzipped, which compiles no code", () => {
  const source = readFileSync(new URL("../dist/index.js", import.meta.url), "utf8");
  expect(gzipSync(source).length).toBeLessThan(10_000);
  expect(source).not.toMatch(/\bimport\b|WebAssembly|\beval\b|Function\(/);
});
