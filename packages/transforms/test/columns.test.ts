import { toRows } from "@shrinkfit/linalg";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calendar, filter, pipeline, scaler, tfIdf, transformFromJSON } from "../src/index.js";
import { expectClose } from "./helpers.js";

const days = (iso) => Date.parse(iso) / 86_400_000;
const run = (start, count, step) => Array.from({ length: count }, (_, i) => [days(start) + i * step]);
const reloaded = (fitted, own) => transformFromJSON(JSON.parse(JSON.stringify(fitted)), own);
const nonZeros = (fitted, input) =>
  Object.fromEntries(
    toRows(fitted.apply(input))[0].flatMap((value, j) => (value ? [[fitted.names(["c"])[j], value]] : [])),
  );

describe("a calendar", () => {
  test.each([
    ["hours of two days", run("2024-03-04", 48, 1 / 24), ["hour"]],
    ["days of a month", run("2024-03-04", 30, 1), ["weekday"]],
    ["Mondays of two years", run("2024-03-04", 104, 7), ["time of year"]],
    ["hours of two years", run("2024-03-04", 3500, 5 / 24), ["hour", "weekday", "time of year"]],
  ])("of the %s has only the parts that differ", (_, x, parts) => {
    const names = calendar().fit(x).names();
    expect([...new Set(names.flatMap((name) => /\((.*)\)/.exec(name)?.[1] ?? []))]).toEqual(parts);
  });

  test("names the hour and the weekday of a date", () => {
    const found = nonZeros(reloaded(calendar().fit(run("2024-03-04", 480, 1 / 24))), [[days("1969-12-28T18:00Z")]]);
    expect(found).toEqual({ c: -3.25, "c (hour)=18±6": 1, "c (hour)=18±3": 1, "c (hour)=18": 1, "c (weekday)=Sun": 1 });
  });

  test("has ends that meet", () => {
    const fitted = calendar().fit(run("2020-01-01", 3500, 5 / 24));
    const smooth = fitted.names().map((name) => /hour|year/.test(name));
    const at = (day) => toRows(fitted.apply([[day]]))[0].filter((_, j) => smooth[j]);
    expectClose(at(-1e-9), at(1e-9), 1e-6);
  });

  test("passes other columns through", () => {
    const fitted = calendar({ columns: [1] }).fit(run("2024-03-04", 14, 1).map(([day], i) => [i, day]));
    expect(fitted.names(["a", "b"]).slice(0, 3)).toEqual(["a", "b", "b (weekday)=Mon"]);
    expect(() => calendar({ columns: [2] }).fit([[1, 2]])).toThrow(/no column 2/);
  });
});

describe("tfIdf", () => {
  test("weighs words and pairs by the textbook formula", () => {
    const fitted = reloaded(tfIdf({ leastRows: 2 }).fit(["Free prize!", "free prize now", "free lunch", "no"]));
    const [free, rarer] = [(1 + Math.log(2)) * (1 + Math.log(5 / 4)), 1 + Math.log(5 / 3)];
    const size = Math.hypot(free, rarer, rarer);
    const found = nonZeros(fitted, ["FREE free prize, unheard"]);
    expect(Object.keys(found)).toEqual(["c=free", "c=free prize", "c=prize"]);
    expectClose(Object.values(found), [free / size, rarer / size, rarer / size], 1e-12);
  });

  test("splits a script without spaces", () => {
    expect(tfIdf({ leastRows: 2 }).fit(["東京の天気", "東京で寿司"]).names(["c"])).toEqual(["c=東京"]);
  });

  test("keeps the commonest words, and never a rare one", () => {
    const texts = fc.array(fc.array(fc.constantFrom(..."abcdefgh"), { minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength: 30,
    });
    fc.assert(
      fc.property(texts, (lists) => {
        const joined = lists.map((words) => words.join(" "));
        const names = tfIdf({ leastRows: 3, mostWords: 4 }).fit(joined).names([""]);
        expect(names.length).toBeLessThanOrEqual(4);
        for (const name of names)
          expect(joined.filter((text) => text.includes(name.slice(1))).length).toBeGreaterThan(2);
      }),
      { seed: 1 },
    );
  });

  test("leads a pipeline", () => {
    const texts = ["win now", "win big", "hello now", "hello big"];
    const fitted = pipeline([tfIdf({ leastRows: 2 }), filter({ method: "correlation", top: 2 })]).fit(texts, {
      y: [1, 1, 0, 0],
    });
    expect(reloaded(fitted).names(["sms"])).toEqual(["sms=hello", "sms=win"]);
    expect(fitted.apply(["win", null]).kind).toBe("sparse");
  });
});

test("a transform of one's own works in a pipeline, and is saved with it", () => {
  const revive = (state) => ({
    apply: (x) => ({ ...x, values: x.values.map((value) => Math.min(value, state.cap)) }),
    names: (names) => names.map((name) => `capped(${name})`),
    toJSON: () => state,
  });
  const cap = { fit: (x) => revive({ kind: "cap", inputs: x.columns, cap: Math.max(...x.values) }) };
  const fitted = pipeline([scaler({ method: "range" }), pipeline([cap])]).fit([[0], [10]]);
  for (const each of [fitted, reloaded(fitted, { cap: revive })]) {
    expect(toRows(each.apply([[5], [30]]))).toEqual([[0.5], [1]]);
    expect(each.names(["a"])).toEqual(["capped(a)"]);
  }
  expect(() => reloaded(fitted)).toThrow(/"cap".*reviver/);
});
