import { expect, test } from "vitest";
import { failure, list, noticeOf, readParameters, text, word } from "../src/index.js";

const message = text`${{ column: "a `b`" }} is ${0} in ${{ row: 3 }}; use ${{ option: "missing", value: "drop" }}`;

test("an interface words the subjects, and never the user's text", () => {
  expect(word(message)).toBe('"a `b`" is 0 in row 3; use `missing: drop`');
  expect(word(message, { option: (name, value) => `--${name} ${value}` })).toBe(
    '"a `b`" is 0 in row 3; use --missing drop',
  );
  expect(word(text`see ${list([{ row: 1 }, { row: 2 }, { row: 5 }], 2)}`)).toBe("see row 1, row 2 and 1 more");
});

test("an error keeps its code and subjects across a worker's boundary", () => {
  const error = failure("empty-cell", message, RangeError);
  expect(error).toBeInstanceOf(RangeError);
  expect(structuredClone(noticeOf(error))).toEqual({ level: "error", code: "empty-cell", message });
  expect(noticeOf(new Error("broken"))).toEqual({ level: "error", code: "failed", message: ["broken"] });
});

test("parameters get their defaults, and are checked against their declarations", () => {
  const declared = {
    power: { help: "", default: 1.5, range: { description: "above 1", includes: (value) => value > 1 } },
    ties: { help: "", choices: ["efron", "breslow"] },
  };
  expect(readParameters("it", declared)).toEqual({ power: 1.5 });
  expect(() => readParameters("it", declared, { power: 1 })).toThrow("it's power must be a number above 1");
  expect(() => readParameters("it", declared, { ties: "x" })).toThrow("efron, breslow");
  expect(() => readParameters("it", declared, { powr: 2 })).toThrow('unknown option "powr"');
});
