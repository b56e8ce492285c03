import { median, quantile } from "d3-array";
import { VIEWS } from "../../browser/views.js";

const MOVES = 16;

/**
 * In the page: moves a slider a stop at a time, each at the start of a frame, as a browser delivers a drag. It times
 * each move until the worker's answer is drawn and laid out.
 */
async function timeMoves(slider, moves) {
  const frame = () => new Promise(requestAnimationFrame);
  const answered = () =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (document.querySelector("[aria-busy=true]")) return;
        watcher.disconnect();
        resolve();
      });
      watcher.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    });
  const start = slider.value;
  const times = [];
  let direction = 1;
  for (let move = 0; move <= moves; move++) {
    const next = slider.valueAsNumber + direction;
    if (next > Number(slider.max) || next < Number(slider.min)) direction = -direction;
    await frame();
    await frame();
    const drawn = answered();
    const before = performance.now();
    slider.value = move < moves ? slider.valueAsNumber + direction : start;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await drawn;
    document.body.getBoundingClientRect();
    times.push(performance.now() - before);
  }
  return times;
}

export async function timeSlider(slider) {
  const times = await slider.evaluate(timeMoves, MOVES);
  const control = await slider.evaluate((input) => input.labels[0].textContent);
  return { control, "median ms": Math.round(median(times)), "90% ms": Math.round(quantile(times, 0.9)) };
}

export async function timeLabs(browser, url) {
  const rows = [];
  for (const view of VIEWS) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${url}#/${view}`);
    await (view === "noise" ? page.getByText(/^The mean of [\d,]+ trials\./) : page.getByRole("img").first()).waitFor();
    for (const slider of await page.getByRole("slider").all()) rows.push({ view, ...(await timeSlider(slider)) });
    await page.close();
  }
  return rows;
}
