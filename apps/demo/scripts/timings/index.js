// Times the built site in Chromium: every lab's sliders or, given FILE TARGET [auto], the workbench against Node.
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.js";
import { serve } from "../serve.js";
import { timeFits } from "./fits.js";
import { timeLabs } from "./redraws.js";

const job = process.argv.slice(2);
const [plain, isolated] = await Promise.all([serve({ isolated: false }), serve({ isolated: true })]);
const browser = await chromium.launch(launchOptions());
try {
  if (job.length > 0) {
    const { fits, drag } = await timeFits(browser, { plain: plain.url, isolated: isolated.url }, job);
    console.table(fits);
    console.table([drag]);
  } else console.table(await timeLabs(browser, plain.url));
} finally {
  await browser.close();
  plain.close();
  isolated.close();
}
