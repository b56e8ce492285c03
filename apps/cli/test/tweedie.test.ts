import { expect, test } from "vitest";
import { csv, draws, expectDigits, sandbox } from "./helpers.js";

const { json, read, run, succeed, write } = sandbox();
const { normal, uniform } = draws(3);
const rows = Array.from({ length: 600 }, () => {
  const [a, junk] = [normal(), normal()];
  return { a, junk, cost: uniform() < 0.4 ? 0 : -Math.exp(1 + 0.6 * a) * Math.log(uniform()) };
});
write("costs.csv", csv(rows));
const FIT = "fit costs.csv --target cost --family tweedie";

test("--power reaches the loss and the model file, in memory and streamed", async () => {
  const found = await json(`${FIT} --power 1.3 --lambda 0 --out model.json`);
  const means = rows.map(({ a, junk }) =>
    Math.exp(found.intercept + found.coefficients.a * a + found.coefficients.junk * junk),
  );
  const score = rows.reduce((sum, { a, cost }, i) => sum + a * (cost - means[i]) * means[i] ** -0.3, 0);
  expect(Math.abs(score)).toBeLessThan(1e-6);
  expect(JSON.parse(read("model.json"))).toMatchObject({ family: "tweedie", link: "log", power: 1.3 });
  expectDigits((await json(`${FIT} --power 1.3 --lambda 0 --stream`)).coefficients.a, found.coefficients.a, 6);
});

test("the power and the target are checked", async () => {
  write("negative.csv", csv(rows.with(4, { ...rows[4], cost: -1 })));
  expect((await run(`${FIT} --power 2`)).stderr).toMatch(/--power.*above 1 and below 2/);
  expect((await run("fit costs.csv --target cost --family poisson --power 1.5")).stderr).toMatch(/belongs to tweedie/);
  expect((await run(FIT.replace("costs", "negative"))).stderr).toMatch(/row 6, column "cost" is -1/);
});

test("a criterion estimates the dispersion, so the target's units do not matter", async () => {
  write("cents.csv", csv(rows.map((row) => ({ ...row, cost: 100 * row.cost }))));
  const [euros, cents] = await Promise.all(
    [FIT, FIT.replace("costs", "cents")].map((fit) => json(`${fit} --criterion bic`)),
  );
  expectDigits(cents.coefficients.a, euros.coefficients.a, 5);
});

test("intervals cover, and stay above 0", async () => {
  await succeed(`${FIT} --out intervals.json`);
  const lines = (await succeed("predict intervals.json costs.csv --interval 0.9")).stdout.trim().split("\n");
  const bounds = lines.slice(1).map((line) => line.split(",").map(Number).slice(1));
  const covered = bounds.filter(([lower, upper], i) => lower <= rows[i].cost && rows[i].cost <= upper);
  expect(Math.abs(covered.length / rows.length - 0.9)).toBeLessThan(0.04);
  expect(Math.min(...bounds.flat())).toBeGreaterThanOrEqual(0);
});
