import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { csv, LINE, linearRows, sandbox } from "./helpers.js";

const { run, succeed, json, write, read } = sandbox();
const rows = linearRows(150);
write("line.csv", LINE);
write("data.csv", csv(rows));
write("positive.csv", csv(rows.map((row, i) => ({ ...row, y: Math.round(Math.exp(row.y / 5)) + 1, batch: i % 5 }))));

describe.concurrent("fit", () => {
  test("gives the lasso's known answer as JSON", async () => {
    expect(await json("fit line.csv --target y --lambda 0.5 --no-standardize")).toMatchObject({
      family: "gaussian",
      lambda: 0.5,
      intercept: expect.closeTo(1, 9),
      coefficients: { x: expect.closeTo(1.6, 9) },
      converged: true,
      rows: { used: 4, dropped: 0 },
    });
  });

  test("prints results on standard output, and notes on standard error", async () => {
    const { stdout, stderr } = await succeed("fit data.csv --target Y");
    expect(stdout).toMatch(/rows +150 used/);
    expect(stdout).toMatch(/mean squared error +[\d.]+ ± [\d.]+; an intercept alone gives/);
    expect(stdout).toContain("● chosen");
    expect(Array.from(stdout.matchAll(/^ {2}(a|b|kind=high) .*█/gm), (match) => match[1])[0]).toBe("a");
    expect(stderr).toMatch(/^note: Left out "name"/);
    expect((await succeed("fit data.csv --target y --quiet")).stderr).toBe("");
  });

  test("reads standard input, also gzipped", async () => {
    const expected = await json("fit data.csv -t y");
    expect((await json("fit -t y", csv(rows))).coefficients).toEqual(expected.coefficients);
    expect((await json("fit - -t y", gzipSync(csv(rows)))).coefficients).toEqual(expected.coefficients);
  });

  test("prints an equation that reproduces a polynomial far from the origin", async () => {
    const points = [0, 1, 2, 3, 4].map((k) => ({ x: (40426 + k) / 100, y: (k - 2) ** 2 }));
    const { stdout } = await succeed("fit -t y --degree 2 --lambda 0", csv(points));
    const printed = stdout.split("Equation")[1].matchAll(/^ {2}(?:\(intercept\)|x|x\^2) +(\S+)/gm);
    const [constant, linear, square] = Array.from(printed, (match) => Number(match[1]));
    for (const { x, y } of points) expect(constant + linear * x + square * x * x).toBeCloseTo(y, 3);
  });

  test("takes a column whose name holds a comma", async () => {
    const table = 'x,"cost, net",y\n1,5,2\n2,1,4\n3,9,6\n4,2,8\n';
    for (const name of ['"cost, net"', "cost\\, net"]) {
      const { coefficients } = await json(["fit", "-t", "y", "--lambda", "0", "--drop", name], table);
      expect(Object.keys(coefficients)).toEqual(["x"]);
    }
  });

  test("writes a report that needs no other file", async () => {
    await succeed("fit data.csv -t y --report report.html");
    const report = read("report.html");
    expect(report.match(/<svg/g).length).toBeGreaterThanOrEqual(4);
    expect(report).not.toMatch(/<script|<link|\ssrc=/);
  });
});

describe.concurrent("each flag reaches the model", () => {
  const PENALTIES =
    "ridge elastic-net group-lasso mcp scad adaptive-lasso relaxed-lasso l0 best-subset first-differences second-differences";
  test.each(PENALTIES.split(" "))("--penalty %s finds the truth, and its saved model predicts", async (penalty) => {
    const fitted = await json(`fit data.csv -t y --penalty ${penalty} --out ${penalty}.json`);
    expect(fitted.penalty).toBe(penalty);
    expect(Math.abs(fitted.coefficients.a - 3)).toBeLessThan(0.3);
    expect((await json(`evaluate ${penalty}.json data.csv`)).measures.rmse).toBeLessThan(1.2);
  });

  test.each([
    ["--l1-ratio 0.3", { penalty: "elastic-net", l1Ratio: 0.3 }],
    ["--degree 1..2 --l1-ratio 0.2,1", { search: { length: 4 } }],
    ["--degree a=3 --lambda 0", { coefficients: { "a^3": expect.any(Number) } }],
    ["--degree 2 --interactions --basis monomial --lambda 0", { coefficients: { "a*b": expect.any(Number) } }],
    ["--degree 3 --penalty odd-powers --lambda 1e9", { coefficients: { "a^3": expect.closeTo(0, 6) } }],
    ["--size 2", { subset: { size: 2, optimal: true }, nonZeros: 2 }],
    ["--relax 0.5", { penalty: "relaxed-lasso", relax: 0.5 }],
    ["--budget 1 --no-standardize", { coefficients: { a: expect.closeTo(1, 6), b: 0 } }],
    ["--lower 0", { coefficients: { b: 0 } }],
    ["--upper a=1,kind=high=0.5 --lambda 0.001", { coefficients: { a: 1, "kind=high": 0.5 } }],
    ["--penalty-factors junk=0 --lambda 100", { nonZeros: 1, importance: { junk: expect.any(Number) } }],
    ["--no-intercept", { intercept: 0 }],
    ["--lambdas 1,0.1", { lambda: 0.1, validation: { grid: [1, 0.1] } }],
    ["--filter correlation --top 1", { nonZeros: 1, importance: { a: expect.any(Number) } }],
    [
      "--folds 3 --repeats 2 --measure mae",
      { validation: { measure: "mae", description: expect.stringMatching(/^3-fold.*2/) } },
    ],
    ["--split leave-one-out", { validation: { description: expect.stringContaining("leave-one-out") } }],
    ["--test-share 0.3", { validation: { description: expect.stringContaining("hold-out") } }],
    ["--time-column junk", { validation: { description: expect.stringContaining("time-ordered") } }],
    ["--criterion bic", { validation: { criterion: "bic" } }],
    ["--penalty ridge --criterion loo", { validation: { criterion: "loo" } }],
    ["--nested 3", { nested: { folds: 3 } }],
    ["--method fista --lambda 0.1 --iterations 5", { descent: { method: "fista" } }],
    ["--family huber --huber-delta 2", { family: "huber", choices: { family: expect.stringContaining("delta 2") } }],
  ])("%s", async (flags, expected) => {
    expect(await json(`fit data.csv -t y ${flags}`)).toMatchObject(expected);
  });

  test.each([
    ["--family poisson --offset junk", { family: "poisson" }],
    ["--family gamma --weights batch", { family: "gamma" }],
    ["--log-target", { smearing: expect.any(Number) }],
    ["--categorical batch --lambda 0", { coefficients: { "batch=4": expect.any(Number) } }],
    ["--fold-column batch", { validation: { description: expect.stringMatching(/^5-fold.*batch/) } }],
    ["--group-column batch", { validation: { description: expect.stringContaining("grouped") } }],
  ])("%s", async (flags, expected) => {
    expect(await json(`fit positive.csv -t y ${flags}`)).toMatchObject(expected);
  });

  test("--seed changes the folds, and --rule 1se takes a larger λ", async () => {
    const [usual, again, seeded, sparse] = await Promise.all(
      ["", " --threads 1", " --seed 7", " --rule 1se"].map((flags) => json(`fit data.csv -t y${flags}`)),
    );
    expect(again.validation.score.mean).toBeCloseTo(usual.validation.score.mean, 9);
    expect(seeded.validation.mean).not.toEqual(usual.validation.mean);
    expect(sparse.lambda).toBeGreaterThan(usual.lambda);
  });
});

describe.concurrent("bad input gets its cause, and no stack trace", () => {
  test.each([
    ["fit -t y", "", /standard input is empty/],
    ["fit -t y", "x,y\n1,2\n3\n", /row 3 has 1 cell/],
    ["fit -t y", `${"x,y\n"}${"1,2\n".repeat(20)}oops,3\n`, /row 22, column "x": "oops" is not a number.*--na/],
    ["fit -t y", 'x,y\n"1,234",2\n"2,500",4\n', /1234 \(with --decimal \.\) or 1\.234 \(with --decimal ,\)/],
    ["fit -t y --weights w", "x,w,y\n1,1,2\n2,-1,4\n3,1,5\n", /row 3.*"w"/],
    ["fit -t y --missing error", "x,y\n1,2\n,4\n3,5\n", /row 3.*"x"/],
    ["fit -t y --lambda 0", "x,y\n-2,0\n-1,0\n1,1\n2,1\n", /separable/],
    ["fit", LINE, /--target.*"x", "y"/],
    ["fit -t yy", LINE, /no column "yy".*"y"/],
    ["fit -t y --lamda 1", LINE, /unknown option '--lamda'\n.*--lambda/],
    ["fit -t y --lambda 1,5", LINE, /--lambda.*Expected a number/],
    ["fit -t y --lambda -1", LINE, /--lambda must be/],
    ["fit -t y --degree 3..1", LINE, /Expected a degree/],
    ["fit -t y --degree 2 --ranges x=5", LINE, /Expected NAME=LOW\.\.HIGH/],
    ["fit -t y --lambda 1 --out-of-fold none.csv", "x,y\n1,2.5\n5,4\n3,6\n", /give --folds/],
    ["fit -t y --top 3", LINE, /--filter/],
    ["fit -t y --penalty lasso --l1-ratio 0.5", LINE, /--l1-ratio cannot go with --penalty lasso/],
    ["fit absent.csv -t y", "", /absent\.csv does not exist/],
    ["predict absent.json line.csv", "", /absent\.json does not exist/],
    ["predict line.csv line.csv", "", /line\.csv is not a Shrinkfit model/],
  ])("%s (%#)", async (args, input, cause) => {
    const { code, stdout, stderr } = await run(args, input);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(/^error: /);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

test.concurrent.each(["fit", "predict", "evaluate", "select", "diagnose"])(
  "%s has help with examples",
  async (command) => {
    const { stdout } = await succeed(`${command} --help`);
    expect(stdout).toContain("--json");
    const [options, examples] = stdout.split("Examples:");
    expect(examples).toContain(`shrinkfit ${command} `);
    for (const flag of examples.match(/--[\w-]+/g)) expect(options).toContain(`${flag} `);
  },
);

test("a fit that fails first says how the file was read", async () => {
  const { code, stderr } = await run("fit -t price", "1,2\n2,4\n3,7\n");
  expect(code).toBe(1);
  expect(stderr).toMatch(/^note: The first row holds data.*--header.*\nerror: .*no column "price"/);
});

test("--ranges lets a polynomial continue to the ends that it gives", async () => {
  write("square.csv", "x,y\n-1,1\n0,0\n0.5,0.25\n2,4\n");
  await succeed("fit square.csv -t y --degree 2 --lambda 1e-9 --ranges x=-5..5.5 -o square.json");
  expect(await json("predict square.json", "x\n5\n")).toEqual([{ prediction: expect.closeTo(25, 4) }]);
});

describe("--out-of-fold", () => {
  const lines = (name) =>
    read(name)
      .trim()
      .split("\n")
      .map((line) => line.split(","));

  test("gives the leave-one-out predictions of least squares, under the rows' numbers in the file", async () => {
    await succeed("fit -t y --lambda 0 --split leave-one-out --out-of-fold held.csv", "x,y\n0,0\n9,\n1,1\n2,1\n3,3\n");
    const [header, ...body] = lines("held.csv");
    expect(header).toEqual(["row", "observed", "prediction"]);
    const byHand = [
      [2, 0, -1 / 3],
      [4, 1, 5 / 7],
      [5, 1, 2],
      [6, 3, 5 / 3],
    ];
    expect(body.map((cells) => cells.map(Number))).toEqual(
      byHand.map((cells) => cells.map((v) => expect.closeTo(v, 8))),
    );
  });

  test.each([2, 3])("gives the probabilities of %i classes", async (classes) => {
    const labelled = rows.map(({ a }, i) => ({ x: a + 6 * (i % classes), y: `class-${i % classes}` }));
    await succeed(`fit -t y --out-of-fold held-${classes}.csv`, csv(labelled));
    const [header, ...body] = lines(`held-${classes}.csv`);
    const right = body.filter((cells) => Number(cells[header.indexOf(`probability=${cells[1]}`)]) > 0.5);
    expect(right.length).toBeGreaterThan(0.95 * rows.length);
  });
});
