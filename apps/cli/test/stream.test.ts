import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { beforeAll, expect, test } from "vitest";
import { cut, makeRecords, otherTargets, toCsv } from "../../../packages/model/test/support/shards.js";
import { draws, expectDigits, finished, sandbox } from "./helpers.js";
import { toParquet } from "./support/parquet.js";

const { folder, run, start, succeed, json, write, read } = sandbox();
const records = makeRecords();
const flags = (target) =>
  `--target ${target} --family ${target} --drop ${otherTargets(target)} --weights w --offset o --fold-column fold`;

beforeAll(() => {
  const [first, second, third] = cut(records);
  mkdirSync(join(folder, "parts"));
  write("all.csv", toCsv(records));
  write("parts/a.csv", toCsv(first));
  write("parts/b.csv.gz", gzipSync(toCsv(second)));
  write("parts/c.parquet", toParquet(third));
  write("parts/d.csv", toCsv([], Object.keys(first[0])));
  write("parts/_SUCCESS", "");
  write("parts/.a.csv.crc", "crc");
});

test.each(["gaussian", "binomial", "poisson"])(
  "a folder of CSV, gzip and Parquet gives the %s model of one file",
  async (target) => {
    const [found, expected] = await Promise.all([
      json(`fit parts ${flags(target)}`),
      json(`fit all.csv ${flags(target)}`),
    ]);
    expectDigits(found.lambda, expected.lambda, 9);
    expectDigits(found.objective, expected.objective, 9);
    expect(found.rows).toEqual(expected.rows);
    expect(Object.keys(found.coefficients)).toEqual(Object.keys(expected.coefficients));
  },
);

test("a glob gives the same digits on one thread as on all", async () => {
  const [one, all] = await Promise.all([
    json(`fit parts/* ${flags("gaussian")} --threads 1`),
    json(`fit parts ${flags("gaussian")}`),
  ]);
  expect(one).toEqual(all);
});

test("a Parquet file with fewer row groups than pieces gives the model that it does in memory", async () => {
  const { uniform } = draws(1);
  const columnData = Array.from({ length: 30 }, (_, j) => ({
    name: `x${j}`,
    data: Float64Array.from({ length: 150_000 }, uniform),
    type: "DOUBLE",
  }));
  const bytes = parquetWriteBuffer({ columnData, rowGroupSize: 120_000, codec: "UNCOMPRESSED" });
  // That makes three pieces, and no row group starts in the second.
  expect(Math.ceil(bytes.byteLength / 2 ** 24)).toBe(3);
  write("large.parquet", new Uint8Array(bytes));
  const args = "fit large.parquet --target x0 --lambda 0.0001";
  const [found, expected] = await Promise.all([json(`${args} --stream`), json(args)]);
  expect(found.rows).toEqual(expected.rows);
  expectDigits(found.objective, expected.objective, 11);
}, 120_000);

test("the names of folders such as year=2024 become columns, as if they stood in the files", async () => {
  const places = [
    ["year=2023/city=New%20York", { year: 2023, city: "New York" }],
    ["year=2024/city=Oslo", { year: 2024, city: "Oslo" }],
    ["year=2025/city=__HIVE_DEFAULT_PARTITION__", { year: 2025, city: "" }],
  ];
  const whole = places.flatMap(([place, cells], at) => {
    const rows = records.filter((_, i) => i % 3 === at).map((row) => ({ ...row, gaussian: row.gaussian + 5 * at }));
    mkdirSync(join(folder, `run=1/${place}`), { recursive: true });
    write(`run=1/${place}/part.csv`, toCsv(rows));
    return rows.map((row) => ({ ...row, ...cells }));
  });
  write("hive.csv", toCsv(whole));
  const options = `${flags("gaussian")} --penalty ridge --lambda 0.01`;
  const [found, expected] = [await json(`fit run=1 ${options}`), await json(`fit hive.csv ${options}`)];
  expect(Object.keys(found.coefficients)).toEqual(Object.keys(expected.coefficients));
  expectDigits(found.coefficients.year, expected.coefficients.year, 6);

  await succeed(`fit run=1 ${options} --out hive.json`);
  const firstRow = async (file) => (await json(`predict hive.json ${file}`))[0].prediction;
  expect(await firstRow(`run=1/${places[0][0]}/part.csv`)).toBe(await firstRow("hive.csv"));
});

test("--stream saves a model that predicts with intervals, and a report", async () => {
  await succeed(`fit all.csv --stream ${flags("gaussian")} --out streamed.json --report report.html`);
  await succeed(`fit all.csv ${flags("gaussian")} --out whole.json`);
  const firstRow = async (model) =>
    (await succeed(`predict ${model} all.csv --interval 0.9`)).stdout.split("\n")[1].split(",");
  const [found, expected] = [await firstRow("streamed.json"), await firstRow("whole.json")];
  expect(found.length).toBe(3);
  for (const [at, value] of found.entries()) expectDigits(Number(value), Number(expected[at]), 5);
  expect(read("report.html")).toContain("<svg");
});

test.each([
  ["cut.parquet", toParquet(records).subarray(0, 5000), /cut\.parquet cannot be read as Parquet/],
  ["cut.csv.gz", gzipSync(toCsv(records)).subarray(0, 5000), /cut\.csv\.gz/],
  ["other.csv", toCsv(records.map(({ c, ...rest }) => rest)), /columns of other\.csv differ .* lacks "c"/],
])("the shard %s fails the fit by its name, and no model is written", async (name, content, message) => {
  write(name, content);
  const { code, stderr } = await run(`fit parts ${name} ${flags("gaussian")} --out none.json`);
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(existsSync(join(folder, "none.json"))).toBe(false);
});

test.each([
  ["fit - --stream --target y", /standard input can be read only once/],
  ["fit nothing/*.csv --target y", /no file matches nothing\/\*\.csv/],
  ["fit all.csv --stream --target binomial --measure auc", /--measure auc needs all the rows in memory/],
  ["fit all.csv --stream", /name the column to predict .* "id"/],
  ["fit all.csv --target a --spark-conf a=b", /--spark-conf needs --spark/],
])("%s is refused", async (args, message) => {
  const { code, stderr } = await run(args);
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test("--spark says what to install when there is no Spark", async () => {
  const { code, stderr } = await finished(start("fit all.csv --target a --spark local", { env: { PATH: folder } }));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/needs Apache Spark.*conda-forge pyspark pyarrow/)]);
});
