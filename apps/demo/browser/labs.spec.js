import { readFileSync } from "node:fs";
import { chart, drag, expect, open, parse, settled, sharedData, test, tile, tileValue } from "./fixtures.js";
import { VIEWS } from "./views.js";

async function drawing(page) {
  await settled(page);
  return page.locator(".results:visible").evaluate((results) => {
    const shapes = [...results.querySelectorAll("path, circle, line, rect")].map((shape) =>
      ["d", "cx", "cy", "y1", "y"].map((name) => shape.getAttribute(name)),
    );
    return results.textContent + shapes.join();
  });
}

async function press(page, label, key) {
  await page.getByRole("slider", { name: label }).press(key);
}

for (const address of VIEWS) {
  // The noise lab's simulation is long, and too small at each step to start a thread.
  const threads = address === "noise" ? "" : " @both";
  test(`every control of #/${address} works to both ends, and the URL restores them${threads}`, async ({ page }) => {
    await open(page, address);
    const controls = page.getByRole("region", { name: "Controls" });
    const first = await drawing(page);
    for (const slider of await controls.getByRole("slider").all()) {
      const start = await slider.inputValue();
      await slider.press("Home");
      const low = await drawing(page);
      await slider.press("End");
      expect(await drawing(page)).not.toBe(low);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await slider.fill(String(Number(start) + 1));
    }
    for (const group of await controls.getByRole("group", { name: /^(?!View)/ }).all()) {
      const before = await drawing(page);
      await group.getByRole("radio").last().check();
      expect(await drawing(page)).not.toBe(before);
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
    const last = await drawing(page);
    expect(last).not.toBe(first);
    // The address follows the controls after a pause.
    await expect(async () => {
      const copy = await page.context().newPage();
      await open(copy, page.url().split("#/")[1]);
      const restored = await drawing(copy);
      await copy.close();
      expect(restored).toBe(last);
    }).toPass();
  });
}

test("nonsense in the URL falls back to sound values", async ({ page }) => {
  await open(page, "overfitting?degree=999&lambda=abc&penalty=__proto__&moved=1_NaN*7*x_0_0");
  await expect(page.getByRole("slider", { name: "Degree" })).toHaveAttribute("aria-valuetext", "12");
  await expect(page.getByRole("radio", { name: "Ridge" })).toBeChecked();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("overfitting: a penalty trades training error for test error and degrees of freedom", async ({ page }) => {
  const read = async () => [
    await tileValue(page, "training error"),
    await tileValue(page, "test error"),
    await tileValue(page, "degrees of freedom"),
  ];
  await open(page, "overfitting?lambda=0.000001");
  const [training, testing, freedom] = await read();
  await drag(page, chart(page, "Error against λ").locator(".scrubber"), [0.2, 0.5], [0.68, 0.5]);
  const tamed = await read();
  expect(tamed[0]).toBeGreaterThan(training);
  expect(tamed[1]).toBeLessThan(testing);
  expect(tamed[2]).toBeLessThan(freedom);
});

test("overfitting: the weights measure the curve in the Legendre basis only", async ({ page }) => {
  const ratio = async () =>
    (await tileValue(page, "size of the weights")) / (await tileValue(page, "size of the curve"));
  await open(page, "overfitting?degree=6&lambda=0.0001");
  expect(await ratio()).toBeCloseTo(1, 1);
  await page.getByRole("radio", { name: "Monomials" }).check();
  expect(await ratio()).toBeGreaterThan(5);
});

test("overfitting: a point moves by mouse and by keyboard", async ({ page }) => {
  await open(page, "overfitting");
  const point = page.getByRole("button", { name: /^Point 8 / });
  const errors = [await tileValue(page, "training error")];
  await drag(page, point, [0.5, 0.5], [0.5, 3.5]);
  errors.push(await tileValue(page, "training error"));
  await point.press("ArrowDown");
  errors.push(await tileValue(page, "training error"));
  expect(new Set(errors).size).toBe(3);
  await expect(page).toHaveURL(/moved=7_/);
});

test("sparsity: L1 soft-thresholds to an exact zero, and L2 only scales", async ({ page }) => {
  await open(page, "sparsity?correlation=0&w1=1.5&w2=0.5&budget=0.8");
  await expect(tile(page, "w₁")).toHaveText("0.8");
  await expect(tile(page, "w₂")).toHaveText("0");
  await expect(tile(page, "equivalent λ")).toHaveText("0.7");
  await page.getByRole("radio", { name: "L2 (ridge)" }).check();
  expect(await tileValue(page, "w₂")).toBeCloseTo(0.5 * Math.sqrt(0.8 / 2.5), 3);
});

test("noise: the errors are within 0.02 of figure 4.7 of Learning From Data", async ({ page }) => {
  const lines = readFileSync(sharedData("lfd/fig4_7_digitised.csv"), "utf8").trim().split("\n").slice(1);
  const settings = ["0, Qf = 15", "0.25, Qf = 15", "0.5, Qf = 15", "0, Qf = 15", "0, Qf = 30", "0, Qf = 100"];
  await open(page, "noise");
  for (const [lambda, ...expected] of lines.map((line) => line.split(",").map(Number))) {
    await page.getByRole("slider", { name: "Weight decay λ" }).fill(String(Math.round(lambda / 0.05)));
    await expect(page.getByRole("columnheader", { name: `at λ = ${lambda}`, exact: true })).toBeVisible();
    const rows = await page.locator("tbody tr").allInnerTexts();
    const shown = new Map(rows.map((row) => row.split("\t").slice(0, 2)));
    for (const [k, setting] of settings.entries()) {
      expect(Math.abs(parse(shown.get(`σ² = ${setting}`)) - expected[k]), `${setting} at ${lambda}`).toBeLessThan(0.02);
    }
  }
});

test("conditioning: a nudge of 0.001 moves the solution by √5, until λ holds it", async ({ page }) => {
  await open(page, "conditioning?gap=0.001&nudge=0.001");
  await expect(tile(page, "condition number")).toHaveText("24,992");
  expect(await tileValue(page, "the solution moved")).toBeCloseTo(Math.sqrt(5), 3);
  await press(page, "Ridge penalty λ", "ArrowRight");
  expect(await tileValue(page, "the solution moved")).toBeLessThan(0.01);
});

test("selection: without noise, best subset finds the truth", async ({ page }) => {
  await open(page, "selection?noise=0");
  await expect(page.getByRole("row", { name: "Best subset" }).getByRole("cell")).toHaveText(["4", "0", "0"]);
});

test("selection: L1 recovers a sparse signal that L2 misses, given enough measurements", async ({ page }) => {
  await open(page, "selection?view=recover");
  expect(await tileValue(page, "error of L1")).toBeLessThan(1);
  expect(await tileValue(page, "error of L2")).toBeGreaterThan(50);
  await press(page, "Measurements", "Home");
  expect(await tileValue(page, "error of L1")).toBeGreaterThan(10);
});

for (const rows of [65, 100]) {
  test(`selection: with ${rows} rows, the lasso gets as many picks as the others`, async ({ page }) => {
    await open(page, `selection?rows=${rows}`);
    for (const method of ["Filter", "Wrapper", "Lasso", "Best subset"]) {
      const [right, wrong] = await page.getByRole("row", { name: method }).getByRole("cell").allInnerTexts();
      expect(Number(right) + Number(wrong), method).toBe(4);
    }
  });
}

test("noise: the best λ is never the end of the grid", async ({ page }) => {
  const best = async () => parse(await page.getByRole("row", { name: "Yours" }).getByRole("cell").nth(1).innerText());
  await open(page, "noise?variance=1");
  expect(Math.abs((await best()) - 2.4)).toBeLessThan(0.11);
  await press(page, "Target degree Qf", "End");
  await expect.poll(best).toBeGreaterThan(2.5);
  expect(await best()).toBeLessThan(5);
});

test("sparsity: a weight that is just at its corner is exactly zero", async ({ page }) => {
  await open(page, "sparsity?w2=0.8");
  await expect(tile(page, "w₂")).toHaveText("0");
  await expect(tile(page, "w₂").locator("+ dd")).toHaveText("exactly zero");
});

test("conditioning: a descent that lands low is still drawn, and the captions follow it", async ({ page }) => {
  await open(page, "conditioning?gap=0.001&lambda=0.1");
  const figure = chart(page, "The rate of descent");
  const [descent, plot] = [
    await figure.locator("[stroke-width='4'] path").boundingBox(),
    await figure.getByRole("img").boundingBox(),
  ];
  expect(descent.height).toBeGreaterThan(20);
  expect(descent.y + descent.height).toBeLessThan(plot.y + plot.height - 30);
  await expect(chart(page, "Gradient descent in the valley")).not.toContainText("crawls");
});

test("knots: the lasso keeps a few of many, and beats both no penalty and too much", async ({ page }) => {
  await open(page, "knots");
  const tamed = await tileValue(page, "test error");
  expect(await tileValue(page, "knots in use")).toBeLessThan(10);
  await press(page, "Strength λ", "Home");
  expect(await tileValue(page, "knots in use")).toBeGreaterThan(30);
  expect(await tileValue(page, "test error")).toBeGreaterThan(1.2 * tamed);
  await press(page, "Strength λ", "End");
  await expect(tile(page, "knots in use")).toHaveText("0");
  expect(await tileValue(page, "test error")).toBeGreaterThan(1.2 * tamed);
});
