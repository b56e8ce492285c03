import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { command, typescript } from "../src/workbench/recipes.js";

const awkward = [
  "'",
  '"',
  "`",
  "$(echo x)",
  "\\",
  "\n",
  "\u001b[201~",
  "\u0003",
  "!",
  ";",
  "*",
  "~",
  " ",
  "-",
  "é",
  "\u2028",
  "a",
];
const name = fc.string({ unit: fc.constantFrom(...awkward), minLength: 1, maxLength: 8 });
const request = (name, choices, reading = {}) => ({ source: { file: { name }, reading }, choices });
const recipe = (path, target, drop) => request(path, { target, drop: [drop] });

test("the command has a flag for each choice that was made", () => {
  const options = { target: "y", family: undefined, l1Ratio: 0.3, logTarget: true, drop: ["a", "b, c"], lambda: 1 / 3 };
  expect(command(request("-x.csv", options, { header: false, dateOrder: "dmy" }))).toBe(
    "shrinkfit fit ./-x.csv --target=y --l1-ratio=0.3 --log-target --drop=a --drop='\"b, c\"' --lambda=0.3333333333333333 --no-header --date-order=dmy --out=model.json",
  );
});

test.skipIf(process.platform === "win32")("bash passes any names in the command on as text", () => {
  const cases = fc.sample(fc.tuple(name, name, name), { seed: 1, numRuns: 300 });
  const lines = cases.map((names) => command(recipe(...names)));
  const script = `shrinkfit() { printf '%s\\0' "$@"; }\n${lines.join("\n")}`;
  const received = execFileSync("bash", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1);
  const unquoted = (word) => word.replace(/^--drop="(.*)"$/s, (_, item) => `--drop=${item.replaceAll('""', '"')}`);
  expect(received.map(unquoted)).toEqual(
    cases.flatMap(([path, target, drop]) => [
      "fit",
      path.replace(/^-/, "./-"),
      `--target=${target}`,
      `--drop=${drop}`,
      "--out=model.json",
    ]),
  );
  expect(lines.join("")).not.toMatch(/\p{Cc}/u);
});

test("the TypeScript passes any names on as text", async () => {
  const AsyncFunction = (async () => {}).constructor;
  const property = fc.asyncProperty(name, name, name, async (path, target, drop) => {
    const body = typescript(recipe(path, target, drop)).replace(/^(import .*\n)+/, "");
    const same = (value) => value;
    let saved = null;
    const run = new AsyncFunction("openFile", "readTable", "fitModel", "saveModel", body);
    await run(
      same,
      same,
      (table, options) => ({ model: { table, options } }),
      (_, model) => {
        saved = model;
      },
    );
    expect(saved).toEqual({ table: path, options: { target, drop: [drop] } });
  });
  await fc.assert(property, { seed: 1 });
});
