import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sandbox } from "./helpers.js";

const { run, succeed, json, write } = sandbox();
const sample = (name) => join(import.meta.dirname, "fixtures/reading", name);
const command = (words) => words.split(" ").map((word) => (/^[\w-]+\.[a-z]+$/.test(word) ? sample(word) : word));
const fit = (words) => json(command(`fit ${words}`));
const error = async (words) => (await run(command(`fit ${words}`))).stderr;
const names = ({ columns }) => columns.map(({ name }) => name);
const column = ({ columns }, wanted) => columns.find(({ name }) => name === wanted);

async function predictions(training, file) {
  const model = `model of ${training.split(" ")[0]}`;
  await succeed([...command(`fit ${training}`), "--out", model]);
  const { stdout } = await succeed(["predict", model, sample(file)]);
  return stdout.trim().split("\n").slice(1).map(Number);
}

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe.concurrent("formats", () => {
  test("Arrow that Polars packed with LZ4 gives the plain file's slope", async () => {
    const { coefficients } = await fit("polars-lz4.arrow -t y --lambda 0");
    expect(coefficients.x).toBeCloseTo(2.0196, 4);
    expect(coefficients).toEqual((await fit("polars-plain.arrow -t y --lambda 0")).coefficients);
  });

  test("predictions come in the order of a JSON file's rows", async () => {
    expect(await predictions("order.csv -t y --lambda 0", "order-new.json")).toEqual(near([40, 10, 50, 0], 6));
  });

  test("a duration is seconds, in whatever unit it is stored", async () => {
    const found = await predictions("duration-s.parquet -t y --lambda 0", "duration-ns.parquet");
    expect(found.slice(0, 3)).toEqual(near([0, 7, 14], 0));
    const { intercept, coefficients } = await fit("elapsed.xlsx -t took --lambda 0");
    expect(intercept).toBeGreaterThan(0);
    expect(coefficients.x).toBeCloseTo(3600, -2);
  });

  test("what a file declares to be text is text", async () => {
    const result = await fit("typed-strings.parquet -t y");
    for (const name of ["region", "code"])
      expect(column(result, name)).toMatchObject({ type: "category", missing: 0, terms: 3 });
  });

  test("a sheet is read as it looks", async () => {
    const [sheet, text] = [await fit("merged.xlsx -t y --drop k"), await fit("merged.csv -t y --drop k")];
    expect(sheet.heldOut.rmse ** 2).toBeCloseTo(0.011, 3);
    expect(sheet.heldOut.rmse).toBeCloseTo(text.heldOut.rmse, 9);
    expect((await fit("hidden.xlsx -t y --lambda 0")).coefficients.x).toBeCloseTo(2, 9);
    expect(names(await fit("two-row-header.xlsx -t price"))).toEqual(["price", "w", "h", "bed", "bath"]);
  });

  test.each([
    ["polars-categorical.arrow", ["c", "y"]],
    ["chart-sheet.xlsx", ["x", "y"]],
    ["pandas-index.json", ["x", "z", "y"]],
    ["r-table.txt", ["Unnamed: 0", "x", "g", "y"]],
    ["interval.parquet --drop w", ["y", "x", "w"]],
    ["nanoseconds.parquet --drop when", ["x", "y", "when"]],
  ])("%s is read", async (file, expected) => {
    expect(names(await fit(`${file} -t y --lambda 0.1`))).toEqual(expected);
  });
});

describe.concurrent("rows", () => {
  test("a row under the header is no class", async () => {
    expect(await fit("survey.csv -t likes")).toMatchObject({ family: "binomial", rows: { used: 50 } });
  });

  test.each(["", " --stream"])("totals and averages are no rows%s", async (flag) => {
    const { rows, heldOut } = await fit(`total-and-average.csv -t price${flag}`);
    expect(rows.used).toBe(120);
    if (!flag) expect(heldOut.rmse ** 2 / 1e9).toBeCloseTo(2.6, 0);
  });

  test("a file without a header is read, although it has text or a tab", async () => {
    expect(await fit("spaces-tab.csv -t 1")).toMatchObject({ rows: { used: 25 }, columns: { length: 5 } });
    expect(await fit("headerless-text.csv -t 4")).toMatchObject({ rows: { used: 30 }, family: "binomial" });
  });
});

describe.concurrent("cells", () => {
  test("long ids keep their digits", async () => {
    const { validation } = await fit("bigid-group.csv -t y --group-column user --folds 12");
    expect(validation.description).toMatch(/^12-fold/);
  });

  test("1 and 0 are true and false in prediction", async () => {
    expect(await predictions("bool.csv -t y", "bool-new.csv")).toEqual(near([19.96, -0.05, 19.96, -0.05], 1));
  });

  test.each(["", " --stream"])("NA among codes is a class%s", async (flag) => {
    expect(await fit(`target-na.csv -t region${flag}`)).toMatchObject({ family: "multinomial", rows: { used: 90 } });
  });

  test("0, 1, 2 and 3+ are a category", async () => {
    expect(column(await fit("three-plus.csv -t rent"), "rooms")).toMatchObject({ type: "category", terms: 4 });
  });

  test("a number with the column's one unit is a number, in prediction too", async () => {
    const { coefficients, intercept } = await fit("units.csv -t price --out units");
    expect(coefficients.engine).toBeCloseTo(9, 0);
    write("engines", "engine\n1000 cc\n");
    expect(Number((await succeed("predict units engines")).stdout.split("\n")[1])).toBeCloseTo(
      intercept + 1000 * coefficients.engine,
      6,
    );
    write("engines", "engine\n1.2 l\n");
    expect((await run("predict units engines")).stderr).toMatch(/"1.2 l" is not a number/);
  });

  test("a time of day is a number", async () => {
    expect((await fit("clock.csv -t y")).coefficients.start * 3600).toBeCloseTo(2, 1);
  });

  test.each(["", " --stream"])("--numeric reads what is no number as missing%s", async (flag) => {
    expect(await error(`ranges.csv -t price${flag}`)).toMatch(/row 9, column "area": "117 - 127".*--numeric/);
    const result = await fit(`ranges.csv -t price --numeric area${flag}`);
    expect(result.rows.used).toBe(40);
    expect(column(result, "area")).toMatchObject({ type: "number", missing: expect.toSatisfy((count) => count > 0) });
  });
});
