import { readFileSync } from "node:fs";
import { houses, loans, made } from "./data.js";
import {
  chart,
  drag,
  expect,
  expectAccessible,
  open,
  parse,
  settled,
  table,
  test,
  tile,
  tileValue,
} from "./fixtures.js";
import { column, download, shell } from "./take.js";
import { choose, scratch, type, upload } from "./upload.js";

test.beforeEach(({ page }) => open(page, ""));

/** Runs the printed command, expects the page's model of it, and gives its result. */
async function expectRepeatable(page) {
  const ours = JSON.parse(await download(page, "model", "page.json"));
  const result = JSON.parse(shell(`${await page.locator(".recipe").innerText()} --json`));
  const theirs = JSON.parse(readFileSync(scratch("model.json"), "utf8"));
  const numbers = ({ intercepts, terms }) => [...intercepts, ...terms.flatMap((term) => term.coefficients)];
  expect(ours.terms.map(({ name }) => name)).toEqual(theirs.terms.map(({ name }) => name));
  expect(numbers(ours)).toEqual(numbers(theirs).map((value) => expect.closeTo(value, 4)));
  expect([ours.family, ours.labels, ours.cutoff]).toEqual([theirs.family, theirs.labels, theirs.cutoff]);
  return { ...result, model: ours };
}

async function tick(page, label) {
  await page.getByLabel(label, { exact: true }).check();
  await settled(page);
}

test("the positive class is stated and can be chosen, and its cutoff dragged", async ({ page }) => {
  await upload(page, "loans.csv", loans(), "outcome");
  await choose(page, "Positive class", "good");
  await expect(table(page, "Summary")).toContainText(/log odds of .*good/);
  await choose(page, "Positive class", "bad");
  await expect(table(page, "Summary")).toContainText(/log odds of .*bad/);

  const recall = await tileValue(page, "recall");
  await drag(page, chart(page, "against the cutoff").locator(".scrubber"), [0.5, 0.5], [0.2, 0.5]);
  expect(await tileValue(page, "recall")).toBeGreaterThan(recall);
  const cutoff = Number(await page.getByRole("slider", { name: "Cutoff" }).inputValue());
  const csv = await download(page, "predictions", "predictions.csv");
  const [observed, chances] = [await column(csv, "observed outcome"), await column(csv, "held-out probability=bad")];
  const bad = chances.filter((_, i) => observed[i] === "bad");
  expect(await tileValue(page, "recall")).toBeCloseTo(bad.filter((chance) => chance >= cutoff).length / bad.length, 3);
  expect((await expectRepeatable(page)).model.cutoff).toBe(cutoff);

  const f1 = await tileValue(page, "F1");
  await page.getByRole("button", { name: "Best F1" }).click();
  expect(await tileValue(page, "F1")).toBeGreaterThanOrEqual(f1);
  await expectAccessible(page);
});

test("confidence intervals are the command's", async ({ page }) => {
  await upload(page, "houses.csv", houses(), "price");
  await tick(page, "Confidence intervals");
  const { lower, upper } = (await expectRepeatable(page)).inference.area;
  const cells = await table(page, "95% confidence intervals")
    .getByRole("row", { name: /^area/ })
    .getByRole("cell")
    .allInnerTexts();
  expect(parse(cells[2])).toBeCloseTo(lower, 2);
  expect(parse(cells[3])).toBeCloseTo(upper, 2);
});

test("an event column makes a survival model, which gives the chance of surviving", async ({ page }) => {
  const patients = made(200, ({ normal, uniform }, i) => {
    const size = normal();
    return { size, age: normal(), days: -300 * Math.log(uniform()) * Math.exp(-size), died: i % 4 ? "yes" : "no" };
  });
  await upload(page, "patients.csv", patients, "days");
  await choose(page, "Use of died", "event");
  await expect(page.getByLabel("Family")).toHaveValue("cox");
  expect(await tileValue(page, "concordance")).toBeGreaterThan(0.65);
  await expectRepeatable(page);
  await type(page, "Survival at", "100");
  expect(await tileValue(page, "survival to 100")).toBeGreaterThan(0);
  await choose(page, "Family", "gamma");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("weights, an exposure, groups, time, text and a second target all reach the fit", async ({ page }) => {
  const policies = made(240, ({ normal, uniform }, i) => {
    const [risk, years] = [normal(), 0.5 + uniform()];
    const claims = Math.floor(3 * uniform() * years * Math.exp(0.5 * risk + (i % 2)));
    const remark = `${["careful", "speeding"][i % 2]} driver of ${i} cars`;
    return { risk, years, weight: 1 + (i % 3), agent: `a${i % 20}`, day: i + uniform(), remark, claims };
  });
  await upload(page, "policies.csv", policies, "claims");
  const roles = { years: "exposure", weight: "weights", agent: "groupColumn", remark: "text" };
  for (const [name, role] of Object.entries(roles)) await choose(page, `Use of ${name}`, role);
  await expect(chart(page, "Cross-validation curve")).toContainText('grouped by "agent"');
  expect((await expectRepeatable(page)).model).toMatchObject({
    family: "poisson",
    exposure: "years",
    weights: "weight",
  });

  await choose(page, "Use of agent", "drop");
  await choose(page, "Use of day", "timeColumn");
  await expect(chart(page, "Cross-validation curve")).toContainText("time-ordered");
  await choose(page, "Family", "gaussian");
  await choose(page, "Use of years", "target");
  await expect(tile(page, "predicted years")).toBeVisible();
  expect((await expectRepeatable(page)).model.targets).toEqual(["claims", "years"]);
});

test("a logarithm is stated, and the error is given in the target's units too", async ({ page }) => {
  await upload(page, "houses.csv", houses(), "price");
  expect((await tileValue(page, "RMSE")) ** 2 / (await tileValue(page, "mean squared error"))).toBeCloseTo(1, 2);
  await page.getByText("What these measures mean").click();
  await expect(page.getByText("a typical miss, in the target's units")).toBeVisible();
  await tick(page, "Logarithm of the target");
  await expect(table(page, "Summary")).toContainText("log of price");
  await expect(tile(page, "mean squared error").locator("+ dd")).toContainText("of the logarithm");
  expect(await tileValue(page, "RMSE")).toBeGreaterThan(5);
});

test("at degree 2 with products, each term is either in or out, and the count agrees", async ({ page }) => {
  await page.getByRole("slider", { name: "Degree" }).press("ArrowRight");
  await tick(page, "Products of columns");
  const names = (title) => table(page, title).getByRole("rowheader").allInnerTexts();
  const [kept, out] = [(await names("Coefficients")).slice(1), await names("Why each feature is out")];
  expect(kept).toHaveLength(await tileValue(page, "features kept"));
  await expect(tile(page, "features kept").locator("+ dd")).toContainText(`of ${new Set([...kept, ...out]).size},`);
  expect(kept.filter((name) => out.includes(name))).toEqual([]);
  await expect(page.getByText("P1(x) is")).toBeVisible();
});

test("earlier fits stand side by side on the same folds, and can be gone back to as they were left", async ({
  page,
}) => {
  const fit = (number) =>
    page.getByRole("table", { name: "Fits so far" }).getByRole("row", { name: new RegExp(`^${number} `) });
  const score = async (number) => parse(await fit(number).getByRole("cell").nth(2).innerText());
  await page.getByRole("button", { name: "Simplest within 1 SE" }).click();
  const [lambda, straight] = [await tileValue(page, "λ"), await tileValue(page, "RMSE")];
  await tick(page, "Logarithm of the target");
  expect([await score(1), await score(2)]).toEqual([straight, await tileValue(page, "RMSE")]);

  await page.getByText("More settings").click();
  await type(page, "Seed", "5");
  // The second fit is this one but for its folds, so on the same folds it scores about the same.
  expect(await score(1)).not.toBe(straight);
  expect((await score(2)) / (await score(3))).toBeCloseTo(1, 2);
  await choose(page, "Missing cells", "drop");
  await expect(fit(1)).toContainText("cannot be scored on these rows");
  await page.getByRole("button", { name: "Go back to fit 1" }).click();
  expect(await tileValue(page, "λ")).toBe(lambda);
  await expect(page.getByLabel("Logarithm of the target")).not.toBeChecked();
  await expect(page.getByLabel("Seed")).toHaveValue("");
  await download(page, "example's data", "cars.csv");
  expect((await expectRepeatable(page)).model.lambda / lambda).toBeCloseTo(1, 2);
});

test("auto draws its curves and pairs, beats the straight line on the same folds, and can be repeated @both", async ({
  page,
}) => {
  const bent = made(400, ({ normal }) => {
    const [a, b, c] = [normal(), normal(), normal()];
    return { a, b, c, y: 3 * Math.abs(a) + 2 * b * c + 0.3 * normal() };
  });
  await upload(page, "bent.csv", bent, "y");
  await tick(page, "Find curves and pairs");
  const shapes = table(page, "Shapes");
  await expect(shapes.getByRole("img", { name: "a", exact: true })).toBeVisible();
  await expect(shapes.getByRole("img", { name: "b × c" })).toBeVisible();
  await expect(page.getByLabel("Penalty", { exact: true })).toHaveValue("");
  const rows = await page.getByRole("table", { name: "Fits so far" }).locator("tbody tr").allInnerTexts();
  const [curved, straight] = rows.map((row) => parse(row.split("\t")[3] ?? ""));
  expect(curved).toBeLessThan(straight / 2);

  await page.locator(".tuner").getByRole("slider").press("ArrowLeft");
  expect((await expectRepeatable(page)).model.lambda / (await tileValue(page, "λ"))).toBeCloseTo(1, 2);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await type(page, "Find a feature", "b ×");
  await expect(shapes.getByRole("img", { name: "a", exact: true })).toHaveCount(0);
  await expectAccessible(page);
});
