import { readTable } from "@shrinkfit/tables";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../solvers/test/support/matrices.js";
import { fitModel, parseModel, predict, serializeModel } from "../src/index.js";
import { fitModelStream } from "../src/stream/index.js";
import { cut, makeRecords, otherTargets, toCsv } from "./support/shards.js";

const records = makeRecords();
const files = (texts) => texts.map((text, at) => new File([text], `part-${at}.csv`));
const shards = files(
  cut(records).map((rows, at) => toCsv(rows, at === 1 ? Object.keys(rows[0]).reverse() : undefined)),
);
const table = await readTable(toCsv(records));

function optionsFor(target, more = {}) {
  return { target, family: target, drop: otherTargets(target), weights: "w", offset: "o", foldColumn: "fold", ...more };
}

async function stream(inputs, options, reading) {
  const passes = new Set();
  const result = await fitModelStream(
    inputs,
    { ...options, onProgress: ({ stage }) => stage.startsWith("pass") && passes.add(stage) },
    reading,
  );
  return { ...result, passes: passes.size };
}

function expectSame(found, expected, data = table) {
  expect(found.converged).toBe(true);
  expectClose(Math.log(found.lambda || 1), Math.log(expected.lambda || 1), 1e-8);
  expectClose(found.objective, expected.objective, 1e-9);
  for (const key of ["rows", "labels", "degree", "l1Ratio", "relax", "choices", "warnings", "columns"]) {
    expect(found[key], key).toEqual(expected[key]);
  }
  const unplaced = ({ notes }) => notes.map((note) => note.replace(/^.*row \d+, /, ""));
  expect(unplaced(found)).toEqual(unplaced(expected));
  expectClose(found.validation?.mean ?? [], expected.validation?.mean ?? [], 1e-4);
  expectClose(found.model.residuals?.sizes ?? [], expected.model.residuals?.sizes ?? [], 1e-3);
  const importances = ({ terms }) => terms.map(({ importance }) => importance);
  expectClose(importances(found), importances(expected), 1e-5);
  const saved = parseModel(serializeModel(found.model));
  const learned = ({ columns }) =>
    columns.flatMap(({ fill = [], shares = [], axis }) => [fill, shares, axis?.range ?? []]);
  expectClose(learned(saved), learned(expected.model), 1e-12);
  expectClose(predict(saved, data).link, predict(expected.model, data).link, 1e-6);
}

describe("a streamed model is the one fitted in memory", () => {
  test.each([
    ["gaussian", {}, 2],
    ["binomial", {}, 16],
    ["poisson", {}, 16],
    ["gamma", { penalty: "group-lasso" }, 16],
    ["multinomial", { offset: undefined, l1Ratio: 0.5 }, 18],
    ["huber", { huberDelta: 1.5, l1Ratio: 0.5 }, 24],
    ["gaussian", { foldColumn: undefined, seed: 7, rule: "1se" }, 2],
    ["binomial", { foldColumn: undefined, folds: 3, family: undefined }, 16],
    ["gaussian", { l1Ratio: [0.2, 0.8], lower: { c: 0 }, penaltyFactors: { member: 0 } }, 2],
    // These products depend on each other within a fold, where the lasso alone has many solutions.
    ["gaussian", { degree: 3, interactions: true, l1Ratio: 0.9, tolerance: 1e-11 }, 3],
    ["gaussian", { degree: [1, 2], penalty: ["ridge", "odd-powers"] }, 6],
    ["gaussian", { degree: 2, intercept: false, drop: ["b", ...otherTargets("gaussian")] }, 3],
    ["gaussian", { degree: 2, ranges: { c: [-200, 900] } }, 3],
    // This penalty leaves levels free, and theirs add up to the intercept, so they would have many solutions.
    [
      "gaussian",
      { degree: 2, ranges: { c: [-200, 900] }, penalty: "odd-powers", drop: ["colour", ...otherTargets("gaussian")] },
      3,
    ],
    ["binomial", { degree: 2, ranges: { c: [-200, 900] }, lambda: 0.01, foldColumn: undefined }, 14],
    ["poisson", { degree: 2, extrapolate: true }, 18],
    ["gaussian", { relax: 0.5, measure: "mae" }, 3],
    ["gaussian", { penalty: "mcp" }, 2],
    ["gaussian", { budget: 0.5 }, 2],
    ["gaussian", { missing: "drop" }, 3],
    ["gamma", { family: undefined, logTarget: true }, 4],
    ["gaussian", { lambda: 0, foldColumn: undefined }, 2],
    ["binomial", { lambda: 0.01, foldColumn: undefined, categorical: ["fold"] }, 12],
  ])("%s with %j", async (target, more, passes) => {
    const options = optionsFor(target, more);
    const found = await stream(shards, options);
    expectSame(found, await fitModel(table, { tolerance: target === "gaussian" ? undefined : 1e-11, ...options }));
    expect(found.passes).toBeLessThanOrEqual(passes);
  });

  test("with the same path for a report", async () => {
    const options = optionsFor("gaussian", { details: true });
    const [{ details: found }, { details: expected }] = [await stream(shards, options), await fitModel(table, options)];
    expect(found.path.nonZeros).toEqual(expected.path.nonZeros);
    expectClose(found.path.degreesOfFreedom, expected.path.degreesOfFreedom, 1e-9);
  });

  test("when a column is filled in one fold only", async () => {
    const text = toCsv(records.map((record) => ({ ...record, c: record.fold === 10 ? record.c : "" })));
    const data = await readTable(text);
    expectSame(await stream([text], optionsFor("gaussian")), await fitModel(data, optionsFor("gaussian")), data);
  });

  test("when a later file shows that a column of digits holds codes", async () => {
    const coded = records.map((record, i) => ({ ...record, code: i > 1000 ? `x${i % 2}` : i % 3 }));
    const data = await readTable(toCsv(coded));
    const found = await stream(files(cut(coded).map((rows) => toCsv(rows))), optionsFor("gaussian"));
    expectSame(found, await fitModel(data, optionsFor("gaussian")), data);
    expect(found.passes).toBe(3);
  });

  test("from LIBSVM files, of which one lacks the last feature", async () => {
    const lines = records.map(({ c, o, w }, i) => `${2 * c + o} 1:${c} ${i > 1000 ? `3:${w}` : ""}\n`);
    const data = await readTable(lines.join(""));
    const found = await stream([lines.slice(0, 900).join(""), lines.slice(900).join("")], { target: "label" });
    expectSame(found, await fitModel(data, { target: "label" }), data);
  });

  test("with more distinct ids than are counted, and more rows than are kept", async () => {
    const many = makeRecords(45_000).map(({ a, c, gaussian }, i) => ({ name: `row ${i}`, a, c, gaussian }));
    const found = await stream(
      files(cut(many).map((rows) => toCsv(rows))),
      { target: "gaussian" },
      { chunkCells: 20_000 },
    );
    const expected = await fitModel(await readTable(toCsv(many)), { target: "gaussian" });
    expect(found.columns).toEqual(expected.columns);
    expectClose(found.objective, expected.objective, 1e-10);
    expect(found.outOfFold.rows.length).toBe(10_000);
    expectClose(found.model.residuals.sizes[900], expected.model.residuals.sizes[900], 0.03);
  });
});

describe("a streamed fit refuses", () => {
  const refused = (inputs, more = {}) => expect(fitModelStream(inputs, optionsFor("gaussian", more))).rejects;

  test("a file whose columns differ, by its name", async () => {
    const odd = new File([toCsv(records.map(({ c, ...rest }) => ({ ...rest, z: c })))], "odd.csv");
    await refused([shards[0], odd]).toThrow(
      'the columns of odd.csv differ from those of part-0.csv: it lacks "c" and also has "z"',
    );
  });

  test("a stray cell, by its file, row and column", async () => {
    const stray = new File(
      [toCsv(records.map((record, i) => (i === 40 ? { ...record, c: "oops" } : record)))],
      "stray.csv",
    );
    await refused([shards[0], stray]).toThrow(/stray\.csv, row 42, column "c".*oops/);
  });

  test("a missing cell, when that is an error", () =>
    refused(shards, { missing: "error" }).toThrow(/part-0\.csv, row 5, column "a" is missing/));

  test("a file that changes between passes", async () => {
    const inputs = [...shards];
    const onProgress = ({ stage }) => stage.startsWith("pass 2") && inputs.splice(2, 1, files([toCsv(records)])[0]);
    await refused(inputs, { onProgress }).toThrow(/changed while it was being read/);
  });

  test.each([
    [{ measure: "r2" }, /`measure: r2` needs all the rows/],
    [{ penalty: "best-subset" }, /`penalty: best-subset` needs all the rows/],
    [{ criterion: "bic" }, /`criterion: bic` needs all the rows/],
    [{ nested: true }, /`nested` needs all the rows/],
    [{ family: "gamma", penalty: "scad" }, /only with the gaussian family/],
    [{ family: "huber" }, /needs `huberDelta`/],
    [{ degree: 9, interactions: true }, /too many to stream: the limit is 2,000/],
    [{ foldColumn: "id" }, /over 100 folds/],
  ])("%j", (more, message) => refused(shards, more).toThrow(message));
});
