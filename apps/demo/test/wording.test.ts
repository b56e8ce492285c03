import { text, word } from "@shrinkfit/core";
import { expect, test } from "vitest";
import { CONTROLS } from "../src/workbench/wording.js";

test("a note names the page's control, and leaves a column's name alone", () => {
  const message = text`in ${{ column: "`drop`" }}, use ${{ option: "categorical" }}`;
  expect(word(message, CONTROLS)).toMatch(/in "`drop`".*use “Use as a category”/);
});

test.each([
  [{ option: "family", value: "multinomial" }, "“Family: Multinomial”"],
  [{ option: "decimal", value: "," }, "“Decimal mark: Comma”"],
  [{ option: "keepTotals" }, "“Keep rows of totals”"],
  [{ option: "na", value: "k.A." }, "“Missing codes: k.A.”"],
  [{ option: "penaltyFactors" }, "the command's --penalty-factors"],
])("%o", (subject, shown) => expect(word([subject], CONTROLS)).toBe(shown));
