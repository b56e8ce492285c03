import { tableFromColumns } from "@shrinkfit/tables";
import { seededRandom } from "@shrinkfit/validation";
import { describe, expect, test } from "vitest";
import { fitModel, predict, tuneModel } from "../src/index.js";
import { fitModelStream } from "../src/stream/index.js";
import { mean, reloaded, times } from "./helpers.js";

/** Rows of three numbers from −2 to 2 and a group, with a target made from them. */
function rowsOf(count, target, seed = 1) {
  const random = seededRandom(seed);
  return times(count, () => {
    const [a, b, c] = times(3, () => 4 * random.uniform() - 2);
    const row = { a, b, c, group: "pqr"[Math.floor(3 * random.uniform())] };
    const made = target(row, random);
    return { ...row, ...(typeof made === "object" ? made : { y: made }) };
  });
}

const tableOf = (rows) =>
  tableFromColumns(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
const csvOf = (rows) => new Blob([[Object.keys(rows[0]), ...rows.map(Object.values)].join("\n")]);
const predicted = ({ model }, rows) => Array.from(predict(reloaded(model), tableOf(rows)).prediction);
const squaredError = (result, rows) => mean(predicted(result, rows).map((value, i) => (value - rows[i].y) ** 2));
const namesIn = ({ shapes }) => shapes.parts.map(({ name }) => name);
const codesIn = ({ notices }) => notices.map(({ code }) => code);
const auto = (rows, options) => fitModel(rows, { target: "y", auto: true, ...options });

const bent = ({ a, b, group }, { normal }) => a * a + (group === "p" ? b : -b) + 0.3 * normal();
const sweep = (column, from, to) =>
  times(81, (k) => ({ a: 0, b: 1, c: 0, group: "p", [column]: from + ((to - from) * k) / 80 }));

describe("named curves and pairs", () => {
  const rows = rowsOf(400, bent);
  const options = { target: "y", curves: ["a"], pairs: [["b", "group"]] };

  test("come near the noise, stay level beyond the range, and stream to the same model", async () => {
    const result = await fitModel(rows, options);
    expect(squaredError(result, rowsOf(500, bent, 2))).toBeLessThan(0.12);
    expect(new Set(predicted(result, sweep("a", 2, 50))).size).toBe(1);
    const streamed = predicted(await fitModelStream([csvOf(rows)], options), rows);
    for (const [i, value] of predicted(result, rows).entries()) expect(streamed[i]).toBeCloseTo(value, 4);
  });

  test("have shapes that add up to the prediction", async () => {
    const result = await fitModel(rows, options);
    const { axes, values } = result.shapes.parts.find(({ name }) => name === "a");
    const along = predicted(
      result,
      axes[0].points.map((a) => ({ a, b: 0, c: 0, group: "p" })),
    );
    for (const [k, value] of values[0].entries()) expect(value - values[0][0]).toBeCloseTo(along[k] - along[0], 9);
  });

  test.each([{}, { auto: true }])("keep their direction against the data, with %o", async (more) => {
    const result = await fitModel(rows, { target: "y", increasing: ["a"], decreasing: ["b"], ...more });
    const steps = (column) =>
      predicted(result, sweep(column, -3, 3)).map((value, k, all) => value - all[Math.max(k - 1, 0)]);
    expect(Math.min(...steps("a"))).toBeGreaterThan(-1e-12);
    expect(Math.max(...steps("a"))).toBeGreaterThan(0.01);
    expect(Math.max(...steps("b"))).toBeLessThan(1e-12);
  });

  test("refuse what cannot hold", async () => {
    await expect(fitModel(rows, { target: "y", curves: ["group"] })).rejects.toThrow("is a category");
    await expect(fitModel(rows, { ...options, increasing: ["b"] })).rejects.toThrow("would not stay");
  });
});

describe("auto", () => {
  test("finds a curve and a pair, and its error holds on new rows", async () => {
    const { result, at } = await tuneModel(rowsOf(600, bent), { target: "y", auto: true, details: true });
    const fresh = squaredError(result, rowsOf(2000, bent, 2));
    expect(namesIn(result).slice(0, 2).sort()).toEqual(["a", "b × group"]);
    expect(fresh).toBeLessThan(0.11);
    expect(result.validation.score.mean / fresh).toBeCloseTo(1, 0);
    expect(result.shapes.straightLine.mean).toBeGreaterThan(2);
    expect(squaredError(at(300 * result.lambda), rowsOf(2000, bent, 2))).toBeGreaterThan(fresh);
  });

  test("is no better than an intercept on pure noise", async () => {
    const ratios = [];
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      const { validation } = await auto(rowsOf(200, (_, { normal }) => normal(), seed));
      ratios.push(validation.score.mean / validation.baseline.mean);
    }
    expect(mean(ratios)).toBeGreaterThan(0.985);
  });

  test("gives the plain fit when the truth is straight", async () => {
    const rows = rowsOf(300, ({ a, b }, { normal }) => a - 2 * b + normal());
    expect((await auto(rows)).equations).toEqual((await fitModel(rows, { target: "y" })).equations);
  });

  test("takes a log link where effects multiply, unless the family is given", async () => {
    const rows = rowsOf(400, ({ a, b, c }, { normal }) => Math.exp(0.6 * (a + b + c) + 0.05 * normal()));
    expect((await auto(rows)).model.link).toBe("log");
    expect((await auto(rows, { family: "gaussian" })).model.link).toBe("identity");
  });

  test("tells codes from amounts", async () => {
    const effects = times(40, seededRandom(9).normal);
    const target = (_, { uniform, normal }) => {
      const [store, size] = times(2, () => Math.floor(40 * uniform()));
      return { store, size, y: 2 * effects[store] + Math.sqrt(size) + 0.3 * normal() };
    };
    const result = await auto(rowsOf(800, target));
    const types = Object.fromEntries(result.model.columns.map(({ name, type }) => [name, type]));
    expect(types).toMatchObject({ store: "category", size: "number" });
    expect(squaredError(result, rowsOf(500, target, 2))).toBeLessThan(0.15);
  });

  const signal = ({ a, b }) => a * a - 1.3 + 0.3 * b;
  const amount = (row, { normal }) => signal(row) + 0.5 * normal();
  const wait = (row, { uniform }) => -Math.log(uniform()) * Math.exp(-signal(row));
  test.each([
    [
      "classes",
      {},
      (row, random) => ["low", "mid", "high"][Math.min(2, Math.max(0, Math.round(amount(row, random) + 1)))],
    ],
    ["counts", { family: "negative-binomial" }, (row, random) => Math.floor(3 / Math.sqrt(wait(row, random) + 0.01))],
    [
      "survival",
      { family: "cox", event: "ended" },
      (row, random) => ({ y: wait(row, random), ended: +(random.uniform() < 0.8) }),
    ],
    ["a quantile", { family: "quantile", tau: 0.8 }, amount],
    ["a robust loss", { family: "huber" }, amount],
    ["several targets", { target: ["y", "z"] }, (row, random) => ({ y: amount(row, random), z: -amount(row, random) })],
    ["a given penalty", { penalty: "lasso" }, amount],
    ["a log target", { logTarget: true }, (row, random) => Math.exp(amount(row, random))],
    [
      "weights and gaps",
      { weights: "w" },
      (row, random) => ({ y: amount(row, random), w: Math.floor(3 * random.uniform()), b: row.c > 1 ? null : row.b }),
    ],
    [
      "groups",
      { groupColumn: "id" },
      (row, random) => ({ y: amount(row, random), id: Math.floor(30 * random.uniform()) }),
    ],
    ["time order", { timeColumn: "c" }, amount],
  ])("finds the curve with %s", async (_, options, target) => {
    const result = await auto(rowsOf(400, target), { details: true, ...options });
    expect(namesIn(result)[0]).toBe("a");
    expect(result.validation.score.mean).toBeLessThan(result.shapes.straightLine.mean);
    expect(reloaded(result.model).terms.length).toBeGreaterThan(0);
  });

  test("chooses on a sample of a stream, and says so", async () => {
    const target = ({ a }, { normal }) => a * a + 0.3 * normal();
    const rows = rowsOf(52_000, target).map(({ a, y }) => ({ a, y }));
    const result = await fitModelStream([csvOf(rows)], { target: "y", auto: true });
    expect(result.rows.used).toBe(52_000);
    expect(codesIn(result)).toContain("chose-on-sample");
    expect(squaredError(result, rowsOf(2000, target, 2))).toBeLessThan(0.1);
  });

  test("screens the columns when there are too many for each to have a curve", async () => {
    const many = (row, { normal }) => ({
      ...Object.fromEntries(times(150, (j) => [`x${j}`, normal()])),
      y: row.a ** 2 + 0.3 * normal(),
    });
    const result = await auto(rowsOf(300, many));
    expect(namesIn(result)[0]).toBe("a");
    expect(result.terms.filter(({ name }) => name.startsWith("curve(")).length).toBeLessThanOrEqual(100);
  });

  test("is hinted at by a plain fit only when that misses something", async () => {
    const hints = async (target) =>
      codesIn(await fitModel(rowsOf(400, target), { target: "y" })).includes("auto-may-help");
    expect(await hints(bent)).toBe(true);
    expect(await hints(({ a, b }, { normal }) => a * b + normal())).toBe(true);
    expect(await hints(({ a, b }, { normal }) => a + b + normal())).toBe(false);
  });
});
