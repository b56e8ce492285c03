import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { csv, DATA, draws, sandbox } from "./helpers.js";

const { succeed, json, write, read } = sandbox();

function loans(count, seed) {
  const { normal, uniform } = draws(seed);
  return Array.from({ length: count }, (_, i) => {
    const [rate, income, purpose] = [12 + 3 * normal(), normal(), ["car", "home", "home", "trade"][i % 4]];
    const odds = Math.exp(-7 + 0.3 * rate + (purpose === "trade" ? 0.7 : 0));
    const amount = Math.round(9000 * Math.exp(0.5 * income + 0.2 * normal()));
    return { name: `loan-${i}`, rate, income, purpose, amount, status: uniform() < odds / (1 + odds) ? "bad" : "good" };
  });
}

test("the commands of docs/decisions.md run, and show what it says", async () => {
  write("loans.csv", csv(loans(1500, 1)));
  write("later.csv", csv(loans(1000, 2)));
  write("applicants.csv", csv(loans(5, 3)));
  const page = readFileSync(new URL("../../../docs/decisions.md", import.meta.url), "utf8");
  const outputs = [];
  for (const [, args] of page.matchAll(/^shrinkfit (.*)$/gm)) outputs.push((await succeed(args)).stdout);
  const [fitted, evaluated, debiased, plain, reasons, overruled, logged, intervals] = outputs;

  expect(fitted).toMatch(/cutoff +0\.\d+, chosen for the best F1/);
  expect(fitted).toMatch(/the log odds of status = bad\..*odds ratio/s);
  expect(read("report.html")).toMatch(/Out-of-fold precision and recall.*Out-of-fold lift/s);
  expect(evaluated).toMatch(/accuracy +0\.\d+, where guessing the commonest class gives 0\.9/);
  expect(Number(/recall +([\d.]+)/.exec(evaluated)[1])).toBeGreaterThan(0.15);
  expect(debiased).toMatch(/95% confidence intervals.*debiased lasso/s);
  const { inference, columnImportance } = JSON.parse(plain);
  expect(inference.rate.lower < 0.3 && 0.3 < inference.rate.upper).toBe(true);
  expect(Object.keys(columnImportance)[0]).toBe("rate");
  expect(reasons).toContain("rate");
  expect(overruled).not.toMatch(/,bad,/);
  expect(logged).toMatch(/RMSE +[\d,]+, in the units of amount/);
  expect(intervals).toMatch(/lower,upper/);
}, 60_000);

test("shapes are shown by column, and never by term", async () => {
  const { normal, uniform } = draws(5);
  const rows = Array.from({ length: 400 }, (_, i) => {
    const [x, kind] = [10 * uniform(), ["p", "q"][i % 2]];
    return { x, kind, y: (x - 5) ** 2 + (kind === "q" ? x : 0) + normal() };
  });
  write("bowl.csv", csv(rows));
  const { stdout } = await succeed("fit bowl.csv -t y --curves x --pairs x:kind --folds 3 --report bowl.html");
  const lines = stdout
    .split("Columns, by importance")[1]
    .split("\n")
    .filter((line) => /▁/.test(line));
  expect(lines.map((line) => line.trim().split(/ {2,}/)[0]).sort()).toEqual(["kind", "x", "x × kind"]);
  expect(lines[0]).toMatch(/^ {2}x +[▆▇█].*▁.*█ /);
  expect(read("bowl.html")).toMatch(/<b>x × kind<\/b>/);
});

test.skipIf(!existsSync(DATA))(
  "on lending, the best F1 catches defaults",
  async () => {
    await succeed([
      "fit",
      `${DATA}/jobs/lending.train.csv`,
      ..."-t Class --positive bad --cutoff f1 -o l.json".split(" "),
    ]);
    const { measures } = await json(["evaluate", "l.json", `${DATA}/jobs/lending.test.csv`]);
    expect(measures.recall).toBeGreaterThan(0.15);
    expect(measures.precision).toBeGreaterThan(0.1);
  },
  60_000,
);
