import { readTable, tableFromColumns } from "@shrinkfit/tables";
import { describe, expect, test } from "vitest";
import { evaluate, fitModel, predict, predictionColumns, predictor, readOptions } from "../src/index.js";
import {
  expectClose,
  fitColumns,
  mean,
  mixedColumns,
  normalColumns,
  pickRows,
  predictColumns,
  reloaded,
  times,
} from "./helpers.js";

describe("prediction", async () => {
  const columns = mixedColumns();
  const result = await fitColumns(columns, { lambda: 0.01 });
  const row = { a: [1], b: [50], c: [0], colour: ["red"] };

  test("matches columns by name, and ignores others", () => {
    const shuffled = { extra: ["x"], colour: [" RED"], c: [0], b: [50], a: [1] };
    expect(predictColumns(result, shuffled).prediction).toEqual(predictColumns(result, row).prediction);
  });

  test("names a column that is missing", () => {
    expect(() => predictColumns(result, { a: [1], b: [2], colour: ["red"] })).toThrow(/no column "c"/);
  });

  test.each([{}, { interactions: true }])(
    "counts an unseen level as the training average, with %j",
    async (options) => {
      const fitted = await fitColumns(columns, { lambda: 0.001, ...options });
      const everyColour = {
        ...pickRows(
          row,
          times(150, () => 0),
        ),
        colour: columns.colour,
      };
      const { prediction, notes } = predictColumns(fitted, { ...row, colour: ["mauve"] });
      expectClose(prediction, [mean(predictColumns(fitted, everyColour).prediction)], 1e-12);
      expect(notes.join()).toMatch(/"colour" has unseen levels in 1 row, such as "mauve"/);
    },
  );

  test("refuses an unseen level when told to", () => {
    expect(() => predictColumns(result, { ...row, colour: ["mauve"] }, { unseen: "error" })).toThrow(/row 1.*"mauve"/);
  });

  test("fills a gap in a column that had none", () => {
    const { prediction, notes } = predictColumns(result, { ...row, a: [null] });
    expectClose(prediction, predictColumns(result, { ...row, a: [mean(columns.a)] }).prediction, 1e-12);
    expect(notes.join()).toMatch(/1 missing cell in "a"/);
  });

  test("gives the same bits in chunks as at once", () => {
    const chunked = predictor(result.model);
    const parts = times(150, (i) => chunked.predict(tableFromColumns(pickRows(columns, [i]))).prediction[0]);
    expect(parts).toEqual([...predictColumns(result, columns).prediction]);
  });

  test("reads a new file as the training file was read", async () => {
    const { model } = await fitModel(await readTable("v;zip;y\n1,5;01;3\n2,5;10;5\n4,25;01;8,5\n3;10;6\n"), {
      target: "y",
      lambda: 0,
    });
    const { prediction, notes } = predict(model, await readTable("v;zip\n1,234;10\n", readOptions(reloaded(model))));
    expectClose(prediction, [2.468]);
    expect(notes.join()).not.toMatch(/unseen/);
  });

  test("adds the offset", async () => {
    const exposure = [1, 2, 4, 8].map(Math.log);
    const fitted = await fitColumns(
      { x: [3, 1, 4, 1], exposure, y: [3, 6, 12, 24] },
      { family: "poisson", offset: "exposure", lambda: 1e6 },
    );
    expectClose(predictColumns(fitted, { x: [0], exposure: [Math.log(10)] }).prediction, [30]);
  });

  test.each(["binomial", "multinomial"])("gives %s classes under their labels, with probabilities", async (family) => {
    const classed = mixedColumns({ family });
    const fitted = await fitColumns(classed, { lambda: 0.01 });
    const predictions = predictColumns(fitted, classed);
    predictions.prediction.forEach((label, i) => {
      const chances = predictions.probabilities.map((values) => values[i]);
      expect(mean(chances) * chances.length).toBeCloseTo(1, 12);
      expect(label).toBe(fitted.labels[chances.indexOf(Math.max(...chances))]);
    });
    // An unpenalized intercept makes the mean probability of each class its share of the rows.
    expectClose(
      predictions.probabilities.map(mean),
      fitted.labels.map((label) => mean(classed.y.map((v) => +(v === label)))),
      1e-6,
    );
    const names = predictionColumns(fitted.model, predictions).map(([name]) => name);
    expect(names).toEqual(["prediction", ...fitted.labels.map((label) => `probability=${label}`)]);
  });
});

describe("conformal intervals", () => {
  const coverage = (result, columns, interval) => {
    const { lower, upper } = predictColumns(result, columns, { interval }).interval;
    return mean(columns.y.map((value, i) => +(lower[i] <= value && value <= upper[i])));
  };

  test.each([
    ["gaussian", {}],
    ["poisson", { family: "poisson" }],
    ["gamma", { family: "gamma" }],
    ["gamma", { logTarget: true }],
  ])("cover new %s rows at the stated rate, with %j", async (family, options) => {
    const result = await fitColumns(mixedColumns({ rows: 2500, family }), { ...options, lambda: 0.01, folds: 5 });
    const fresh = mixedColumns({ rows: 10_000, family, seed: 9 });
    for (const level of [0.5, 0.9]) expect(Math.abs(coverage(result, fresh, level) - level)).toBeLessThan(0.03);
  });

  test("cover on average where the training residuals would not", async () => {
    const shape = { columns: 60, signal: (row) => 2 * row[0] - row[1] + row[2] };
    const fresh = normalColumns({ ...shape, rows: 500, seed: 100 });
    const rates = [];
    for (let seed = 1; seed <= 20; seed++) {
      rates.push(coverage(await fitColumns(normalColumns({ ...shape, rows: 50, seed })), fresh, 0.9));
    }
    expect(mean(rates)).toBeGreaterThan(0.86);
    expect(mean(rates)).toBeLessThan(0.95);
  });

  test.each([
    ["without folds", mixedColumns(), { lambda: 0.1 }, /not cross-validated/],
    ["from too few rows", mixedColumns({ rows: 8 }), {}, /at least 9 held-out rows/],
    ["for classes", mixedColumns({ family: "binomial" }), { lambda: 0.1 }, /numeric targets/],
  ])("are refused %s", async (_, columns, options, message) => {
    const result = await fitColumns(columns, options);
    expect(() => predictColumns(result, columns, { interval: 0.9 })).toThrow(message);
  });
});

describe("evaluate", () => {
  test("gives weighted errors over the rows that have a target", async () => {
    const { model } = await fitColumns({ x: [0, 1, 5], y: [0, 2, 10] }, { lambda: 0 });
    const table = tableFromColumns({ x: [1, 2, 3], y: [3, 1, null], w: [3, 1, 1] });
    const { rows, measures } = evaluate(model, table, { weights: "w" });
    expect(rows).toEqual({ used: 2, dropped: 1 });
    expectClose([measures.mse, measures.mae, measures.r2], [3, 1.5, 1 - 3 / 0.75]);
  });

  test("counts the classes, and refuses one that the model lacks", async () => {
    const { model } = await fitColumns({ x: [-2, -1, 1, 2], y: ["cat", "cat", "dog", "dog"] }, { lambda: 0.1 });
    const { measures, confusion } = evaluate(
      model,
      tableFromColumns({ x: [-3, 1, 2, -1], y: ["cat", "cat", "dog", "Cat"] }),
    );
    expect(measures).toMatchObject({ accuracy: 0.75, auc: 1 });
    expect(confusion.counts.flat()).toEqual([2, 1, 0, 1]);
    expect(() => evaluate(model, tableFromColumns({ x: [1], y: ["eel"] }))).toThrow(
      /"eel".*not one of the model's classes/,
    );
  });
});
