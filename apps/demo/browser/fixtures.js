import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "../scripts/serve.js";

export { expect };

export const test = base.extend({
  isolated: [false, { option: true }],
  /** The console's messages that a test brings about on purpose. */
  provoked: [/^$/, { option: true }],

  async baseURL({ isolated }, use) {
    const site = await serve({ isolated });
    await use(site.url);
    site.close();
  },

  // Every test fails on a console error, an uncaught exception, a dialog, or a request that leaves the site or sends data.
  async page({ page, baseURL, provoked }, use) {
    const faults = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`a dialog opened: ${dialog.message()}`) && dialog.dismiss());
    page.context().on("request", (request) => {
      const local = [baseURL, "blob:", "file:"].some((start) => request.url().startsWith(start));
      if (!local || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await use(page);
    expect(faults.filter((fault) => !provoked.test(fault))).toEqual([]);
  },
});

/** The path of a public data set, which is not part of the repository. Without it, the test is skipped. */
export function sharedData(name) {
  const path = fileURLToPath(new URL(`../../../../shared/data/${name}`, import.meta.url));
  test.skip(!existsSync(path), `${name} is absent`);
  return path;
}

/** Waits until what is shown answers the latest input. */
export async function settled(page) {
  // An input is acted on at the next frame at the latest.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await expect(page.locator(".results:visible")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator("[aria-busy=true]:visible")).toHaveCount(0);
}

/** Opens a page, and waits until it has stopped changing. */
export async function open(page, address) {
  await page.goto(`#/${address}`);
  await expect(page.getByRole("img").first()).toBeVisible();
  if (address.startsWith("noise")) await expect(page.getByText("The mean of 2,000 trials.")).toBeVisible();
  await settled(page);
}

export function tile(page, label) {
  const term = page.getByRole("term").and(page.getByText(label, { exact: true }));
  return term.locator("+ dd");
}

/** A number as the page writes it. */
export function parse(text) {
  return Number.parseFloat(text.replaceAll(",", "").replace("−", "-"));
}

export async function tileValue(page, label) {
  await settled(page);
  return parse(await tile(page, label).innerText());
}

export function table(page, name) {
  return page.getByRole("region", { name, exact: true });
}

export function chart(page, title) {
  return page.locator(".chart", { has: page.getByRole("img", { name: title }) });
}

/** Drags between two places on an element, given as shares of its width and height. */
export async function drag(page, locator, from, to) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** Puts a finger on a place of an element, moves it by some pixels, and lifts it. The browser sees real touches. */
export async function swipe(page, locator, [across, down], place = [0.5, 0.5]) {
  const { x, y, width, height } = await locator.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) => {
    const point = { x: x + place[0] * width + share * across, y: y + place[1] * height + share * down };
    return session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [point] });
  };
  await touch("touchStart", 0);
  for (const share of [0.03, 0.1, 0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
  // A finger that rests before it is lifted sets off no fling.
  await page.waitForTimeout(150);
  await touch("touchEnd", 1);
  await session.detach();
  await settled(page);
}
