import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PENALTIES } from "@shrinkfit/model";
import { tangled } from "./data.js";
import { expect, open, parse, settled, table, test, tileValue } from "./fixtures.js";
import { column, download, expectClose, shell } from "./take.js";
import { choose, scratch, upload } from "./upload.js";

async function coefficients(page) {
  const rows = await table(page, "Coefficients").locator("tbody tr").allInnerTexts();
  return Object.fromEntries(rows.map((row) => row.split("\t").slice(0, 2)));
}

async function inReport(page, html, read) {
  const report = await page.context().newPage();
  await report.goto(pathToFileURL(scratch(html)).href);
  const found = await read(report);
  await report.close();
  return found;
}

for (const penalty of PENALTIES) {
  test(`with ${penalty} at a moved λ, the page, the model, the report and the command agree`, async ({ page }) => {
    await open(page, "");
    await upload(page, "tangled.csv", tangled(), "y");
    await choose(page, "Penalty", penalty);
    const tuned = await coefficients(page);
    const slider = page.locator(".tuner").getByRole("slider");
    await slider.fill(String(Math.floor(0.45 * Number(await slider.inputValue()))));
    await settled(page);
    const shown = await coefficients(page);
    expect(shown).not.toEqual(tuned);

    const model = JSON.parse(await download(page, "model", "page.json"));
    expect(parse(shown["(intercept)"]) / model.intercepts[0]).toBeCloseTo(1, 2);
    for (const { name, coefficients } of model.terms) expect(parse(shown[name]) / coefficients[0]).toBeCloseTo(1, 2);

    await download(page, "report", "report.html");
    expect(await inReport(page, "report.html", coefficients)).toEqual(shown);

    shell(await page.locator(".recipe").innerText());
    expect(JSON.parse(readFileSync(scratch("model.json"), "utf8")).lambda).toBe(model.lambda);
    const [ours, theirs] = ["page", "model"].map((name) =>
      shell(`shrinkfit predict ${name}.json tangled.csv --interval 0.9`),
    );
    for (const name of ["prediction", "upper"]) expectClose(await column(ours, name), await column(theirs, name), name);
  });
}

test("at the 1-SE λ, the report's rows are that model's", async ({ page }) => {
  await open(page, "");
  await page.getByRole("button", { name: "Simplest within 1 SE" }).click();
  await download(page, "report", "report.html");
  const csv = await download(page, "predictions", "predictions.csv");
  const [rows, predictions] = [await column(csv, "row"), await column(csv, "training prediction")];
  const listed = await inReport(page, "report.html", (report) =>
    table(report, "Rows that dominate the error").locator("tbody tr").allInnerTexts(),
  );
  expect(listed.length).toBeGreaterThan(2);
  for (const [row, , predicted] of listed.map((line) => line.split("\t").map(parse))) {
    expect(predicted).toBeCloseTo(predictions[rows.indexOf(row)], 1);
  }
  expect(await tileValue(page, "features kept")).toBeLessThan(5);
});
