import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { cut, makeRecords, otherTargets, toCsv } from "../../../packages/model/test/support/shards.js";
import { expectDigits, finished, sandbox } from "../../cli/test/helpers.js";
import { toParquet } from "../../cli/test/support/parquet.js";

const { folder, run, start, json, write } = sandbox();
const records = makeRecords(3000).map(({ a, ...rest }) => ({ "a.b `c`": a, ...rest }));
const ONE_MACHINE = "--spark local[2]";
const CLUSTER = "--spark local-cluster[2,1,1024]";
// Many partitions take more than one level of merging.
const TREE = "--spark-conf spark.shrinkfit.fanIn=2 --spark-conf spark.default.parallelism=5";
const flags = (target) => `--target ${target} --family ${target} --drop ${otherTargets(target)} --weights w --offset o`;

beforeAll(() => {
  for (const name of ["text", "parquet"]) mkdirSync(join(folder, name));
  write("all.csv", toCsv(records));
  cut(records).forEach((rows, at) => {
    write(`parquet/part [${at}].parquet`, toParquet(rows));
    const text = toCsv(rows).replaceAll(",", ";").replaceAll("\n", "\r\n");
    write(at === 1 ? "text/1.csv.gz" : `text/${at}.csv`, at === 1 ? gzipSync(text) : text);
  });
});

function expectAgreement(found, expected) {
  expectDigits(found.lambda, expected.lambda, 9);
  expectDigits(found.objective, expected.objective, 9);
  expect(found.rows).toEqual(expected.rows);
  expect(Object.keys(found.coefficients)).toEqual(Object.keys(expected.coefficients));
}

test.each([
  ["gaussian", "text", "text"],
  ["binomial", "parquet", "parquet"],
  ["poisson", "parquet", "file://FOLDER/parquet"],
])("a %s fit of %s is the same in memory, streamed and on Spark", async (target, local, path) => {
  const options = `${flags(target)} --fold-column fold`;
  const expected = await json(`fit all.csv ${options}`);
  expectAgreement(await json(`fit ${local} ${options}`), expected);
  expectAgreement(await json(`fit ${path.replace("FOLDER", folder)} ${options} ${ONE_MACHINE}`), expected);
});

test("curves, a pair and Tweedie's loss give on Spark what they do streamed", async () => {
  const args = `fit parquet -t poisson --family tweedie --drop ${otherTargets("poisson")} --curves b --pairs b:c --lambda 0.01`;
  expectAgreement(await json(`${args} ${ONE_MACHINE}`), await json(args));
});

test("every named file is read, whatever its name and encoding", async () => {
  const [first, second, third] = [0, 1, 2].map((part) => toCsv(records.filter((_, i) => i % 3 === part)));
  write("a.csv", first);
  write("_b-10:30.csv", second);
  write(".c.csv", Buffer.from(`\ufeff${third}`, "utf16le"));
  const args = `fit a.csv _b-10:30.csv .c.csv ${flags("gaussian")}`;
  const expected = await json(args);
  expect(expected.rows.used + expected.rows.dropped).toBe(records.length);
  expectAgreement(await json(`${args} ${ONE_MACHINE}`), expected);
});

test("an address may stand beside a path, and hold UTF-16", async () => {
  write("little.csv", Buffer.from(`\ufeff${toCsv(records.slice(0, 1000))}`, "utf16le"));
  write("big.csv", Buffer.from(`\ufeff${toCsv(records.slice(1000, 2000))}`, "utf16le").swap16());
  write("plain.csv", toCsv(records.slice(2000)));
  const inputs = `file://${folder}/little.csv file://${folder}/big.csv plain.csv`;
  const expected = await json(`fit all.csv ${flags("gaussian")}`);
  expectAgreement(await json(`fit ${inputs} ${flags("gaussian")} ${ONE_MACHINE}`), expected);
});

/** An executor that descends from this process and is running a summarizer, if there is one. */
function busyExecutorOf(root) {
  const listed = execFileSync("ps", ["-eww", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).trim().split("\n");
  const all = listed
    .map((line) => line.trim().match(/^(\d+)\s+(\d+)\s*(.*)$/) ?? [])
    .map(([, pid, parent, args]) => ({ pid: Number(pid), parent: Number(parent), args }));
  const below = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root)
    .filter(({ args }) => args.includes("CoarseGrainedExecutorBackend"))
    .find(({ pid }) => below(pid).some(({ args }) => args.includes("summarizer.mjs absorb")))?.pid;
}

test("killing an executor in the middle of a task changes no digit, with random folds and a tree of merges", async () => {
  const args = `fit parquet ${flags("gaussian")} ${TREE}`;
  const child = start(`${args} ${CLUSTER} --json`);
  const result = finished(child);
  let victim = 0;
  while (!victim && child.exitCode === null) {
    await sleep(30);
    victim = busyExecutorOf(child.pid) ?? 0;
  }
  expect(victim).toBeGreaterThan(0);
  process.kill(victim, "SIGKILL");
  const { code, stdout, stderr } = await result;
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual(await json(`${args} ${ONE_MACHINE}`));
  expectAgreement(JSON.parse(stdout), await json(`fit all.csv ${flags("gaussian")}`));
});

test.each([
  ["footer.parquet", /footer\.parquet cannot be read/, toParquet(records).subarray(0, 5000)],
  ["pages.parquet", /pages\.parquet cannot be read/, toParquet(records).fill(255, 100, 20_000)],
  ["other.parquet", /columns of other\.parquet differ .* lacks "c"/, toParquet(records.map(({ c, ...rest }) => rest))],
  ["stray.parquet", /stray\.parquet, row 2, column "w"/, toParquet(records.map((record) => ({ ...record, w: -1 })))],
])("the shard %s fails the job by its name, and no model is written", async (name, message, content) => {
  write(name, content);
  const { code, stderr } = await run(`fit parquet ${name} ${flags("gaussian")} ${ONE_MACHINE} --out none.json`);
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr.length).toBeLessThan(500);
  expect(existsSync(join(folder, "none.json"))).toBe(false);
});

// With SPARK_HOME set, spark-submit does not ask Python where Spark is.
test.skipIf(process.env.SPARK_HOME)("a Python without PySpark is named as the cause", async () => {
  write("bare-python", '#!/bin/sh\nexec python3 -I -S "$@"\n');
  chmodSync(join(folder, "bare-python"), 0o755);
  const env = { ...process.env, PYSPARK_DRIVER_PYTHON: join(folder, "bare-python") };
  const { code, stderr } = await finished(start(`fit parquet ${flags("gaussian")} ${ONE_MACHINE}`, { env }));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/has no PySpark\. Set PYSPARK_PYTHON/)]);
});
