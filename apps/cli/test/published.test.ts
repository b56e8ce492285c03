import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DATA, expectDigits, sandbox } from "./helpers.js";

const { json, write } = sandbox();
const fit = (file, flags) => json(["fit", join(DATA, file), ...flags.split(" ")]);
const withData = describe.skipIf(!existsSync(DATA)).concurrent;

withData("each public table fits with only its target", () => {
  test.each([
    ["prostate.csv", "-t lpsa --drop id,train", "gaussian", 97],
    ["SAheart.csv", "-t chd", "binomial", 462],
    ["Hitters.csv", "-t Salary", "gaussian", 263],
    ["ames_train.csv", "-t SalePrice", "gaussian", 1460],
    ["winequality-red.csv", "-t quality", "gaussian", 1599],
    ["penguins.csv", "-t species", "multinomial", 344],
    ["penguins.csv", "-t body_mass_g", "gaussian", 342],
    ["bike_hour.csv", "-t cnt --drop casual,registered --family poisson", "poisson", 17379],
    ["golub_test.csv", "-t aml", "binomial", 34],
    ["heart_scale", "-q", "binomial", 270],
    ["lfd/in.dta", "-t 3", "binomial", 35],
    ["lfd/out.dta", "-t 3", "binomial", 250],
    ["lfd/hw4_train.dat", "-t 3", "binomial", 200],
    ["lfd/hw4_test.dat", "-t 3", "binomial", 1000],
  ])("%s %s", async (file, flags, family, used) => {
    const result = await fit(file, flags);
    expect(result).toMatchObject({ family, converged: true, rows: { used } });
    const { score, baseline } = result.validation;
    expect(score.mean < baseline.mean || result.warnings.some((text) => text.includes("no signal"))).toBe(true);
  });

  test.each([
    ["golub_train.csv", "-t aml", "golub_test.csv", 6 / 34],
    ["a9a", "--folds 3", "a9a.t", 0.153],
  ])("%s does well on its test set", async (training, flags, testing, most) => {
    await fit(training, `${flags} --out ${training}.json`);
    const { measures } = await json(["evaluate", `${training}.json`, join(DATA, testing)]);
    expect(measures.misclassification).toBeLessThanOrEqual(most);
  });
});

withData("published results", () => {
  test("Hitters at λ = 10 equals glmnet's", async () => {
    const { intercept, coefficients } = await fit("Hitters.csv", "-t Salary --lambda 10");
    const kept = {
      ...{ Hits: 2.0092402, Walks: 2.2589426, CHmRun: 0.0274835, CRuns: 0.2146278, CRBI: 0.4129661 },
      ...{ "League=N": 18.7289617, "Division=W": -115.2933325, PutOuts: 0.2357425, Errors: -0.7891703 },
    };
    expectDigits(intercept, -1.3243236, 5);
    expect(Object.keys(coefficients).length).toBe(19);
    for (const [name, value] of Object.entries(coefficients)) expectDigits(value, kept[name] ?? 0, 5);
  });

  test("degree 6 cross-validates better than a line on Hitters", async () => {
    const [line, curved] = await Promise.all(
      [1, 6].map((degree) => fit("Hitters.csv", `-t Salary --degree ${degree}`)),
    );
    expect(curved.validation.score.mean).toBeLessThan(line.validation.score.mean);
  });

  test("SAheart's logistic regression equals the book's", async () => {
    const { intercept, coefficients } = await fit("SAheart.csv", "-t chd --drop adiposity,typea --lambda 0");
    const book = {
      sbp: 0.006,
      tobacco: 0.08,
      ldl: 0.185,
      "famhist=Present": 0.939,
      obesity: -0.035,
      alcohol: 0.001,
      age: 0.043,
    };
    expect(intercept).toBeCloseTo(-4.13, 2);
    expect(coefficients).toEqual(
      Object.fromEntries(Object.entries(book).map(([name, value]) => [name, expect.closeTo(value, 3)])),
    );
  });

  test.each([
    ["Norris", "--degree 1", 8],
    ["Pontius", "--degree 2", 8],
    ["NoInt1", "--no-intercept", 8],
    ["NoInt2", "--no-intercept", 8],
    ["Filip", "--degree 10", 12],
    ["Longley", "--degree 1", 8],
    ["Wampler1", "--degree 5", 8],
    ["Wampler2", "--degree 5", 8],
    ["Wampler3", "--degree 5", 8],
    ["Wampler4", "--degree 5", 8],
    ["Wampler5", "--degree 5", 7],
  ])("NIST's %s (%s) has %i certified digits", async (name, flags, digits) => {
    const file = `nist/${name}.dat`;
    const certified = Array.from(readFileSync(join(DATA, file), "utf8").matchAll(/^ +B\d+ +(\S+)/gm), (match) =>
      Number(match[1]),
    );
    const { intercept, coefficients } = await fit(file, `--skip 60 -t 1 --lambda 0 ${flags}`);
    // Names such as "2" come first in an object, as the powers of the one column do anyway.
    const found = [...(flags === "--no-intercept" ? [] : [intercept]), ...Object.values(coefficients)];
    expect(found.length).toBe(certified.length);
    for (const [j, value] of found.entries()) expectDigits(value, certified[j], digits);
    expect((await fit(file, "--skip 60 -t 1")).converged).toBe(true);
  });
});

withData("Hitters gives the same model when saved", () => {
  const original = () =>
    readFileSync(join(DATA, "Hitters.csv"), "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.replaceAll('"', "").split(","));
  const save = (rows, separator, spell = (cell) => cell) =>
    `${rows.map((row) => row.map((cell, j) => (/^[\d.]+$/.test(cell) ? spell(cell, rows[0][j]) : cell)).join(separator)).join("\r\n")}\r\n`;
  const comma = (cell) => cell.replace(".", ",");
  const grouped = (cell, mark) => cell.replace(/^(\d+)(\d{3})(?!\d)/, `$1${mark}$2`);
  const blanked = (rows) => rows.map((row) => row.map((cell) => (cell === "NA" ? "" : cell)));
  const totals = (rows) =>
    rows[0].map((_, j) =>
      j === 0 ? "Total" : String(rows.slice(1).reduce((sum, row) => sum + (Number(row[j]) || 0), 0) || ""),
    );
  let expected = null;

  test.each([
    ["as CSV UTF-8", (rows) => `\ufeff${save(blanked(rows), ",")}`],
    ["as Unicode text", (rows) => Buffer.from(`\ufeff${save(rows, "\t")}`, "utf16le")],
    ["in Germany", (rows) => save(blanked(rows), ";", comma)],
    ["in Germany, with thousands set off", (rows) => save(rows, ";", (cell) => grouped(comma(cell), "."))],
    [
      "in France, in euros and Windows-1252",
      (rows) =>
        Buffer.from(
          save(rows, ";", (cell, name) => grouped(comma(cell), "\xa0") + (name === "Salary" ? " \x80" : "")),
          "latin1",
        ),
    ],
    ["in Switzerland", (rows) => save(rows, ";", (cell) => grouped(cell, "'"))],
    ["in dollars", (rows) => save(rows, ",", (cell, name) => `"${name === "Salary" ? "$" : ""}${grouped(cell, ",")}"`)],
    ["with error cells", (rows) => save(rows, ",").replaceAll(",NA,", ",#N/A,")],
    [
      "with a title and totals",
      (rows) => `Salaries in 1987${",".repeat(20)}\r\n\r\n${save([...rows, totals(rows)], ",")}`,
    ],
    ["on an old Mac", (rows) => save(rows, ",").replaceAll("\n", "")],
    ["gzipped", (rows) => gzipSync(save(rows, ","))],
  ])("%s", async (name, spell) => {
    write(name, spell(original()));
    expected ??= fit("Hitters.csv", "-t Salary");
    const { lambda, intercept, coefficients, rows } = await expected;
    expect(await json(["fit", name, "-t", "salary"])).toMatchObject({ lambda, intercept, coefficients, rows });
  });
});
