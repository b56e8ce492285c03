import { writeFileSync } from "node:fs";
import { houses, signals } from "./data.js";
import { expect, open, settled, test, tile, tileValue } from "./fixtures.js";
import { download } from "./take.js";
import { choose, scratch, upload } from "./upload.js";

/** Leaves a quick model of `y` on the page, and starts a long fit. */
async function startLongFit(page) {
  await open(page, "");
  await upload(page, "signals.csv", signals(3000, 40), "y");
  const lambda = await tileValue(page, "λ");
  await page.getByLabel("Products of columns").check();
  await expect(page.getByRole("progressbar")).toBeVisible();
  return lambda;
}

test("Cancel keeps the last model, with its settings, and it still works", async ({ page }) => {
  const lambda = await startLongFit(page);
  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await expect(page.getByRole("status")).toContainText("Cancelled");
  await expect(page.getByLabel("Products of columns")).not.toBeChecked();
  expect(await tileValue(page, "λ")).toBe(lambda);
  expect(JSON.parse(await download(page, "model", "model.json")).lambda / lambda).toBeCloseTo(1, 2);
  await page.getByRole("button", { name: "Simplest within 1 SE" }).click();
  expect(await tileValue(page, "λ")).toBeGreaterThan(lambda);
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(page.getByLabel("Products of columns")).toBeChecked();
});

test("a file that is saved anew on disk can still be read again", async ({ page }) => {
  await open(page, "");
  await upload(page, "houses.csv", houses(), "price");
  writeFileSync(scratch("houses.csv"), "another,table\n1,2\n");
  await page.getByText("Reading options").click();
  await choose(page, "Separator", ",");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(tile(page, "rows used")).toHaveText("150");
});

test("the site works where storage is denied", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  });
  await open(page, "");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a fit settles for the shared memory that the browser grants @both", async ({ page, isolated }) => {
  // Safari on iOS refuses a shared memory whose maximum is large.
  const stub = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [limits]) {
      if (limits.shared && limits.maximum > 4096) throw new RangeError((globalThis.refused = "Out of memory"));
      return new Memory(limits);
    },
  });`;
  await page.context().route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${stub}\n${await response.text()}` });
  });
  await open(page, "");
  await expect(tile(page, "rows used")).toHaveText("398");
  if (isolated) expect(await page.workers()[0].evaluate(() => globalThis.refused)).toBe("Out of memory");
});

test.describe("offline", () => {
  test.use({ provoked: /ERR_INTERNET_DISCONNECTED|ERR_FAILED/ });

  /** Unlike `setOffline`, this sends no event when the connection returns. */
  const cut = (page) => page.context().route("**/assets/*", (route) => route.abort());

  test("a fit that cannot start blames the connection, and is tried again on request", async ({ page }) => {
    await startLongFit(page);
    await cut(page);
    await upload(page, "houses.csv", houses());
    await expect(page.getByRole("alert")).toContainText("Check your connection");
    await expect(page.getByRole("alert")).not.toContainText("could not be read");
    await page.context().unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(page.getByText("Which column should be predicted?")).toBeVisible();
  });

  test("a page that is running needs no network for a file or a report", async ({ page }) => {
    await open(page, "");
    await page.context().setOffline(true);
    await upload(page, "houses.csv", houses(), "price");
    expect(await download(page, "report", "report.html")).toContain("Predicting price");
  });

  test("a lab that cannot load says so, and loads when the connection returns", async ({ page }) => {
    await open(page, "");
    await page.context().setOffline(true);
    await page.getByRole("link", { name: "Noise" }).click();
    await expect(page.getByRole("alert")).toContainText("Check your connection");
    await page.context().setOffline(false);
    await expect(page.getByRole("img", { name: "One trial" })).toBeVisible();
    await settled(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});
