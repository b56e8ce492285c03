import { houses, signals } from "./data.js";
import { chart, expect, open, PHONE, settled, swipe, table, test } from "./fixtures.js";
import { upload } from "./upload.js";

test.use(PHONE);

const scrolled = (page) => page.evaluate(() => scrollY);
const center = (locator) => locator.evaluate((element) => element.scrollIntoView({ block: "center" }));

async function expectOnlyScrolls(page, locator, place) {
  await center(locator);
  const [before, top] = [await page.locator(".tiles").first().innerText(), await scrolled(page)];
  await swipe(page, locator, [6, 120], place);
  expect(await scrolled(page)).toBeLessThan(top - 50);
  expect(await page.locator(".tiles").first().innerText()).toBe(before);
}

async function expectDrags(page, locator, move, place) {
  await center(locator);
  const before = await page.locator(".tiles").first().innerText();
  await swipe(page, locator, move, place);
  expect(await page.locator(".tiles").first().innerText()).not.toBe(before);
}

test("a finger scrolls from a chart or a point, and drags them sideways", async ({ page }) => {
  await open(page, "overfitting");
  const scrubber = chart(page, "Error against λ").locator(".scrubber");
  const point = page.getByRole("button", { name: /^Point 8 / });
  await expectOnlyScrolls(page, scrubber, [0.8, 0.5]);
  await expectOnlyScrolls(page, point);
  await expectDrags(page, scrubber, [80, 4]);
  await expectDrags(page, point, [40, 4]);
  await point.tap();
  await expectDrags(page, point, [0, 60]);
});

test("a finger scrolls from a slider, and sets it by a tap or sideways", async ({ page }) => {
  await open(page, "");
  const slider = page.getByRole("slider", { name: "λ, from strong to weak" });
  const start = await slider.inputValue();
  await expectOnlyScrolls(page, slider, [0.1, 0.5]);
  await expect(slider).toHaveValue(start);
  await expectDrags(page, slider, [-60, 3], [0.3, 0.5]);
  await slider.tap({ position: { x: 4, y: 12 } });
  await expect(slider).toHaveValue("0");
});

test("a finger that scrolls a lab's controls leaves them as they are", async ({ page }) => {
  await open(page, "overfitting");
  const slider = page.getByRole("slider", { name: "Degree" });
  await swipe(page, slider, [4, -70], [0.2, 0.5]);
  await expect(slider).toHaveAttribute("aria-valuetext", "10");
});

test("Tab in a lab's controls leaves the results where they are", async ({ page }) => {
  await open(page, "overfitting");
  await center(chart(page, "The fit"));
  const top = await scrolled(page);
  await page.getByRole("slider", { name: "Degree" }).focus();
  for (let press = 0; press < 6; press++) await page.keyboard.press("Tab");
  await expect(page.locator(".docked :focus")).toBeInViewport();
  expect(await scrolled(page)).toBe(top);
});

for (const [screen, viewport] of Object.entries({ phone: PHONE.viewport, laptop: { width: 1024, height: 600 } })) {
  test(`on a ${screen}, errors, progress, Cancel and the columns are in view, and no digit is cut`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await open(page, "");
    await page.getByRole("button", { name: "penguins" }).click();
    await settled(page);
    expect(await table(page, "Coefficients").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    expect((await page.locator("#columns").boundingBox()).y + (await scrolled(page))).toBeLessThan(1000);
    await page.getByRole("button", { name: "Columns", exact: true }).click();
    await expect(page.getByLabel("Use of island")).toBeInViewport();

    await upload(page, "houses.csv", houses(), "price");
    await page.getByLabel("Family").selectOption("binomial");
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });

    await upload(page, "signals.csv", signals(3000, 40));
    await page.getByRole("slider", { name: "Degree" }).fill("2");
    await page.getByLabel("Products of columns").check();
    await page.getByLabel("Target", { exact: true }).selectOption("y");
    await expect(page.getByRole("progressbar")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("button", { name: "Cancel", exact: true })).toBeInViewport({ ratio: 1 });
  });
}
