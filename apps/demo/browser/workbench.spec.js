import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { houses, signals } from "./data.js";
import {
  chart,
  drag,
  expect,
  expectAccessible,
  settled,
  sharedData,
  table,
  test,
  tile,
  tileValue,
} from "./fixtures.js";
import { column, copy, download, expectClose, shell } from "./take.js";
import { choose, scratch, upload } from "./upload.js";

/** The command line's predictions against the page's. */
async function expectSamePredictions(command, page) {
  const ours = await column(command, "prediction");
  expect(ours).toHaveLength(150);
  expectClose(ours, await column(page, "training prediction"));
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.beforeEach(async ({ page }) => {
  await page.goto("");
  await settled(page);
});

test("it opens with an example fitted, and the others fit too @both", async ({ page, isolated }) => {
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(isolated);
  await expect(tile(page, "rows used")).toHaveText("398");
  await expect(page.getByRole("img", { name: "Coefficient paths" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Cross-validation curve" })).toBeVisible();
  await page.getByRole("button", { name: "penguins" }).click();
  await expect(tile(page, "rows used")).toHaveText("344");
  await page.getByRole("button", { name: "diamonds" }).click();
  await expect(tile(page, "rows used")).toHaveText("53,940");
});

test("upload, fit, drag λ, and predict with the downloaded model on the command line @both", async ({ page }) => {
  await upload(page, "houses.csv", houses());
  await expect(page.getByText("Which column should be predicted?")).toBeVisible();
  await expect(page.getByRole("row", { name: /^district/ })).toContainText("category");
  await choose(page, "Target", "price");
  await expect(page.getByRole("row", { name: /^age number/ })).toContainText("1 missing cell");
  const [lambda, kept] = [await tileValue(page, "λ"), await tileValue(page, "features kept")];

  await drag(page, chart(page, "Coefficient paths").locator(".scrubber"), [0.6, 0.5], [0.2, 0.5]);
  expect(await tileValue(page, "λ")).toBeGreaterThan(lambda);
  expect(await tileValue(page, "features kept")).toBeLessThan(kept);
  await expect(table(page, "Coefficients").getByRole("rowheader")).toHaveText(["(intercept)", "area"]);
  await expect(table(page, "Why each feature is out").getByRole("row", { name: /^noise/ })).toContainText("threshold");
  const dragged = await tileValue(page, "λ");
  await page.getByRole("slider", { name: "λ, from strong to weak" }).press("ArrowRight");
  expect(await tileValue(page, "λ")).toBeLessThan(dragged);

  const model = JSON.parse(await download(page, "model", "downloaded.json"));
  expect(model.lambda / (await tileValue(page, "λ"))).toBeCloseTo(1, 2);
  const predictions = await download(page, "predictions", "predictions.csv");
  await expectSamePredictions(shell("shrinkfit predict downloaded.json houses.csv"), predictions);
});

test("the copied command and TypeScript repeat the fit, whatever the columns are called", async ({ page }) => {
  const names = ["<img src=x onerror=alert(1)>", "__proto__", "a, b", "it's $(exit 1)", '--"price" `net`'];
  await upload(page, "-my houses.csv", houses(names), names[4]);
  await choose(page, "Use of a, b", "drop");
  await choose(page, "Penalty", "elastic-net");
  await page.getByRole("slider", { name: "Degree" }).press("ArrowRight");
  await settled(page);
  await expect(page.getByRole("rowheader", { name: names[0], exact: true }).first()).toBeVisible();
  const predictWith = (line) =>
    shell(`rm -f model.json; ${line} >/dev/null && shrinkfit predict model.json './-my houses.csv'`);

  await expectSamePredictions(predictWith(await copy(page, "Shell")), await download(page, "predictions", "tuned.csv"));
  await page.getByRole("button", { name: "Simplest within 1 SE" }).click();
  const predictions = await download(page, "predictions", "simplest.csv");
  await expectSamePredictions(predictWith(await copy(page, "Shell")), predictions);
  writeFileSync(scratch("repeat.mjs"), await copy(page, "TypeScript"));
  await expectSamePredictions(predictWith('"$NODE" repeat.mjs'), predictions);
});

test("the report opens offline, and is accessible", async ({ page }) => {
  await download(page, "report", "report.html");
  await page.goto(pathToFileURL(scratch("report.html")).href);
  await expect(page.getByRole("heading", { name: "Predicting economy (mpg)" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Out-of-fold residuals" })).toBeVisible();
  await expectAccessible(page);
});

test("every penalty fits, and so does every family that suits a positive number", async ({ page }) => {
  await upload(page, "houses.csv", houses(), "price");
  await page.getByRole("slider", { name: "Degree" }).press("ArrowRight");
  const penalties = await page
    .getByLabel("Penalty", { exact: true })
    .evaluate((select) => [...select.options].map(({ value }) => value));
  for (const penalty of penalties.reverse()) {
    await choose(page, "Penalty", penalty);
    await expect(page.locator("#summary .tiles"), penalty).toContainText(`gaussian, ${penalty}`);
  }
  for (const family of ["poisson", "gamma", "huber", "tweedie", "quantile"]) {
    await choose(page, "Family", family);
    await expect(page.locator("#summary .tiles")).toContainText(`${family}, lasso`);
  }
  await choose(page, "Family", "binomial");
  await expect(page.getByRole("alert")).toContainText("price");
  await choose(page, "Target", "district");
  await expect(page.locator("#summary .tiles")).toContainText("multinomial");
});

test("a bad file gets its message in place, and the next one works", async ({ page }) => {
  await upload(page, "empty.csv", "");
  await expect(page.getByRole("alert")).toContainText("empty.csv could not be read");
  await expectAccessible(page);
  await upload(page, "typo.csv", houses().replace(/\n[\d.]+,/, "\n1O5,"), "price");
  await expect(page.getByRole("alert")).toContainText(/row 2.*area.*1O5|area.*row 2.*1O5/);
  await choose(page, "Use of area", "drop");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(tile(page, "rows used")).toHaveText("150");
});

test("an ambiguous file is settled by a reading option", async ({ page }) => {
  const lines = Array.from({ length: 30 }, (_, i) => `${1 + (i % 7)},${100 + 17 * i}\t${(i % 7) + (i % 2)}`);
  await upload(page, "commas.tsv", ["x\ty", ...lines].join("\n"), "y");
  await expect(page.getByRole("alert")).toContainText(/decimal/i);
  await page.getByText("Reading options").click();
  await choose(page, "Decimal mark", ",");
  await expect(page.getByRole("img", { name: "Fitted curve" })).toBeVisible();
});

test("a file can be dropped anywhere", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], "dropped.csv"));
    return transfer;
  }, houses());
  await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".source")).toHaveText(/dropped.csv\s*150 × 5/);
});

test("a long fit shows progress and can be cancelled @both", async ({ page }) => {
  await upload(page, "signals.csv", signals(3000, 40));
  await page.getByRole("slider", { name: "Degree" }).fill("2");
  await page.getByLabel("Products of columns").check();
  await page.getByLabel("Target", { exact: true }).selectOption("y");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await expect(page.getByRole("status")).toHaveText("Cancelled");
  await expect.poll(() => page.workers().length).toBe(0);
  await page.getByLabel("Products of columns").uncheck();
  await expect(tile(page, "rows used")).toHaveText("3,000");
});

test("the solvers start threads of their own exactly when the page is isolated @both", async ({ page, isolated }) => {
  test.skip(await page.evaluate(() => navigator.hardwareConcurrency < 2), "there is one core");
  const threads = [];
  page.on("worker", (worker) => worker.url().startsWith("blob:") && threads.push(worker));
  await upload(page, "signals.csv", signals(4000, 150), "y");
  expect(threads.length > 0).toBe(isolated);
  const expected = JSON.parse(shell("shrinkfit fit signals.csv --target y --json"));
  expect(JSON.parse(await download(page, "model", "model.json")).lambda / expected.lambda).toBeCloseTo(1, 6);
});

test("7,129 genes fit, and any one can be looked up @both", async ({ page }) => {
  await upload(page, "golub.csv", readFileSync(sharedData("golub_train.csv")), "aml");
  await expect(page.locator(".source")).toContainText("38 × 7,130");
  // A few genes have a wild value, whose indicator is a term too.
  await expect(page.locator("#summary .tiles")).toContainText(/of 7,1[2-9]\d/);
  const gene = await table(page, "Coefficients").getByRole("rowheader").nth(1).innerText();
  await page.getByLabel("Find a column").fill(gene);
  await expect(page.getByLabel(`Use of ${gene}`, { exact: true })).toBeVisible();
  const last = readFileSync(scratch("golub.csv"), "utf8").split("\n")[0].split(",").at(-2);
  await page.getByLabel("Find a feature").pressSequentially(last);
  await expect(page.locator(".features").getByRole("rowheader", { name: last, exact: true })).toBeVisible();
});
