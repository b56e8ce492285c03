// Published results on public data, which is not part of the repository.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { evaluate, fitModel, readOptions, summarize } from "../src/index.js";
import { coefficientsOf, dataFolder, hasData, readData } from "./helpers.js";

const fitFile = async (name, options) => fitModel(await readData(name), options);

describe.skipIf(!hasData)("public tables", () => {
  test("Hitters at λ = 10 has glmnet's coefficients", async () => {
    const summary = summarize(await fitFile("Hitters.csv", { target: "Salary", lambda: 10 }));
    const expected = {
      Hits: 2.0092402,
      Walks: 2.2589426,
      CHmRun: 0.0274835,
      CRuns: 0.2146278,
      CRBI: 0.4129661,
      "League=N": 18.7289617,
      "Division=W": -115.2933325,
      PutOuts: 0.2357425,
      Errors: -0.7891703,
    };
    expect(summary).toMatchObject({
      family: "gaussian",
      lambda: 10,
      converged: true,
      rows: { used: 263, dropped: 59 },
    });
    expect(summary.intercept).toBeCloseTo(-1.3243236, 6);
    expect(Object.keys(summary.coefficients)).toHaveLength(19);
    for (const [name, value] of Object.entries(summary.coefficients)) {
      if (name in expected) expect(value).toBeCloseTo(expected[name], 6);
      else expect(value).toBe(0);
    }
  });

  test("on Hitters, degree 6 cross-validates better than a line", async () => {
    const { search } = await fitFile("Hitters.csv", { target: "Salary", degree: [1, 6] });
    expect(Math.abs(Math.sqrt(search[0].mean) - 340)).toBeLessThan(15);
    expect(search[1].mean).toBeLessThan(0.9 * search[0].mean);
  });

  test("Ames needs only its target", async () => {
    const result = await fitFile("ames_train.csv", { target: "SalePrice" });
    expect(result).toMatchObject({ converged: true, rows: { used: 1460, dropped: 0 }, warnings: [] });
    expect(Math.abs(Math.sqrt(result.validation.score.mean) - 32_800)).toBeLessThan(2000);
    expect(result.columns[0]).toMatchObject({ name: "Id", role: "left out" });
  });

  test("SAheart has the book's logistic regression", async () => {
    const result = await fitFile("SAheart.csv", { target: "chd", drop: ["adiposity", "typea"], lambda: 0 });
    const printed = Object.entries(coefficientsOf(result)).map(([name, value]) => `${name} ${value.toFixed(3)}`);
    expect(result.equations[0].intercept).toBeCloseTo(-4.13, 3);
    expect(printed.join(", ")).toBe(
      "sbp 0.006, tobacco 0.080, ldl 0.185, famhist=Present 0.939, obesity -0.035, alcohol 0.001, age 0.043",
    );
  });

  test("penguins' species are told apart", async () => {
    const result = await fitFile("penguins.csv", { target: "species", measure: "misclassification" });
    expect(result.labels).toEqual(["Adelie", "Chinstrap", "Gentoo"]);
    expect(result.validation.score.mean).toBeLessThan(0.02);
  });

  test.each([
    ["golub_train.csv", "golub_test.csv", { target: "aml" }, 5 / 34],
    ["a9a", "a9a.t", { target: "label", lambda: 5e-4 }, 0.152],
  ])("a model of %s carries over to %s", async (train, held, options, error) => {
    const { model } = await fitFile(train, options);
    expect(evaluate(model, await readData(held, readOptions(model))).measures.misclassification).toBeLessThanOrEqual(
      error,
    );
  });
});

describe.skipIf(!hasData)("NIST's certified coefficients at λ = 0", () => {
  test.each([
    ["Norris", {}, 8],
    ["Pontius", { degree: 2 }, 8],
    ["NoInt1", { intercept: false }, 8],
    ["NoInt2", { intercept: false }, 8],
    ["Filip", { degree: 10 }, 12],
    ["Longley", {}, 8],
    ["Wampler1", { degree: 5 }, 8],
    ["Wampler2", { degree: 5 }, 8],
    ["Wampler3", { degree: 5 }, 8],
    ["Wampler4", { degree: 5 }, 8],
    ["Wampler5", { degree: 5 }, 7],
  ])("%s", async (name, options, digits) => {
    const text = readFileSync(new URL(`nist/${name}.dat`, dataFolder), "utf8");
    const certified = Array.from(text.matchAll(/^\s+B\d+\s+(\S+)/gm), (match) => Number(match[1]));
    const table = await readData(`nist/${name}.dat`, { skip: 60 });
    const [{ intercept, coefficients }] = (await fitModel(table, { target: "1", lambda: 0, ...options })).equations;
    const found = [...(options.intercept === false ? [] : [intercept]), ...coefficients.map(([, value]) => value)];
    expect(found).toHaveLength(certified.length);
    const worst = Math.max(...found.map((value, k) => Math.abs(value / certified[k] - 1)));
    expect(-Math.log10(worst)).toBeGreaterThanOrEqual(digits);
  });
});
