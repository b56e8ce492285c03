// Published results on public data, which is not part of the repository.
import { existsSync, readFileSync } from "node:fs";
import { ridge } from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import { bestSubset, fit, predictLink } from "../src/index.js";

const folder = new URL("../../../../shared/data/", import.meta.url);
const cells = (file, separator) =>
  readFileSync(new URL(file, folder), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.trim().split(separator));
const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
const printed = ({ intercept, coefficients }) => [intercept, ...coefficients].map((value) => Number(value.toFixed(3)));

describe.skipIf(!existsSync(folder))("The Elements of Statistical Learning", () => {
  function prostate() {
    const rows = cells("prostate.csv", ",").slice(1);
    const scaled = [1, 2, 3, 4, 5, 6, 7, 8].map((j) => {
      const values = rows.map((row) => Number(row[j]));
      const centred = values.map((value) => value - mean(values));
      return centred.map((value) => (value * Math.sqrt(rows.length - 1)) / Math.hypot(...centred));
    });
    const part = (mark) => ({
      x: rows.map((_, i) => scaled.map((column) => column[i])).filter((_, i) => rows[i][10] === mark),
      y: rows.filter((row) => row[10] === mark).map((row) => Number(row[9])),
    });
    return { train: part("T"), held: part("F") };
  }

  test.each([
    ["least squares", fit, { lambda: 0 }, [2.465, 0.68, 0.263, -0.141, 0.21, 0.305, -0.288, -0.021, 0.267], 0.521],
    ["best subset", bestSubset, { size: 2 }, [2.477, 0.74, 0.316, 0, 0, 0, 0, 0, 0], 0.492],
    ["lasso", fit, { lambda: 0.2092 }, [2.468, 0.533, 0.169, 0, 0.002, 0.094, 0, 0, 0], 0.479],
  ])("prostate, table 3.3: %s", (_, method, options, coefficients, error) => {
    const { train, held } = prostate();
    const model = method(train.x, train.y, options);
    expect(printed(model)).toEqual(coefficients);
    expect(mean([...predictLink(model, held.x)].map((value, i) => (value - held.y[i]) ** 2))).toBeCloseTo(error, 3);
  });

  test("SAheart: logistic regression", () => {
    const rows = cells("SAheart.csv", ",").slice(1);
    const x = rows.map((row) => [row[1], row[2], row[3], row[5] === "Present", row[7], row[8], row[9]].map(Number));
    const model = fit(
      x,
      rows.map((row) => Number(row[10])),
      { family: "binomial", lambda: 0 },
    );
    expect(printed(model)).toEqual([-4.13, 0.006, 0.08, 0.185, 0.939, -0.035, 0.001, 0.043]);
  });
});

describe.skipIf(!existsSync(folder))("weight decay, w = (ZᵀZ + L·I)⁻¹Zᵀy", () => {
  /** The share of wrong signs in the training file and in the test file. */
  function errors(files, features, decay) {
    const sets = files.map((file) => {
      const rows = cells(`lfd/${file}`, /\s+/).map((row) => row.map(Number));
      return { z: rows.map(([a, b]) => features(a, b)), y: rows.map((row) => row[2]) };
    });
    const [{ z, y }] = sets;
    const model = fit(z, y, { penalty: ridge(), lambda: decay / y.length, intercept: false, standardize: false });
    return sets.map((set) => mean([...predictLink(model, set.z)].map((value, i) => Number(value * set.y[i] <= 0))));
  }

  test.each([
    [0, 1 / 35, 0.084],
    [0.001, 1 / 35, 0.08],
    [0.1, 1 / 35, 0.056],
    [1, 0, 0.092],
    [10, 2 / 35, 0.124],
    [1000, 13 / 35, 0.436],
  ])("Caltech, L = %f", (decay, inside, outside) => {
    const features = (a, b) => [1, a, b, a * a, b * b, a * b, Math.abs(a - b), Math.abs(a + b)];
    expect(errors(["in.dta", "out.dta"], features, decay)).toEqual([inside, outside]);
  });

  test.each([
    [11.26, 0.055, 0.052],
    [1, 0.035, 0.02],
    [1e-7, 0.03, 0.015],
    [1e-8, 0.015, 0.02],
  ])("NTU, L = %f", (decay, inside, outside) => {
    expect(errors(["hw4_train.dat", "hw4_test.dat"], (a, b) => [1, a, b], decay)).toEqual([inside, outside]);
  });
});
