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
