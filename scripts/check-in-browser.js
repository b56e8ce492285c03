// Predicts in Chromium from the installed packages, on a page whose policy allows neither WebAssembly nor eval.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { launchOptions } from "../apps/demo/scripts/chromium.js";

const { chromium } = createRequire(new URL("../apps/demo/", import.meta.url))("@playwright/test");

const SCRIPT = `
  import { predictor } from "./predict.js";
  import exported from "./exported.js";
  const predict = predictor(await (await fetch("model.json")).text());
  const empty = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  const compiles = await WebAssembly.compile(empty).then(() => true, () => false);
  const predictions = [predict, exported].map((one) => one({ x: 4 }).prediction);
  document.querySelector("output").textContent = JSON.stringify({ predictions, compiles });`;

/** `folder` has the packages installed, and in `out` a model and its module, which predict `expected` at x = 4. */
export async function checkInBrowser(folder, expected) {
  const read = (path) => readFileSync(join(folder, path));
  const files = {
    "/": ["text/html", '<!doctype html><output></output><script type="module" src="main.js"></script>'],
    "/main.js": ["text/javascript", SCRIPT],
    "/predict.js": ["text/javascript", read("node_modules/@shrinkfit/predict/dist/index.js")],
    "/exported.js": ["text/javascript", read("out/exported.js")],
    "/model.json": ["application/json", read("out/model.json")],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ["text/plain"];
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Content-Security-Policy": "default-src 'self'" });
    response.end(body);
  });
  const browser = await chromium.launch(launchOptions());
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const page = await browser.newPage();
    page.on("pageerror", console.error);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const { predictions, compiles } = JSON.parse(await page.locator("output:not(:empty)").textContent());
    assert.equal(compiles, false, "the policy is not in force");
    for (const prediction of predictions) assert(Math.abs(prediction - expected) < 1e-9);
  } finally {
    await browser.close();
    server.close();
  }
}
