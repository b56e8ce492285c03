import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readTable, tableFromColumns } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";
import { seededRandom } from "@shrinkfit/validation";
import { expect } from "vitest";
import { fitModel, parseModel, predict, serializeModel } from "../src/index.js";

export const dataFolder = new URL("../../../../shared/data/", import.meta.url);
export const hasData = existsSync(dataFolder);

export async function readData(name, options) {
  return readTable(await openFile(fileURLToPath(new URL(name, dataFolder))), options);
}

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));
export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const reloaded = (model) => parseModel(serializeModel(model));
export const coefficientsOf = (result) => Object.fromEntries(result.equations[0].coefficients);
export const keptIn = (result) => result.terms.filter((term) => term.coefficient !== 0).map((term) => term.name);
export const pickRows = (columns, rows) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, rows.map((row) => values[row])]));

export function fitColumns(columns, options) {
  return fitModel(tableFromColumns(columns), { target: "y", ...options });
}

/** The predictions of a model that has been saved and loaded. */
export function predictColumns(result, columns, options) {
  return predict(reloaded(result.model), tableFromColumns(columns), options);
}

export function expectClose(actual, expected, tolerance = 1e-7) {
  expect(actual.length).toBe(expected.length);
  Array.from(expected).forEach((value, i) => {
    expect(Math.abs(actual[i] - value), `entry ${i}: ${actual[i]} against ${value}`).toBeLessThanOrEqual(
      tolerance * Math.max(1, Math.abs(value)),
    );
  });
}

/** Columns x0, x1, … of standard normal draws, and y = `signal(row)` + noise. */
export function normalColumns({ rows, columns, signal = () => 0, noise = 1, seed = 1 }) {
  const random = seededRandom(seed);
  const x = times(rows, () => times(columns, random.normal));
  const named = times(columns, (j) => [`x${j}`, x.map((row) => row[j])]);
  return { ...Object.fromEntries(named), y: x.map((row) => signal(row) + noise * random.normal()) };
}

/** Numbers with gaps, a category with gaps, and a target that suits the family. Only `a` and `colour` matter. */
export function mixedColumns({ rows = 150, family = "gaussian", seed = 1 } = {}) {
  const random = seededRandom(seed);
  const [a, b, c] = times(3, () => times(rows, random.normal));
  const shade = times(rows, () => Math.floor(3 * random.uniform()));
  const link = a.map((value, i) => value + 0.8 * (shade[i] - 1));
  const draw = {
    binomial: (eta) => (random.uniform() < 1 / (1 + Math.exp(-2 * eta)) ? "yes" : "no"),
    multinomial: (eta) => ["low", "mid", "top"][Math.min(2, Math.max(0, Math.round(1 + eta + 0.7 * random.normal())))],
    poisson: (eta) => Math.floor(Math.exp(1 + eta / 2) * 2 * random.uniform()),
    cox: (eta) => -Math.exp(-eta) * Math.log(random.uniform()),
    gamma: (eta) => -Math.exp(eta / 2) * Math.log(random.uniform() * random.uniform()),
  }[{ "negative-binomial": "poisson", tweedie: "poisson" }[family] ?? family];
  return {
    a,
    b: b.map((value, i) => (i % 11 === 3 ? null : 50 + 10 * value)),
    c,
    colour: shade.map((code, i) => (i % 17 === 5 ? null : ["blue", "green", "red"][code])),
    y: link.map(draw ?? ((eta) => eta + 0.5 * random.normal())),
    ...(family === "cox" && { ended: times(rows, (i) => i % 5 > 0) }),
  };
}

/** The options that fit `mixedColumns` with a family. */
export const withFamily = (family) => ({ family, event: family === "cox" ? "ended" : undefined });
