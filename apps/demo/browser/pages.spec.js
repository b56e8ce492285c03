import { readdirSync } from "node:fs";
import { expect, expectAccessible, open, test } from "./fixtures.js";
import { VIEWS } from "./views.js";

for (const address of ["", ...VIEWS]) {
  test(`#/${address} is accessible, wide and light, and fits a phone, in the dark`, async ({ page }) => {
    await open(page, address);
    await expectAccessible(page);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 740 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expectAccessible(page);
  });
}

test("the switch overrules the system's colours, and is remembered", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto("#/sparsity");
  const light = await background();
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await expect.poll(background).not.toBe(light);
  await page.reload();
  await expect.poll(background).not.toBe(light);
});

test("a visit to a lab keeps the workbench's fit", async ({ page }) => {
  await page.goto("");
  await page.getByRole("button", { name: "penguins" }).click();
  await expect(page.getByRole("img", { name: "Out-of-fold ROC" })).toBeVisible();
  await page.getByRole("link", { name: "Conditioning" }).click();
  await expect(page).toHaveTitle("Conditioning · Shrinkfit");
  await page.goBack();
  await expect(page.getByRole("img", { name: "Out-of-fold ROC" })).toBeVisible();
});

test("a lab's controls are as they were left, on returning by its tab", async ({ page }) => {
  await open(page, "overfitting");
  await page.getByRole("slider", { name: "Degree" }).press("Home");
  await page.getByRole("link", { name: "Conditioning" }).click();
  await page.getByRole("link", { name: "Overfitting" }).click();
  await expect(page.getByRole("slider", { name: "Degree" })).toHaveAttribute("aria-valuetext", "1");
  await expect(page).toHaveURL(/degree=1/);
});

test("an unknown address says so", async ({ page }) => {
  await page.goto("#/overfiting");
  await expect(page.getByRole("main")).toContainText("There is no page called “overfiting”");
  await expect(page).toHaveTitle("Page not found · Shrinkfit");
});

test("the API reference has every package, with the doc comments and their examples", async ({ page }) => {
  await page.goto("#/sparsity");
  await page.goto(await page.getByRole("link", { name: "API" }).evaluate(({ href }) => href));
  for (const folder of readdirSync(new URL("../../../packages", import.meta.url))) {
    await expect(
      page.locator(".site-menu").getByRole("link", { name: new RegExp(`@shrinkfit/${folder}$`) }),
    ).toBeVisible();
  }
  await page.getByRole("link", { name: "fitModel" }).first().click();
  await expect(page.locator("pre")).toContainText("await fitModel(");
  await page.getByRole("link", { name: "ModelOptions" }).first().click();
  await expect(page.getByText("The column with each row's weight.")).toBeVisible();
  await page.getByRole("link", { name: "The workbench and the labs" }).click();
  await expect(page).toHaveTitle("Workbench · Shrinkfit");
});
