import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readTable } from "@shrinkfit/tables";
import { afterAll, describe, expect, test } from "vitest";
import { parseModel, predict, predictionColumns, readOptions, serializeModel } from "../src/index.js";
import { loadModel, saveModel } from "../src/node.js";
import { expectClose } from "./helpers.js";

// The fixtures are frozen: every later release must read them whole, and predict the same from them.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const newRows = (model) => readTable(fixture("new-rows.csv"), readOptions(model));

const FAMILIES = ["gaussian", "binomial", "multinomial", "poisson", "gamma", "huber"];

describe.each(FAMILIES)("the version 1 file of a %s model", (family) => {
  const text = fixture(`v1-${family}.json`);

  test("opens whole", () => {
    const { version, columns, terms, ...rest } = JSON.parse(text);
    const model = parseModel(serializeModel(parseModel(text)));
    expect(model).toEqual(parseModel(text));
    expect(model).toMatchObject({ ...rest, terms: terms.map(({ name, coefficients }) => ({ name, coefficients })) });
    const whole = ({ levels, pooled, baseline, shares, ...column }) =>
      levels ? { ...column, levels: [...baseline, ...levels, ...pooled] } : column;
    expect(model.columns).toEqual(columns.map(whole));
  });

  test("predicts what it did when it was saved", async () => {
    const model = parseModel(text);
    const found = predictionColumns(model, predict(model, await newRows(model), model.labels ? {} : { interval: 0.8 }));
    const expected = JSON.parse(fixture("predictions.json"))[family];
    expect(found.map(([name]) => name)).toEqual(Object.keys(expected));
    for (const [name, values] of found) {
      if (Array.isArray(values)) expect(values).toEqual(expected[name]);
      else expectClose(values, expected[name], 1e-13);
    }
  });

  test("gives the η that docs/model-file.md describes", async () => {
    const model = JSON.parse(text);
    const table = await newRows(model);
    const cell = (wanted, row) => {
      const { values, levels, codes } = table.columns.find(({ name }) => name === wanted);
      return (levels ? levels[codes[row]] : values[row]) ?? Number.NaN;
    };
    const featuresOf = (column, value) => {
      const missing = column.indicator ? [{ value: +Number.isNaN(value) }] : [];
      if (column.type !== "category")
        return [{ ...column, value: Number.isNaN(value) ? column.fill : value }, ...missing];
      const { levels, pooled, baseline, shares } = column;
      const known = Number.isNaN(value) ? column.indicator : [...levels, ...pooled, ...baseline].includes(value);
      if (!known) return shares.map((share) => ({ value: share }));
      const groups = [...levels.map((level) => [level]), ...(pooled.length > 0 ? [pooled] : [])];
      return [...groups.map((group) => ({ value: +group.includes(value) })), ...missing];
    };
    const polynomial = ({ value, axis }, degree, held) => {
      if (!axis) return value;
      const [low, high] = axis.range;
      const x = held ? Math.min(Math.max(value, low), high) : value;
      const t = (2 * x - low - high) / (high - low);
      const legendre = [1, t, (3 * t * t - 1) / 2, (5 * t ** 3 - 3 * t) / 2][degree];
      return { monomial: x ** degree, legendre, orthonormal: Math.sqrt(2 * degree + 1) * legendre }[axis.basis];
    };
    predict(parseModel(text), table).link.forEach((link, equation) => {
      const expected = link.map((_, row) => {
        const features = model.columns.flatMap((column) => featuresOf(column, cell(column.name, row)));
        let sum = model.intercepts[equation] + (model.offset ? cell(model.offset, row) : 0);
        for (const { factors, coefficients } of model.terms) {
          const held = !model.extrapolate && (factors.length > 1 || factors[0][1] > 1);
          sum += factors.reduce(
            (product, [j, degree]) => product * polynomial(features[j], degree, held),
            coefficients[equation],
          );
        }
        return sum;
      });
      expectClose(link, expected, 1e-12);
    });
  });
});

describe("a bad file", () => {
  const text = fixture("v1-gaussian.json");

  test.each([
    ["cut short", text.slice(0, 500), /m.json is not a Shrinkfit model: it is not JSON/],
    ["of another kind", '{"lambda": 1}', /lacks "format"/],
    ["of a later version", text.replace('"version": 1', '"version": 3'), /version 3.*upgrade/],
    ["with text for a number", text.replace(/"fill":[\d.]+/, '"fill":"2"'), /damaged model: at columns.0.fill/],
    ["with a term of no column", text.replace("[[0,1]]", "[[99,1]]"), /term "P1\(size\)" does not match/],
    ["with an extra intercept", text.replace('"intercepts": [', '"intercepts": [1,'), /2 intercepts/],
    ["with a level gone", text.replace('"blue",', ""), /shares of "colour"/],
    ["of classes without labels", text.replace('"gaussian"', '"binomial"'), /labels/],
  ])("%s is refused", (_, bad, message) => {
    expect(() => parseModel(bad, "m.json")).toThrow(message);
  });

  test("is not one that an editor gave a BOM and CRLF", () => {
    expect(parseModel(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(parseModel(text));
  });
});

describe("on disk", () => {
  const folder = mkdtempSync(join(tmpdir(), "shrinkfit-model-"));
  const path = join(folder, "model.json");
  const [first, second] = ["gaussian", "binomial"].map((family) => parseModel(fixture(`v1-${family}.json`)));
  afterAll(() => rmSync(folder, { recursive: true }));

  test("a model replaces an earlier one, and a failed save leaves it whole", async () => {
    await saveModel(path, first);
    await saveModel(path, second);
    await expect(saveModel(path, { ...first, intercepts: [Number.NaN] })).rejects.toThrow(/intercepts/);
    await expect(saveModel(path, { model: first })).rejects.toThrow(/not a Shrinkfit model/);
    expect(await loadModel(path)).toEqual(second);
    expect(readdirSync(folder)).toEqual(["model.json"]);
  });

  test("a file that is not there is named", async () => {
    await expect(loadModel(join(folder, "none.json"))).rejects.toThrow(/none.json/);
  });
});
