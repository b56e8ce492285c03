import { fitModel } from "@shrinkfit/model";
import { tableFromColumns } from "@shrinkfit/tables";
import { expect, test } from "vitest";
import { withControls } from "../src/workbench/wording.js";

test("a note names the page's control, and leaves a column's name alone", async () => {
  const y = Array.from({ length: 60 }, (_, i) => Math.sin(i));
  const { notes } = await fitModel(tableFromColumns({ "`drop`": y.map((_, i) => i % 3), y }), { target: "y" });
  expect(notes.map(withControls).join()).toMatch(/in "`drop`".*use “Use as a category”/);
});

test.each([
  ["use `family: multinomial`", "use “Family: Multinomial”"],
  ["with `decimal: ,`", "with “Decimal mark: Comma”"],
  ["`keepTotals` keeps it", "the library's `keepTotals` keeps it"],
])("%s", (message, shown) => expect(withControls(message)).toBe(shown));
