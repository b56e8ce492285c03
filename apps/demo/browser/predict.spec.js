import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { predictor } from "@shrinkfit/predict";
import { houses, loans } from "./data.js";
import { expect, expectAccessible, open, parse, settled, table, test, tile, tileValue } from "./fixtures.js";
import { column, download, expectClose, shell } from "./take.js";
import { choose, scratch, type, upload } from "./upload.js";

const NEW_HOUSES = "ref,district,area,age,noise,remark\n007,west,120.50,20,0,=1+1\n008,north,80,,1,quiet\n";

async function openFile(page, label, name, content) {
  writeFileSync(scratch(name), content);
  await page.getByLabel(label).setInputFiles(scratch(name));
  await settled(page);
}

test.beforeEach(async ({ page }) => {
  await open(page, "");
  await upload(page, "houses.csv", houses(), "price");
});

test("a typed row gets the model's prediction, interval and reasons", async ({ page }) => {
  const row = { area: "150", age: "12", district: "south" };
  for (const [name, cell] of Object.entries(row)) await type(page, name, cell);
  const model = await download(page, "model", "model.json");
  const noise = page.getByLabel("noise", { exact: true });
  const cells = { ...row, noise: (await noise.count()) ? await noise.inputValue() : 0 };
  const { prediction, lower, upper, reasons } = predictor(model, { interval: 0.9, reasons: 3 })(cells);

  expect(await tileValue(page, "predicted price")).toBeCloseTo(prediction, 0);
  const ends = (await tile(page, "90% interval").innerText()).split(" to ").map(parse);
  expect(ends[0]).toBeCloseTo(lower, 0);
  expect(ends[1]).toBeCloseTo(upper, 0);
  const [first] = await table(page, "Its prediction").getByRole("row").allInnerTexts();
  expect(first).toMatch(/^area/);
  expect(parse(first.split("\t").at(-1))).toBeCloseTo(reasons[0].contribution, 0);

  await type(page, "area", "big");
  await expect(page.getByRole("alert")).toContainText(/"area".*"big"/);
});

test("new rows keep their own columns, and the model stays", async ({ page }) => {
  await page.getByRole("radio", { name: "From a file" }).check();
  await openFile(page, "Open new rows", "new.csv", NEW_HOUSES);
  await expect(table(page, "New rows").getByRole("rowheader")).toHaveText(["007", "008"]);
  await expect(tile(page, "rows used")).toHaveText("150");
  await expectAccessible(page);

  const csv = await download(page, "new rows", "predicted.csv");
  expect(csv).toMatch(/^ref,district,area,age,noise,remark,prediction,lower,upper,reason1,/);
  expect(csv).toContain(`\n007,west,120.50,20,0,"'=1+1",`);
  await download(page, "model", "model.json");
  const expected = shell("shrinkfit predict model.json new.csv --interval 0.9");
  for (const name of ["prediction", "lower"]) expectClose(await column(csv, name), await column(expected, name), name);

  await openFile(page, "Open new rows", "short.csv", "ref,age\n1,2\n");
  await expect(page.getByRole("alert")).toContainText("area");
});

test("a saved model can be opened, and a file that is none is refused", async ({ page }) => {
  writeFileSync(scratch("loans.csv"), loans());
  shell("shrinkfit fit loans.csv --target outcome --out loans.json");
  await page.getByLabel("Open a saved model").setInputFiles(scratch("loans.json"));
  await expect(table(page, "Predict")).toContainText("With the model from loans.json");
  await type(page, "debt", "3");
  await expect(tile(page, "predicted outcome")).toHaveText("bad");

  await openFile(page, "Open a saved model", "other.json", "{}");
  await expect(page.getByRole("alert")).toContainText("other.json");
  await page.getByRole("button", { name: /^Use fit/ }).click();
  await expect(tile(page, "predicted price")).toBeVisible();
});

test("new rows that are opened as a table do not discard the model", async ({ page }) => {
  const lambda = await tileValue(page, "λ");
  await upload(page, "new.csv", NEW_HOUSES);
  await expect(tile(page, "predicted price")).toBeVisible();
  await page.getByRole("button", { name: "Go back to fit 2" }).click();
  expect(await tileValue(page, "λ")).toBe(lambda);
  await expect(page.locator(".source")).toContainText("houses.csv");
});

test("the training predictions name their rows, and their held-out error is the page's", async ({ page }) => {
  const csv = await download(page, "predictions", "predictions.csv");
  expect(csv).toMatch(/^row,observed price,held-out prediction,training prediction\n2,/);
  const [observed, heldOut] = [await column(csv, "observed price"), await column(csv, "held-out prediction")];
  const error = observed.reduce((sum, value, i) => sum + (value - heldOut[i]) ** 2, 0) / observed.length;
  expect(error / (await tileValue(page, "mean squared error"))).toBeCloseTo(1, 2);
});

test("the exports are the command's, of the model at the moved λ", async ({ page }) => {
  await page.getByRole("button", { name: "Simplest within 1 SE" }).click();
  const model = await download(page, "model", "model.json");
  await choose(page, "Dialect", "sqlite");
  await type(page, "Table", "homes");
  const query = shell("shrinkfit export model.json --to sql --dialect sqlite --table homes");
  expect(await download(page, "query", "model.sql")).toBe(query);

  await page.getByRole("radio", { name: "Spreadsheet" }).check();
  expect(await download(page, "formula", "formula.txt")).toBe(shell("shrinkfit export model.json --to excel"));

  await page.getByRole("radio", { name: "JavaScript" }).check();
  expect(await download(page, "types", "model.d.ts")).toContain("export default");
  await download(page, "module", "model.mjs");
  const { default: exported } = await import(pathToFileURL(scratch("model.mjs")).href);
  const row = { area: 90, age: 10, noise: 0, district: "west" };
  expect(exported(row).prediction).toBeCloseTo(predictor(model)(row).prediction, 6);
});
