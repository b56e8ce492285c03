import { mkdirSync, writeFileSync } from "node:fs";
import { expect, settled, test } from "./fixtures.js";

/** A path in the running test's own folder. */
export function scratch(name) {
  mkdirSync(test.info().outputDir, { recursive: true });
  return test.info().outputPath(name);
}

export async function upload(page, name, content, target) {
  writeFileSync(scratch(name), content);
  await page.getByLabel("Choose a file").setInputFiles(scratch(name));
  await expect(page.locator(".source")).toContainText(name);
  await settled(page);
  if (target) await choose(page, "Target", target);
}

export async function choose(page, label, value) {
  await page.getByLabel(label, { exact: true }).selectOption(value);
  await settled(page);
}

/** Types into a field one key at a time, with pauses in which the page acts on what it has so far. */
export async function type(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(text, { delay: text.length <= 2 ? 700 : 30 });
  await expect(field).toBeFocused();
  await expect(field).toHaveValue(text);
  await page.keyboard.press("Enter");
  await settled(page);
}
