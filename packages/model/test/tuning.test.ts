import { sentences } from "@shrinkfit/core";
import { seededRandom } from "@shrinkfit/validation";
import { describe, expect, test } from "vitest";
import { validationWarnings } from "../src/result/warnings.js";
import {
  expectClose,
  fitColumns,
  keptIn,
  mean,
  mixedColumns,
  normalColumns,
  pickRows,
  predictColumns,
  times,
} from "./helpers.js";

const signal = (row) => 3 * row[0] - 2 * row[1];
const sparse = normalColumns({ rows: 120, columns: 8, signal });

function cubic(seed) {
  const random = seededRandom(seed);
  const x = times(200, () => 2 * random.uniform() - 1);
  return { x, y: x.map((v) => 1 + 2 * v - v * v + 3 * v ** 3 + 0.3 * random.normal()) };
}

function noiseWithLabels(seed) {
  return { ...normalColumns({ rows: 50, columns: 5000, seed }), y: times(50, (i) => i % 2) };
}

describe("the search", () => {
  test("shows degree 2 underfitting a cubic, and the 1se rule takes degree 3", async () => {
    const { search, degree } = await fitColumns(cubic(1), { degree: [1, 2, 3, 4, 5, 6], rule: "1se" });
    expect(search[1].mean).toBeGreaterThan(2 * search[2].mean);
    expect(search[2].mean).toBeCloseTo(0.09, 1);
    expect(degree).toBe(3);
    expect(search.map(({ chosen }) => chosen)).toEqual([false, false, true, false, false, false]);
  });

  test("at degree 6, the lasso with the 1se rule zeroes degrees 4 to 6 in most seeds", async () => {
    let clean = 0;
    for (let seed = 1; seed <= 20; seed++) {
      clean += String(keptIn(await fitColumns(cubic(seed), { degree: 6, rule: "1se" }))) === "P1(x),P2(x),P3(x)";
    }
    expect(clean).toBeGreaterThan(12);
  });

  test("scores each of degree × penalty × l1Ratio as it would be scored alone", async () => {
    const result = await fitColumns(sparse, { degree: [1, 2], penalty: ["ridge", "elastic-net"], l1Ratio: [0.2, 1] });
    expect(result.search).toHaveLength(6);
    for (const { degree, penalty, l1Ratio, lambda, mean: score } of result.search) {
      expect(await fitColumns(sparse, { degree, penalty, l1Ratio })).toMatchObject({
        lambda,
        validation: { score: { mean: score } },
      });
    }
    expect(result.validation.score.mean).toBe(Math.min(...result.search.map((candidate) => candidate.mean)));
  });

  test("compares huber fits under one delta", async () => {
    const result = await fitColumns(cubic(2), { family: "huber", degree: [1, 3] });
    const alone = await fitColumns(cubic(2), { family: "huber", huberDelta: result.model.huberDelta });
    expect(result.search[0].mean).toBe(alone.validation.score.mean);
  });
});

describe("nothing leaks", () => {
  test("a filter on pure noise cross-validates at chance", async () => {
    const errors = [];
    for (let seed = 1; seed <= 5; seed++) {
      const options = {
        filter: { method: "correlation", top: 20 },
        penalty: "ridge",
        lambda: 0.1,
        folds: 5,
        measure: "misclassification",
      };
      const columns = noiseWithLabels(seed);
      const result = await fitColumns(columns, options);
      expect(
        mean(predictColumns(result, columns).prediction.map((label, i) => +(Number(label) === columns.y[i]))),
      ).toBeGreaterThan(0.95);
      errors.push(result.validation.score.mean);
    }
    expect(Math.abs(mean(errors) - 0.5)).toBeLessThan(0.1);
  });

  test.each([
    { penalty: "adaptive-lasso" },
    { penalty: "adaptive-lasso", degree: 2, filter: { method: "correlation", top: 4 } },
    { filter: { method: "variance", top: 3 }, intercept: false },
  ])("folds that learn from moments score as separate fits do: %j", async (given) => {
    const columns = { ...normalColumns({ rows: 90, columns: 6, signal }), w: times(90, (i) => 1 + (i % 2)) };
    columns.x1 = columns.x1.map((value, i) => (i % 7 === 0 ? Number.NaN : value));
    const options = { ...given, weights: "w", lambda: 0.05 };
    const { outOfFold } = await fitColumns(
      { ...columns, fold: times(90, (i) => i % 3) },
      { ...options, foldColumn: "fold" },
    );
    for (const held of [0, 1, 2]) {
      const [train, test] = [false, true].map((side) => times(90, (i) => i).filter((i) => (i % 3 === held) === side));
      const alone = await fitColumns(pickRows(columns, train), options);
      expectClose(
        test.map((i) => outOfFold.predicted[i]),
        predictColumns(alone, pickRows(columns, test)).prediction,
        1e-4,
      );
    }
  });

  test("pure noise is said to have no signal, and a copy of the target to be a leak", async () => {
    expect((await fitColumns(normalColumns({ rows: 100, columns: 5 }))).warnings.join()).toMatch(/no signal/);
    const leaky = { ...sparse, copy: sparse.y.map((value, i) => 2 * value + Math.sin(i) / 100) };
    for (const options of [{}, { lambda: 0.01 }])
      expect((await fitColumns(leaky, options)).warnings.join()).toMatch(/"copy" alone.*leak/);
  });

  test("with classes of one size, beating an intercept that does worse than a guess is no signal", async () => {
    const columns = { ...normalColumns({ rows: 50, columns: 5 }), y: times(50, (i) => i % 2) };
    const { validation, labels } = await fitColumns(columns, { measure: "misclassification" });
    expect(validation.baseline.mean).toBeCloseTo(0.6, 12);
    const warningsAt = (error) =>
      sentences(
        validationWarnings({ ...validation, mean: [error], standardError: [0.07], indexMin: 0 }, labels),
        "warning",
      ).join();
    expect(warningsAt(0.48)).toMatch(/no signal/);
    expect(warningsAt(0.4)).toBe("");
  });

  test("the one-standard-error rule is refused with one held-out set", () =>
    expect(fitColumns(sparse, { testShare: 0.3, rule: "1se" })).rejects.toThrow(/no standard error/));

  test("the nested error is that of the whole choice, made again without each outer fold", async () => {
    const columns = { ...mixedColumns({ rows: 90 }), fold: times(90, (i) => i % 3) };
    const options = { degree: [1, 2], foldColumn: "fold" };
    const errors = times(3, async (held) => {
      const [train, test] = [false, true].map((side) =>
        pickRows(
          columns,
          times(90, (i) => i).filter((i) => (i % 3 === held) === side),
        ),
      );
      const { prediction } = predictColumns(await fitColumns(train, options), test);
      return mean(prediction.map((value, i) => (value - test.y[i]) ** 2));
    });
    const { nested } = await fitColumns(columns, { ...options, nested: true });
    expect(nested).toMatchObject({ measure: "mse", folds: 3 });
    expect(nested.mean).toBeCloseTo(mean(await Promise.all(errors)), 6);
  });
});

describe("splits", () => {
  const columns = { ...sparse, group: times(120, (i) => `g${i % 12}`), time: times(120, (i) => 200 - i) };

  test.each([
    [{}, "10-fold cross-validation", 120],
    [{ folds: 4, repeats: 3 }, "4-fold cross-validation, repeated 3 times", 120],
    [{ testShare: 0.2 }, "hold-out validation", 24],
    [{ split: "leave-one-out", lambda: 0.1 }, "leave-one-out cross-validation", 120],
    [{ groupColumn: "group", folds: 3 }, '3-fold cross-validation grouped by "group"', 120],
    [{ foldColumn: "group" }, '12-fold cross-validation by "group"', 120],
    [{ timeColumn: "time", folds: 3 }, "3-fold time-ordered validation", 90],
  ])("%j is %s", async (options, description, held) => {
    const { validation, outOfFold } = await fitColumns(columns, options);
    expect(validation.description).toBe(description);
    expect(outOfFold.rows).toHaveLength(held);
    expect(validation.score.mean).toBeLessThan(2);
    if (options.timeColumn) expect(outOfFold.rows.at(-1)).toBe(89);
    if (!options.repeats)
      expect(mean(outOfFold.predicted.map((v, i) => (v - outOfFold.observed[i]) ** 2))).toBeCloseTo(
        validation.score.mean,
        8,
      );
  });

  test("the seed alone decides the folds", async () => {
    const [a, b, c] = await Promise.all([1, 1, 2].map((seed) => fitColumns(sparse, { seed })));
    expect(a).toEqual(b);
    expect(a.validation.mean).not.toEqual(c.validation.mean);
  });

  test("a measure that rises is maximized", async () => {
    const { validation } = await fitColumns(mixedColumns({ family: "binomial" }), { measure: "auc" });
    expect(validation).toMatchObject({
      measure: "auc",
      higherIsBetter: true,
      description: "10-fold stratified cross-validation",
    });
    expect(validation.score.mean).toBe(Math.max(...validation.mean));
  });
});

describe("criteria", () => {
  test.each(["ridge", "first-differences"])("closed-form leave-one-out for %s equals the refits", async (penalty) => {
    const options = { penalty, lambdas: [1, 0.1, 0.01], standardize: false };
    const closed = await fitColumns(sparse, { ...options, criterion: "loo" });
    const refits = await fitColumns(sparse, { ...options, split: "leave-one-out", tolerance: 1e-20 });
    expectClose(closed.validation.mean, refits.validation.mean, 1e-9);
    expect(closed.validation.description).toMatch(/exact/);
  });

  test("with scales learned from every row, it is labelled approximate", async () => {
    expect((await fitColumns(sparse, { penalty: "ridge", criterion: "loo" })).validation.description).toMatch(
      /approximate/,
    );
  });

  test.each([
    ["aic", 2],
    ["bic", Math.log(120)],
  ])("%s is n·log(mse) plus its charge for each coefficient", async (criterion, charge) => {
    for (const penalty of ["lasso", "best-subset"]) {
      const result = await fitColumns(sparse, { criterion, penalty });
      const mse = mean(predictColumns(result, sparse).prediction.map((value, i) => (value - sparse.y[i]) ** 2));
      expect(result.validation.score.mean).toBeCloseTo(120 * Math.log(mse) + charge * (result.nonZeros + 1), 2);
    }
  });

  test("gcv lies near leave-one-out", async () => {
    const [gcv, loo] = await Promise.all(
      ["gcv", "loo"].map((criterion) => fitColumns(sparse, { penalty: "ridge", criterion })),
    );
    expectClose([gcv.validation.score.mean], [loo.validation.score.mean], 0.03);
  });

  test.each([{ rule: "1se" }, { criterion: "ebic" }])("best-subset with %j finds the true size", async (options) => {
    const result = await fitColumns(sparse, { penalty: "best-subset", ...options });
    expect(result).toMatchObject({ subset: { size: 2, optimal: true }, validation: { parameter: "size" } });
    expect(keptIn(result)).toEqual(["x0", "x1"]);
  });
});

describe("gradient methods", () => {
  test.each([
    ["gradient-descent", "ridge", 1e-5],
    ["subgradient", "lasso", 0.05],
    ["ista", "lasso", 1e-5],
    ["fista", "lasso", 1e-5],
  ])("%s approaches the exact %s fit", async (method, penalty, tolerance) => {
    const [exact, descended] = await Promise.all(
      [undefined, method].map((method) => fitColumns(sparse, { penalty, lambda: 0.1, method })),
    );
    expectClose(...[descended, exact].map(({ terms }) => terms.map((term) => term.coefficient)), tolerance);
    expect(descended.descent.objectives.at(-1)).toBe(descended.objective);
  });

  test("can stop early on held-out rows", async () => {
    const columns = normalColumns({ rows: 80, columns: 55, signal, noise: 4 });
    const result = await fitColumns(columns, {
      penalty: "ridge",
      lambda: 0,
      method: "gradient-descent",
      earlyStopping: 0.25,
    });
    expect(result.descent.stoppedEarly).toBe(true);
    expect(result.descent.objectives.length).toBeLessThan(100);
    expect(result.warnings).toEqual([]);
  });
});

test("progress is reported, and a signal stops the work", async () => {
  const controller = new AbortController();
  const stages = [];
  const onProgress = ({ stage }) => stages.push(stage) === 3 && controller.abort();
  await expect(fitColumns(sparse, { signal: controller.signal, onProgress })).rejects.toThrow(/abort/i);
  expect(stages).toEqual(times(3, () => "cross-validating"));
});
