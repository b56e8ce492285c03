import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { predictor } from "../src/index.js";
import { parseModel } from "../src/internal.js";

// The fixtures are frozen: every later release must read them whole, and predict the same from them.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8");
const { rows, cases } = JSON.parse(fixture("predictions"));
const roughly = (value) =>
  JSON.parse(JSON.stringify(value), (_, x) => (typeof x === "number" ? expect.closeTo(x, 10) : x));

describe.each(Object.keys(cases))("the version 2 file with %s", (name) => {
  const text = fixture(`v2-${name}`);

  test("opens whole", () => expect(parseModel(text)).toEqual(JSON.parse(text)));

  test("predicts what it did when it was saved", () => {
    expect(predictor(text, cases[name].options)(rows)).toEqual(roughly(cases[name].predictions));
  });
});
