import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asMatrix } from "@shrinkfit/linalg";
import { expect, onTestFinished, test } from "vitest";
import { SUITES } from "../src/cases/index.js";
import { judge, objectives, REFERENCE } from "../src/judge.js";

const data = { x: asMatrix([[1], [3]]), y: Float64Array.of(0, 4) };
const job = { name: "tiny", n: 2, p: 1, family: "gaussian", classes: 1, l1Ratio: 1, lambdas: [2, 1] };
const exact = Float64Array.of(2, 0, 0, 1);

test("the objective comes from the coefficients, and a short or unbounded path gets Infinity", () => {
  expect(objectives(job, data, exact)).toEqual([2, 1.5]);
  expect(objectives(job, data, exact.subarray(0, 2))).toEqual([2, Infinity]);
  expect(objectives({ ...job, lower: 0.5 }, data, exact)).toEqual([Infinity, 1.5]);
});

test("a quick but loose answer shows its excess", () => {
  const answers = [
    { solver: REFERENCE, seconds: 9, path: exact, curve: [2, 1] },
    { solver: "glmnet", seconds: 6, path: exact },
    { solver: "shrinkfit", seconds: 2, path: Float64Array.of(2, 0, 2, 0), curve: [2, 1.25] },
  ];
  expect(judge(job, data, answers)[2]).toMatchObject({ speedup: 3, excess: 0.25, curveError: 0.25 });
});

test("every suite and case has a name of its own", () => {
  const names = Object.entries(SUITES).flatMap(([suite, cases]) => [suite, ...cases.map(({ name }) => name)]);
  expect(new Set(names).size).toBe(names.length);
});

test("without the peers it runs, and calls its accuracy unverified", () => {
  const dir = mkdtempSync(join(tmpdir(), "shrinkfit-bench-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const main = join(import.meta.dirname, "../dist/main.js");
  const { status, stdout } = spawnSync(process.execPath, [main, "small", "--dir", dir, "--json"], {
    env: {},
    encoding: "utf8",
  });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    [{ name: "small", solver: "shrinkfit", excess: "unverified" }],
  ]);
});
