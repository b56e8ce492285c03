import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "d3-array";
import { timeSlider } from "./redraws.js";

const RUNS = 3;

/** In the page: the longest time between two frames, for as long as a fit shows its progress. */
async function longestPause() {
  let longest = 0;
  for (let last = performance.now(); ; last = performance.now()) {
    await new Promise(requestAnimationFrame);
    if (!document.querySelector("progress")) return longest;
    longest = Math.max(longest, performance.now() - last);
  }
}

async function fitInBrowser(browser, url, [path, target, auto]) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const finished = page.getByRole("status").getByText("Cross-validated in");
  await page.goto(url);
  await finished.waitFor();
  await page.getByLabel("Choose a file").setInputFiles(path);
  await page.getByText("Which column should be predicted?").waitFor();
  if (auto) await page.getByLabel("Find curves and pairs").check();
  await page.getByLabel("Target", { exact: true }).selectOption(target);
  const pause = await page.evaluate(longestPause);
  return { page, pause, milliseconds: Number((await finished.textContent({ timeout: 0 })).replace(/\D/g, "")) };
}

/** Cross-validates a file in a fresh Node process and in a fresh page of each site, by turns. */
export async function timeFits(browser, urls, job) {
  const script = fileURLToPath(new URL("in-node.js", import.meta.url));
  const times = Object.fromEntries(["node", ...Object.keys(urls)].map((where) => [where, []]));
  const pauses = {};
  let drag;
  for (let run = 0; run < RUNS; run++) {
    times.node.push(Number(execFileSync(process.execPath, [script, ...job])));
    for (const [where, url] of Object.entries(urls)) {
      const { page, pause, milliseconds } = await fitInBrowser(browser, url, job);
      pauses[where] = Math.round(Math.max(pauses[where] ?? 0, pause));
      times[where].push(milliseconds);
      drag ??= await timeSlider(page.getByRole("slider", { name: "λ, from strong to weak" }));
      await page.close();
    }
  }
  const fits = Object.entries(times).map(([where, runs]) => ({
    where,
    "median ms": Math.round(median(runs)),
    "× Node": Number((median(runs) / median(times.node)).toFixed(2)),
    "longest pause ms": pauses[where],
  }));
  return { fits, drag };
}
