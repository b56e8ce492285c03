import { predictor } from "@shrinkfit/predict";
import { expect } from "vitest";
import { BLANK } from "../../predict/test/support/random-model.js";

export { BLANK, randomCase } from "../../predict/test/support/random-model.js";

/** The columns of `shrinkfit predict` for each row, as pairs of a name and a value; nothing for a row that it refuses. */
export function expectedColumns(model, rows) {
  const predict = predictor(model);
  const named = (prefix, values) => (model.labels ?? model.targets).map((key) => [`${prefix}=${key}`, values[key]]);
  return rows.map((row) => {
    try {
      const { prediction, probabilities } = predict(row);
      if (model.targets) return named("prediction", prediction);
      return [["prediction", prediction], ...(probabilities ? named("probability", probabilities) : [])];
    } catch (error) {
      expect(["missing-cell", "bad-offset"]).toContain(error.code);
      return undefined;
    }
  });
}

export function expectSame(found, expected) {
  if (typeof expected !== "number") return expect(found).toBe(expected);
  expect(Math.abs(Number(found ?? Number.NaN) - expected)).toBeLessThanOrEqual(1e-9 * Math.max(1, Math.abs(expected)));
}

/** A model of 5,000 terms and more: 1,500 columns with their gaps, their products, and 1,200 levels. */
export function largeCase() {
  const names = Array.from({ length: 1500 }, (_, j) => `x${j}`);
  const levels = Array.from({ length: 1200 }, (_, k) => `shop ${k}`);
  const value = (column) => ({ kind: "value", column });
  const factors = [
    ...names.map((column) => [value(column)]),
    ...names.map((column) => [{ kind: "missing", column }]),
    ...names.slice(1).map((column, j) => [value(column), value(names[j])]),
    ...levels.map((level) => [{ kind: "level", column: "shop", labels: [level], share: 1 / levels.length }]),
  ];
  const model = {
    ...BLANK,
    columns: [
      ...names.map((name) => ({ name, type: "number", indicator: true, fill: 0.5 })),
      { name: "shop", type: "category", indicator: false, levels },
    ],
    terms: factors.map((own, k) => ({ name: `term ${k}`, factors: own, coefficients: [Math.sin(k + 1)] })),
    readings: [["shop", { type: "text" }]],
  };
  const row = (i) => names.map((name, j) => [name, (i + j) % 7 === 0 ? null : Math.cos(i * j)]);
  return { model, rows: [3, 1199, 5000].map((i) => ({ ...Object.fromEntries(row(i)), shop: `shop ${i}` })) };
}
