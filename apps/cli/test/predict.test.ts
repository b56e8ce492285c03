import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { csv, finished, LINE, linearRows, sandbox } from "./helpers.js";

const { folder, start, run, succeed, json, write, read } = sandbox();
const rows = linearRows(1500);
const cells = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
let fitted = {};

beforeAll(async () => {
  write("data.csv", csv(rows));
  fitted = await json("fit data.csv -t y --out model.json");
  await succeed("fit data.csv -t kind --out classes.json");
  await succeed("fit -t y --lambda 0 --out line.json", LINE);
});

describe.concurrent("predict", () => {
  test("gives the printed equation's value for each row, whatever the order of the columns", async () => {
    const shuffled = rows.map(({ kind, junk, b, a }) => ({ extra: "?", kind, junk, B: b, a }));
    const [header, ...body] = cells((await succeed("predict model.json", csv(shuffled))).stdout);
    expect([header, body.length]).toEqual([["prediction"], rows.length]);
    const { intercept, coefficients: c } = fitted;
    for (const [i, { a, b, junk, kind }] of rows.entries()) {
      expect(Number(body[i][0])).toBeCloseTo(intercept + c.a * a + c.b * b + c.junk * junk + c[`kind=${kind}`], 12);
    }
  });

  test("carries ids through as they are written", async () => {
    const { stdout } = await succeed(
      "predict line.json --id code,prediction",
      'code,prediction,x\n007,1.50,1\n"a,b",NA,2\n',
    );
    expect(stdout).toMatch(/^code,prediction \(input\),prediction\n007,1\.50,[\d.]+\n"a,b",NA,[\d.]+\n$/);
  });

  test("gives the likeliest class, and probabilities that sum to 1", async () => {
    for (const row of await json("predict classes.json data.csv --link")) {
      const shares = ["high", "low", "middle"].map((label) => row[`probability=${label}`]);
      expect(shares[0] + shares[1] + shares[2]).toBeCloseTo(1, 12);
      expect(row[`probability=${row.prediction}`]).toBe(Math.max(...shares));
      expect(Math.log(shares[0] / shares[1])).toBeCloseTo(row["link=high"] - row["link=low"], 8);
    }
  });

  test("a 90% interval covers about 90% of new rows", async () => {
    const fresh = linearRows(5000, 99);
    const predicted = await json("predict model.json --interval 0.9", csv(fresh));
    const covered = predicted.filter(({ lower, upper }, i) => lower <= fresh[i].y && fresh[i].y <= upper);
    expect(Math.abs(covered.length / fresh.length - 0.9)).toBeLessThan(0.025);
  });

  test("notes an unseen level, or refuses it", async () => {
    const table = "a,b,junk,kind\n0,0,0,other\n";
    expect((await succeed("predict model.json", table)).stderr).toMatch(/^note: .*"kind"/);
    expect(await run("predict model.json --unseen error", table)).toMatchObject({ code: 1, stdout: "" });
  });

  test("a blank row never shifts the predictions unnoticed", async () => {
    const alone = await json("predict line.json", 'x\n1\n\n""\n3\n\n');
    expect(alone.map(({ prediction }) => Math.round(prediction))).toEqual([2, 5, 5, 6]);
    expect((await succeed("predict line.json", "x,z\n1,1\n,\n3,1\n")).stderr).toMatch(/Blank rows.*--id/);
    expect((await succeed("predict line.json", "x,z\n1,1\n3,1\n,\n")).stderr).toBe("");
  });

  test("answers before its input ends, and keeps every row and id in order", async () => {
    const lines = Array.from({ length: 400_000 }, (_, i) => `r${i},${i % 1000}\n`);
    const child = start("predict line.json --id id");
    const result = finished(child);
    child.stdin.write(`id,x\n${lines.join("")}`);
    await once(child.stdout, "data");
    child.stdin.end("last,0.5\n");
    const [, ...body] = cells((await result).stdout);
    expect(body.pop()).toEqual(["last", expect.toSatisfy((cell) => Math.abs(cell - 1) < 1e-9)]);
    expect(body.length).toBe(lines.length);
    expect(body.findIndex(([id, value], i) => id !== `r${i}` || !(Math.abs(value - 2 * (i % 1000)) < 1e-9))).toBe(-1);
  });

  test("writes to a file what it would print", async () => {
    await succeed("predict model.json data.csv --out out.csv");
    expect(read("out.csv")).toBe((await succeed("predict model.json data.csv")).stdout);
  });
});

describe.concurrent("evaluate", () => {
  test("scores against the target", async () => {
    const { measures, rows: counts } = await json("evaluate line.json", "x,y\n1,3\n2,1\n3,\n");
    expect(counts).toEqual({ used: 2, dropped: 1 });
    expect(measures).toMatchObject({ mse: expect.closeTo(5, 9), mae: expect.closeTo(2, 9) });
  });

  test("shows a confusion matrix for classes", async () => {
    const { stdout } = await succeed("evaluate classes.json data.csv");
    const counts = /^ {2}high +(\d+) +(\d+) +(\d+)$/m.exec(stdout).slice(1).map(Number);
    expect(counts[0] + counts[1] + counts[2]).toBe(500);
  });
});

describe.concurrent("putting a model to work", () => {
  test("the reasons add up to the link", async () => {
    const [row] = await json("predict model.json --reasons 2", "a,b,junk,kind\n3,-1,0,low\n");
    expect([row.reason1, row.reason2]).toEqual(["a", "b"]);
    expect(row.baseline + row.contribution1 + row.contribution2 + row.rest).toBeCloseTo(row.link, 12);
  });

  test("a far value is named even when quiet, and gets no interval", async () => {
    const { stdout, stderr } = await succeed(
      "predict model.json --interval 0.9 -q",
      "a,b,junk,kind\n0,0,0,low\n900,0,0,low\n",
    );
    expect(cells(stdout).map(([, lower]) => lower === "")).toEqual([false, false, true]);
    expect(stderr).toMatch(/warning: "a" is far outside its training range .* in row 3/);
  });

  test("the output has the format that its name promises, or is refused", async () => {
    await succeed("predict line.json --id x --out p.xlsx", "x\n5\n");
    const [{ x, prediction }] = await json("predict line.json p.xlsx --id x,prediction").then((found) =>
      found.map((row) => ({ x: row.x, prediction: Number(row["prediction (input)"]) })),
    );
    expect([read("p.xlsx").slice(0, 2), x, prediction]).toEqual(["PK", "5", expect.closeTo(10, 9)]);
    await succeed("predict line.json --out p.json", "x\n5\n");
    expect(JSON.parse(read("p.json"))).toEqual([{ prediction: expect.closeTo(10, 9) }]);
    expect(await run("predict line.json --out p.parquet", "x\n5\n")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/\.xlsx/),
    });
  });

  test("export writes a module with its types beside it", async () => {
    await succeed("export line.json --to js --out line.mjs");
    const { default: predict } = await import(pathToFileURL(join(folder, "line.mjs")));
    expect(predict({ x: 5 }).prediction).toBeCloseTo(10, 9);
    expect(read("line.d.mts")).toMatch(/"x": number/);
  });

  test("evaluate says when a cutoff leaves a class out, and names one that would not", async () => {
    const classed = csv(rows.slice(0, 300).map(({ a, y }) => ({ a, high: y > 6 ? "yes" : "no" })));
    await succeed("fit -t high --lambda 0.05 --out high.json", classed);
    const { measures, warnings } = await json("evaluate high.json --cutoff 0.999", classed);
    expect(measures).toMatchObject({ recall: 0, accuracy: measures.baselineAccuracy });
    const [, cutoff] = /never predicts "yes".*--cutoff ([\d.]+)/.exec(warnings.join());
    expect((await json(`evaluate high.json --cutoff ${cutoff}`, classed)).measures.recall).toBeGreaterThan(0.4);
  });
});
