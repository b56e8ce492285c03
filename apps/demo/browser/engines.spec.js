import { writeFileSync } from "node:fs";
import { predictor } from "@shrinkfit/predict";
import { By, Key, until } from "selenium-webdriver";
import { BROWSERS, lacking, withBrowser } from "../scripts/webdriver.js";
import { houses } from "./data.js";
import { expect, parse, test } from "./fixtures.js";
import { shell } from "./take.js";
import { scratch } from "./upload.js";
import { VIEWS } from "./views.js";

const PATIENCE = 120_000;

/** The few actions of the main flow, by WebDriver. */
function actionsOf(driver) {
  const find = (xpath) => driver.wait(until.elementLocated(By.xpath(xpath)), PATIENCE);
  const field = (label) => find(`//*[@id = //label[. = "${label}"]/@for]`);
  const settled = () =>
    driver.wait(() => driver.executeScript(() => !document.querySelector("[aria-busy=true]")), PATIENCE);
  async function click(xpath) {
    const element = await find(xpath);
    await driver.executeScript((target) => target.scrollIntoView({ block: "center" }), element);
    await element.click();
  }
  return {
    find,
    field,
    click,
    pick: async (label, name) => (await find(`//label[contains(., "${label}")]/input`)).sendKeys(scratch(name)),
    async tile(label) {
      await find(`//dt[. = "${label}"]`);
      await settled();
      return parse(await (await find(`//dt[. = "${label}"]/following-sibling::dd`)).getText());
    },
    /** The text of the file that a button offers. Neither driver gives access to downloads. */
    async download(what) {
      await driver.executeScript(() => {
        const { createObjectURL } = URL;
        window.offered = new Promise((resolve) => {
          URL.createObjectURL = (blob) => resolve(blob.text()) ?? createObjectURL(blob);
        });
        HTMLAnchorElement.prototype.click = () => {};
      });
      await click(`//button[@aria-label = "Download the ${what}"]`);
      return driver.executeScript(() => window.offered);
    },
  };
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`in ${name}: open a file, fit, move λ, export, predict, and visit the labs @both`, async ({ baseURL }) => {
    const missing = lacking(browser);
    test.skip(missing.length > 0 && !process.env.EVERY_BROWSER, `the PATH lacks ${missing.join(" and ")}`);
    writeFileSync(scratch("houses.csv"), houses());
    const expected = JSON.parse(shell("shrinkfit fit houses.csv --target price --json"));

    await withBrowser(browser, async (driver) => {
      const { find, field, click, pick, tile, download } = actionsOf(driver);
      await driver.manage().window().setRect({ width: 1280, height: 900 });
      await driver.get(baseURL);
      expect(await tile("rows used")).toBe(398);

      await pick("Choose a file", "houses.csv");
      await (await find('//select[@id = //label[. = "Target"]/@for]/option[. = "price"]')).click();
      expect((await tile("λ")) / expected.lambda).toBeCloseTo(1, 2);
      await click('//button[. = "Simplest within 1 SE"]');
      const lambda = await tile("λ");
      expect(lambda).toBeGreaterThan(expected.lambda);

      const model = JSON.parse(await download("model"));
      expect(model.lambda / lambda).toBeCloseTo(1, 2);
      expect(await download("report")).toContain("Predicting price");

      const row = {};
      const area = await field("area");
      await area.sendKeys(Key.END, Key.BACK_SPACE.repeat(20), "150");
      for (const { name } of model.columns) row[name] = await (await field(name)).getProperty("value");
      expect(row.area).toBe("150");
      expect(await tile("predicted price")).toBeCloseTo(predictor(model)(row).prediction, 0);

      for (const view of VIEWS.filter((address) => !address.includes("?"))) {
        await click(`//nav/a[@href = "#/${view}"]`);
        await find(`//a[@href = "#/${view}" and @aria-current]`);
        await find('//main/article//*[@role = "img"]');
      }
      expect(await driver.findElements(By.css("[role=alert]"))).toHaveLength(0);
    });
  });
}
