import writeWorkbook from "write-excel-file/node";
import { houses, made } from "./data.js";
import { expect, open, table, test, tileValue } from "./fixtures.js";
import { shell } from "./take.js";
import { choose, type, upload } from "./upload.js";

test.beforeEach(({ page }) => open(page, ""));

async function reading(page, name, content, target) {
  await upload(page, name, content, target);
  await page.getByText("Reading options").click();
}

test("Lines to skip takes every key", async ({ page }) => {
  await reading(page, "titled.csv", "a,b,c,d,e\n".repeat(12) + houses());
  await type(page, "Lines to skip", "12");
  await expect(page.locator(".source")).toContainText("150 × 5");
});

test("a sheet can be typed, and choices about the last one lapse", async ({ page }) => {
  const sheet = (name, names) => ({
    sheet: name,
    data: [names, ...Array.from({ length: 40 }, (_, i) => [Math.sin(i), i % 4, Math.sin(i) + Math.cos(3 * i)])],
  });
  const book = await writeWorkbook([sheet("first", ["a", "b", "y"]), sheet("second", ["c", "d", "y"])]).toBuffer();
  await reading(page, "book.xlsx", book, "y");
  await choose(page, "Use of a", "drop");
  await choose(page, "Use of b", "categorical");
  await type(page, "Sheet", "second");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(table(page, "Coefficients").getByRole("rowheader", { name: "c", exact: true })).toBeVisible();
  await expect(page.locator(".recipe")).toHaveText(
    "shrinkfit fit book.xlsx --target=y --sheet=second --out=model.json",
  );
});

test("the advice on a stray word names controls that the page has, and they mend it", async ({ page }) => {
  await reading(page, "stray.csv", houses().replace(/\n[\d.]+,/, "\nk.A.,"), "price");
  const advice = await page.getByRole("alert").innerText();
  expect(advice).toContain("“Missing codes");
  expect(advice).not.toMatch(/`|--|library/);
  await type(page, "Missing codes", "k.A.");
  await expect(page.getByRole("row", { name: /^area number/ })).toContainText("1 missing");
  await expect(page.getByLabel("Encoding")).toBeVisible();
  await expect(page.getByLabel("Keep rows of totals")).toBeVisible();
});

test("codes that are made a category, or always used, stay in the model, as for the command", async ({ page }) => {
  // Five large stores, and many that occur once.
  const stores = made(180, ({ normal }, i) => ({
    store: i < 100 ? 100 + (i % 5) : 200 + i,
    serial: i + 1,
    sales: (i < 100 ? 40 * Math.sin(2 * (i % 5)) : 0) + normal(),
  }));
  await upload(page, "stores.csv", stores, "sales");
  await choose(page, "Use of store", "categorical");
  await choose(page, "Use of serial", "keep");
  for (const name of [/^store/, /^serial/]) {
    await expect(page.locator("#columns").getByRole("row", { name })).not.toContainText("left out");
  }
  const { validation } = JSON.parse(shell(`${await page.locator(".recipe").innerText()} --json`));
  expect((await tileValue(page, "mean squared error")) / validation.score.mean).toBeCloseTo(1, 2);
  expect(validation.score.mean).toBeLessThan(2);
});
