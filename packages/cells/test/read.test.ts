import { expect, test } from "vitest";
import { labelKey, labelReader, numberReader } from "../src/index.js";

class Decimal {
  constructor(readonly digits) {}
  toString() {
    return this.digits;
  }
}

test.each([
  [{}, [1.5, "1.5", "1,5", " $1,234.50", true, "FALSE", 7n, "1.234"], [1.5, 1.5, 1.5, 1234.5, 1, 0, 7, 1.234]],
  [{}, [null, undefined, "", "NA", "n/a", Number.NaN], new Array(6).fill(Number.NaN)],
  [{}, ["1,234", "soon", 1 / 0, "1e999", [1], {}, new Date(0), "5 kg"], new Array(8).fill(undefined)],
  [{}, ["14:30", "2:30 PM", "12:00 am", "-0:00:01.5", "2 days 01:00:00"], [52200, 52200, 0, -1.5, 176400]],
  [{ decimal: "," }, ["1.234", "1,234", new Decimal("1.234")], [1234, 1.234, 1.234]],
  [{ unit: "cc" }, ["1731 cc", "1731CC", 1731, "2 l"], [1731, 1731, 1731, undefined]],
  [{ lenient: true }, ["3-4", "3"], [Number.NaN, 3]],
  [{ type: "date" }, ["1970-01-03", new Date(864e5), "13/1/1970", "1/2/1970", 5], [2, 1, 12, undefined, undefined]],
  [{ type: "date", order: "dmy" }, ["1/2/1970"], [31]],
])("numbers under %j", (reading, cells, values) => {
  expect(cells.map(numberReader({ type: "number", ...reading }))).toEqual(values);
});

test("`na` replaces the usual list, and its numbers are missing however they are written", () => {
  const read = numberReader({ type: "number" }, ["-999", "gone"]);
  expect([-999, "-999.0", "Gone", "NA"].map(read)).toEqual([Number.NaN, Number.NaN, Number.NaN, undefined]);
});

test("a label keeps its spelling", () => {
  const cells = ["1.10", 1.1, 2n ** 63n, "NA", "N/A", null, new Date(0), [1]];
  const labels = ["1.10", "1.1", "9223372036854775808", "", "N/A", "", "1970-01-01", undefined];
  expect(cells.map(labelReader({ type: "text" }))).toEqual(labels);
  expect(labelReader({ type: "text", literal: true })("NA")).toBe("NA");
  expect(labelReader({ type: "number" })("1.10")).toBe("1.1");
  expect(["True", "1.0", "false", "Aa"].map(labelKey)).toEqual(["1", "1", "0", "Aa"]);
});
