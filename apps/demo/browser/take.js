import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readTable } from "@shrinkfit/tables";
import { expect, settled } from "./fixtures.js";
import { scratch } from "./upload.js";

// What a user takes from the page, and the command line to check it with.

const cliPackage = new URL("../../cli/package.json", import.meta.url);
const CLI = fileURLToPath(new URL(JSON.parse(readFileSync(cliPackage, "utf8")).bin.shrinkfit, cliPackage));

/** Runs a line of bash in the test's folder, where `shrinkfit` is this checkout's. */
export function shell(line) {
  const script = `shrinkfit() { "$NODE" "$CLI" "$@"; }\n${line}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return execFileSync("bash", ["-c", script], { cwd: scratch(""), env, encoding: "utf8", stdio: "pipe" });
}

export async function download(page, kind, name) {
  await settled(page);
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: `Download the ${kind}`, exact: true }).click();
  await (await started).saveAs(scratch(name));
  return readFileSync(scratch(name), "utf8");
}

export async function copy(page, language) {
  await page.getByRole("radio", { name: language }).check();
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The cells of a CSV file's column. */
export async function column(csv, name) {
  const { values, levels, codes } = (await readTable(csv)).columns.find((each) => each.name === name);
  return values ? [...values] : Array.from(codes, (code) => levels[code]);
}

export function expectClose(actual, expected, label) {
  expect(actual.length, label).toBeGreaterThan(0);
  expect(actual, label).toHaveLength(expected.length);
  expect(Math.max(...actual.map((value, i) => Math.abs(value / expected[i] - 1))), label).toBeLessThan(1e-6);
}
